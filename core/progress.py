"""How long jobs say where they are."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with what is being done, in a reader's words, and the share of it done, from 0 to 1."""


def silent(step: str, done: float) -> None:
    """Report to nobody."""
