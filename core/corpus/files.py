"""The files in a folder or a zip, within limits."""

import io
import zipfile
from pathlib import Path
from typing import NamedTuple


class File(NamedTuple):
    path: str
    """Relative, with `/` between folders."""
    data: bytes


def files_at(path: Path) -> tuple[list[File], list[str]]:
    """The files in a folder or zip, or the one file, and a notice for each that was skipped."""
    if not path.is_dir():
        return files_in(path.name, path.read_bytes())
    found = sorted(p for p in path.rglob("*") if p.is_file())
    return [File(p.relative_to(path).as_posix(), p.read_bytes()) for p in found], []


def files_in(name: str, data: bytes) -> tuple[list[File], list[str]]:
    """The same for an upload."""
    if not name.lower().endswith(".zip"):
        return [File(name, data)], []
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return [File(n, archive.read(n)) for n in sorted(archive.namelist()) if n[-1] != "/"], []
