"""Cache keys for files on disk, by which a corpus is known again without being parsed."""

import uuid
from collections.abc import Iterable
from pathlib import Path

from quillprint.core.cache import digest
from quillprint.core.corpus.documents import naming
from quillprint.core.corpus.files import is_readable, listed, read_bytes
from quillprint.core.errors import Refusal


def path_key(path: Path) -> str:
    """Changes whenever what `files.files_at` finds does, and takes neither memory nor unpacking."""
    if not path.is_dir():
        return files_key([path])
    skipped: list[str] = []
    with naming(str(path)):
        found = listed(path, skipped)
    return digest(found, skipped, files_key(file for file in found if is_readable(file.name)))


def files_key(files: Iterable[Path]) -> str:
    """Of their names, bytes and dates. By its date, a file that was changed while it was being
    read, and later changed back, is not taken for what was read then."""

    def stamp(file: Path) -> object:
        try:
            if file.exists() and not file.is_file():  # a pipe, which can be read only once
                return uuid.uuid4()
            return file.resolve(), file.stat().st_mtime_ns, digest(read_bytes(file))
        except (OSError, Refusal) as error:
            return file, str(error)

    return digest(*map(stamp, files))
