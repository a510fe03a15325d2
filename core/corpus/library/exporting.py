"""A shelf as a zip, to keep or to pass on. `arrivals` knows such a zip when it meets one."""

import zipfile
from typing import BinaryIO

from quillprint.core.corpus.library import storage
from quillprint.core.corpus.library.manifest import MANIFEST, encode


def export_shelf(name: str, file: BinaryIO) -> None:
    """Write the shelf's folder as it is: the originals, and the manifest with every correction."""
    manifest = storage.read_manifest(name)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(f"{name}/{MANIFEST}", encode(manifest))
        for path, data in storage.read_originals(name, manifest):
            archive.writestr(f"{name}/{path}", data)
