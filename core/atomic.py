"""Writing a file so that it is either whole or absent, whatever happens meanwhile."""

import os
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_RETRIES = 20 if sys.platform == "win32" else 0


@contextmanager
def atomic_write(path: Path, durable: bool = True) -> Iterator[BinaryIO]:
    """Open a draft that takes the place of `path` only once the block has finished.

    Unless it is `durable`, nothing waits for the disk, and a power cut may damage the file.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        with draft.open("wb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        move(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def move(source: Path, target: Path) -> None:
    """Rename a file or folder in one step, replacing any file at `target`.

    Windows refuses while a reader or a virus scanner has either open, so there it waits up to 2 s.
    """
    for _ in range(_RETRIES):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.1)
    source.replace(target)
