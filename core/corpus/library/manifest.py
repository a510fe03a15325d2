"""A shelf's manifest: which works it holds, where their originals lie, and how they are labelled.

docs/library.md describes the format. Raise `FORMAT` with any change that an older Quillprint would
misread or drop, and go on reading the older formats.
"""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import Annotated

import msgspec

from quillprint.core.cache import digest
from quillprint.core.corpus.tables import Columns
from quillprint.core.errors import Refusal

FORMAT = 1
MANIFEST = "quillprint-shelf.json"
ORIGINALS = "originals"

# Manifests also arrive in other people's zips, so a path that could leave the shelf is no manifest.
_OriginalPath = Annotated[
    str, msgspec.Meta(pattern=rf"\A{ORIGINALS}/[0-9a-f]{{16}}/(?!\.)[^/\\:\x00]+\Z")
]


_NO_CHOICE = Columns()


@dataclass(frozen=True)
class Entry:
    """One work on a shelf. Its labels are set when it is added; only the user changes them."""

    file: _OriginalPath
    author: str
    """Empty until someone says whose the work is. Until then no analysis sees it."""
    title: str
    year: int | None = None
    translator: str | None = None
    tags: tuple[str, ...] = ()
    disputed: bool = False
    part_of: str | None = None
    part: Annotated[int, msgspec.Meta(ge=0)] = 0
    """Its place among the file's documents: a table or a mailbox holds several."""
    columns: Columns = _NO_CHOICE
    """The columns that the user chose, if the file is a table."""
    restored: tuple[str, ...] = ()
    """The reasons of the trims that the user has undone."""
    verbatim: bool = False
    """The file is the finished text in UTF-8, as another shelf gave it: not to be trimmed."""
    gutenberg: int | None = None

    @property
    def id(self) -> str:
        """Names the work in commands and pages, however its labels or its neighbours change."""
        return digest(self.file, self.part, astuple(self.columns))[:8]


@dataclass(frozen=True)
class Manifest:
    format: int = FORMAT
    works: tuple[Entry, ...] = ()
    skipped: tuple[str, ...] = ()
    """Each file that was offered and could not be read, with the cause."""


@dataclass(frozen=True)
class _AnyFormat:
    format: int


def require_works(shelf: object, works: Iterable[Entry], ids: Iterable[str]) -> None:
    if unknown := set(ids) - {entry.id for entry in works}:
        raise Refusal(f"{shelf} has no work {min(unknown)}. It may have just been removed.")


def encode(manifest: Manifest) -> bytes:
    return msgspec.json.format(msgspec.json.encode(manifest), indent=1) + b"\n"


def decode(data: bytes, source: object) -> Manifest:
    """The manifest in `data`. A refusal names `source`."""
    text = data.decode("utf-8-sig", errors="replace")
    try:
        found = msgspec.json.decode(text, type=_AnyFormat).format
        if found > FORMAT:
            raise Refusal(
                f"{source} was written by a newer Quillprint (format {found}; this one reads up to "
                f"{FORMAT}). Upgrade Quillprint to open it."
            )
        return msgspec.json.decode(text, type=Manifest)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"{source} is not a whole shelf manifest: {error}") from None
