"""Texts whose author is in question."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from textwrap import shorten

from quillprint.core.attribution.attributor import MOST_CHARACTERS
from quillprint.core.corpus.documents import read_document
from quillprint.core.corpus.files import read_bytes
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.errors import Refusal
from quillprint.core.text.shelf_tokens import Passage

UNKNOWN = "Unknown"
_OPENING_CHARACTERS = 500


def asked_text(name: str, data: bytes) -> Work:
    """A document as a disputed work, titled by its file name."""
    text = read_document(name, data).text
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"{name} has over {MOST_CHARACTERS:,} characters. Ask about it in parts.")
    return Work(UNKNOWN, Path(name).stem, text, disputed=True)


def asked_files(paths: Iterable[Path]) -> tuple[Work, ...]:
    return tuple(asked_text(path.name, read_bytes(path)) for path in paths)


def opening(text: Work, start: int = 0) -> Passage:
    """The first lines of a text in question, or those from a given character."""
    lines = text.text[start : start + 2 * _OPENING_CHARACTERS]
    return Passage(text.author, text.title, shorten(lines, _OPENING_CHARACTERS, placeholder=" …"))


def end_to_end(texts: Sequence[Work]) -> Work:
    return Work(UNKNOWN, "All of them, end to end", "\n\n".join(text.text for text in texts))


def disputed_works(shelf: Shelf) -> tuple[Work, ...]:
    return tuple(work for work in shelf.works if work.disputed)


def in_question(shelf: Shelf, texts: Sequence[Work]) -> Sequence[Work]:
    """The texts, or else the shelf's own disputed works."""
    if found := texts or disputed_works(shelf):
        return found
    raise Refusal(f"{shelf.name} has no disputed works. Give a document to ask about.")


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
    aside = "set_aside", tuple(work.title for work in works)
    return replace(shelf, works=tuple(marked), selection=(*shelf.selection, aside))
