"""A shelf as a zip, to keep or to pass on. `arrivals` knows such a zip when it meets one."""

import zipfile
from pathlib import Path
from typing import BinaryIO

from quillprint.core.corpus.library.arrivals import from_shelf
from quillprint.core.corpus.library.manifest import MANIFEST, Manifest, encode


def export_shelf(shelf: str | Path, file: BinaryIO) -> None:
    """Write a shelf's folder: the originals, and the manifest with every correction."""
    held, folder = from_shelf(shelf), Path(shelf).name
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(f"{folder}/{MANIFEST}", encode(held.joining(Manifest())))
        for path, data in held.originals:
            archive.writestr(f"{folder}/{path}", data)
