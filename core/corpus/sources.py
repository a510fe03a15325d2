"""Opening a corpus: a shelf's name, or a folder, zip, table, mailbox or single text."""

from dataclasses import replace
from pathlib import Path

from quillprint.core.corpus.builtin import NAMES, built_in_shelf
from quillprint.core.corpus.files import files_at
from quillprint.core.corpus.filing import find_works
from quillprint.core.corpus.guards import guarded_shelf
from quillprint.core.corpus.shelf import Shelf
from quillprint.core.corpus.tables import Columns
from quillprint.core.progress import Progress, silent


def open_shelf(
    corpus: str | Path, progress: Progress = silent, columns: Columns | None = None
) -> Shelf:
    """Read a corpus. A path that exists wins over a shelf's name."""
    path = Path(corpus)
    if path.exists():
        files, unopened = files_at(path)
        finds, unread = find_works(files, columns, progress)
        works = [replace(f.work, author=f.work.author or path.stem) for f in finds]
        return guarded_shelf(path.resolve().name, works, [*unopened, *unread])
    if corpus in NAMES:
        return built_in_shelf(str(corpus))
    from quillprint.core.corpus.library import open_library_shelf

    return open_library_shelf(str(corpus), progress)
