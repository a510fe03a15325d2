"""Keeping a long-running process within its memory."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_HEAVY = 5_000_000  # tokens: from here on, learning or counting takes a gigabyte or more
_turn = threading.Lock()


@contextmanager
def taking_turns(tokens: int) -> Iterator[None]:
    """Work on that many tokens, once no other heavy work is under way in this process.

    Each such job keeps the cores busy, so side by side they would be no sooner done, and would
    need the sum of their memory. Ask nothing of the cache meanwhile: its builder may be waiting.
    """
    if tokens < _HEAVY:
        yield
        return
    with _turn:
        release_memory()
        yield


def release_memory() -> None:
    """Have the allocators give back what a large job has freed. They would keep gigabytes."""
    import pyarrow

    pyarrow.default_memory_pool().release_unused()
    pyarrow.system_memory_pool().release_unused()
