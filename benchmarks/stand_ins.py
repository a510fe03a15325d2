"""Shelves of other shapes, cut from real books, each with books that it leaves unread."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.corpus.sources import open_shelf


def excerpts(works: Sequence[Work], words: int, count: int) -> list[Work]:
    """Up to `count` separate stretches of `words` words, evenly spaced through the works."""
    stretches = [
        replace(
            work,
            title=f"{work.title} {start}",
            content=" ".join(text[start : start + words]),
            part_of=None,
        )
        for work in works
        for text in [work.text.split()]
        for start in range(0, len(text) - words, words)
    ]
    return stretches[:: max(len(stretches) // count, 1)][:count]


def stand_ins(data: Path) -> Iterator[tuple[Shelf, list[Work]]]:
    """Each shelf, and one other book by each of its authors."""
    english = _by_author(data / "classics-train", data / "others")
    unread = [books[-1] for books in english]
    shapes = {
        "24 authors, two books each": lambda books: books[:2],
        "24 authors, 50 pieces of 500 words each": lambda books: excerpts(books, 500, 50),
        "24 authors, three essays of 400 words each": lambda books: excerpts(books, 400, 3),
    }
    for name, shape in shapes.items():
        yield Shelf(name, tuple(work for books in english for work in shape(books[:-1]))), unread
    for language in ("french", "german"):
        authors = _by_author(data / "formats" / language)
        shelf = Shelf(
            f"Two {language.title()} authors, one book each", tuple(b[0] for b in authors)
        )
        yield shelf, [books[1] for books in authors]


def _by_author(*folders: Path) -> list[list[Work]]:
    works = sorted(
        (w for folder in folders for w in open_shelf(folder).works), key=lambda w: w.author
    )
    return [list(books) for _, books in groupby(works, key=lambda work: work.author)]
