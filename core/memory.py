"""Keeping a long-running process within its memory."""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_HEAVY = 2**30
_turn = threading.Lock()


@contextmanager
def taking_turns(needed: int) -> Iterator[None]:
    """Do work that needs about this many bytes. If that is much, other such work goes first.

    Each such job keeps the cores busy, so side by side they would be no sooner done, and would
    need the sum of their memory. Ask nothing of the cache meanwhile: its builder may be waiting.
    """
    if needed < _HEAVY:
        yield
        return
    with _turn:
        yield
        release_memory()


def release_memory() -> None:
    """Have the allocators give back what a large job has freed. They would keep gigabytes."""
    import pyarrow

    pyarrow.default_memory_pool().release_unused()
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has this
            ctypes.CDLL(None).malloc_trim(0)
