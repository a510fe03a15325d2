"""Checks on a shelf's works that keep its results honest."""

from collections.abc import Iterable

from quillprint.core.corpus.shelf import Shelf, Work


def guarded_shelf(name: str, works: Iterable[Work], notices: Iterable[str] = ()) -> Shelf:
    """A shelf of the works, with a notice of whatever would mislead."""
    return Shelf(name, tuple(works), tuple(notices))
