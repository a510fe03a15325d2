"""Whose each text is, and what it is called."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from quillprint.core.corpus.contents import read_files
from quillprint.core.corpus.files import File
from quillprint.core.corpus.formats.document import Document
from quillprint.core.corpus.shelf import Work
from quillprint.core.corpus.tables import Columns
from quillprint.core.errors import Refusal
from quillprint.core.progress import Progress, silent


@dataclass(frozen=True)
class Find:
    """A work, and where it was found. Its author is empty if nothing tells who that is."""

    work: Work
    file: File
    part: int
    """Its place among the file's documents: a table or a mailbox holds several."""
    document: Document


def find_works(
    files: Sequence[File], columns: Columns | None = None, progress: Progress = silent
) -> tuple[list[Find], list[str]]:
    """The works in the files, and a notice for each file that was skipped."""
    finds, skipped = [], []
    for file, contents in zip(files, read_files(files, columns, progress), strict=True):
        if isinstance(contents, Refusal):
            skipped.append(f"Skipped {contents}")
            continue
        path = PurePosixPath(file.path)
        for part, d in enumerate(contents):
            work = Work(path.parent.name or d.author or "", d.title or path.stem, d.text, d.year)
            finds.append(Find(work, file, part, d))
    return finds, skipped
