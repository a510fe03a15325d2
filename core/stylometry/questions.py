"""Texts whose author is in question."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from quillprint.core.corpus.documents import read_text
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.errors import Refusal

UNKNOWN = "Unknown"
MAX_CHARACTERS = 10_000_000


def asked_text(name: str, data: bytes) -> Work:
    """A document as a disputed work, titled by its file name."""
    text = read_text(name, data)
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"{name} has over {MAX_CHARACTERS:,} characters. Ask about it in parts.")
    if not any(map(str.isalnum, text)):
        raise Refusal(f"{name} has no words.")
    return Work(UNKNOWN, Path(name).stem, text, disputed=True)


def asked_files(paths: Iterable[Path]) -> tuple[Work, ...]:
    return tuple(asked_text(path.name, path.read_bytes()) for path in paths)


def disputed_works(shelf: Shelf) -> tuple[Work, ...]:
    return tuple(work for work in shelf.works if work.disputed)


def set_aside(shelf: Shelf, works: Collection[Work]) -> Shelf:
    """The shelf with these works disputed, and any other volumes of them, so that the methods can
    be tried on texts whose author is known."""
    wholes = {(work.author, work.part_of) for work in works if work.part_of}
    marked = (
        replace(work, disputed=True)
        if work in works or (work.author, work.part_of) in wholes
        else work
        for work in shelf.works
    )
    return replace(shelf, works=tuple(marked))
