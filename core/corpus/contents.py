"""What each file holds, remembered by its content."""

from collections.abc import Sequence

from quillprint.core.cache import cached, digest
from quillprint.core.corpus.documents import read_document
from quillprint.core.corpus.files import File
from quillprint.core.corpus.formats.document import Document
from quillprint.core.corpus.tables import TABLE_SUFFIXES, Columns, read_table
from quillprint.core.errors import Refusal
from quillprint.core.progress import Progress, silent

Contents = list[Document] | Refusal


def read_files(
    files: Sequence[File], columns: Columns | None = None, progress: Progress = silent
) -> list[Contents]:
    """For each file, its documents or the reason why it cannot be read."""
    contents = []
    for done, file in enumerate(files):
        progress("Reading the files", done / len(files))
        key = file.path, digest(file.data), columns
        contents.append(cached("file", key, lambda: _read(file, columns or Columns())))
    return contents


def _read(file: File, columns: Columns) -> Contents:
    try:
        if file.path.lower().endswith(TABLE_SUFFIXES):
            return read_table(*file, columns)
        return [read_document(*file)]
    except Refusal as refusal:
        return refusal
