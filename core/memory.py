"""Keeping a long-running process within its memory."""

import ctypes
import mmap
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from weakref import WeakSet

from quillprint.core.progress import Progress, silent

_HEAVY = 2**30
_WORTH_MAPPING = 2**20  # bytes. Each map holds a file open.
_M_ARENA_MAX = -8  # from malloc.h
_turn = threading.Lock()
_maps: WeakSet[mmap.mmap] = WeakSet()
_maps_lock = threading.Lock()


def mapped(path: Path) -> memoryview:
    """A file's bytes, read-only. A large file's come from disk as they are used."""
    if path.stat().st_size < _WORTH_MAPPING:
        return memoryview(path.read_bytes())
    with path.open("rb") as file, _maps_lock:
        _maps.add(data := mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    return memoryview(data)


@contextmanager
def taking_turns(needed: int, progress: Progress = silent) -> Iterator[None]:
    """Do work that needs about this many bytes. If that is much, other such work goes first.

    Each such job keeps the cores busy, so side by side they would be no sooner done, and would
    need the sum of their memory. Ask nothing of the cache meanwhile: its builder may be waiting.
    """
    if needed < _HEAVY:
        yield
        return
    if _turn.locked():
        progress("Waiting for another large job to finish", 0)
    with _turn:
        _let_go_of_maps()
        yield
        release_memory()


def release_memory() -> None:
    """Have the allocators give back what a large job has freed. They would keep gigabytes."""
    import pyarrow

    pyarrow.default_memory_pool().release_unused()
    _ask_glibc("malloc_trim", 0)


def share_one_heap() -> None:
    """Let each thread use what the others have freed. This is for a program to choose, at its
    start. With a heap each, threads take a fifth more memory, and the time to get it."""
    _ask_glibc("mallopt", _M_ARENA_MAX, 1)


def _ask_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            getattr(ctypes.CDLL(None), function)(*arguments)


def _let_go_of_maps() -> None:
    """Hand their pages back to the system's file cache. Those still wanted return when touched."""
    if sys.platform != "win32":
        with _maps_lock:
            for data in _maps:
                data.madvise(mmap.MADV_DONTNEED)
