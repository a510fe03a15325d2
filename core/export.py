"""Exporting results: CSV without formulas, safe file names, and provenance."""

import functools
import hashlib
import re
from collections.abc import Iterable
from importlib.metadata import version
from platform import python_version
from typing import TYPE_CHECKING

from quillprint.core.cache import digest
from quillprint.core.corpus.shelf import Shelf, Work

if TYPE_CHECKING:
    import pandas as pd

_LIBRARIES = ("numpy", "scipy", "scikit-learn", "pandas", "icu4py", "simplemma")
_MOST_CHECKSUMS = 100
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_UNSAFE_IN_NAME = re.compile(r'[\x00-\x1f/\\:*?"<>|]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


def to_csv(table: pd.DataFrame, separator: str = ",") -> str:
    """The table without its index, and with no cell that a spreadsheet would run as a formula."""
    safe = table.rename(columns=_as_text)
    for position, dtype in enumerate(safe.dtypes):
        if dtype.kind == "O":
            safe.isetitem(position, safe.iloc[:, position].astype(object).map(_as_text))
    return safe.to_csv(sep=separator, index=False, lineterminator="\n")


def _as_text(cell: object) -> object:
    runs = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if runs else cell


def file_names(names: Iterable[str]) -> list[str]:
    """A plain file name for each name: inside its folder, and distinct even if case is ignored."""
    chosen: dict[str, str] = {}
    for name in names:
        stem = _UNSAFE_IN_NAME.sub("_", name).encode()[:180].decode(errors="ignore").strip(" .")
        stem = f"_{stem}" if not stem or _DEVICE.match(stem) else stem
        candidate, copy = stem, 1
        while candidate.casefold() in chosen:
            copy += 1
            candidate = f"{stem} ({copy})"
        chosen[candidate.casefold()] = candidate
    return list(chosen.values())


def checksum(work: Work) -> str:
    """The SHA-256 of a work's text as it is analysed, in UTF-8."""
    return hashlib.sha256(work.content.encode(errors="replace")).hexdigest()


def provenance(shelf: Shelf, *asked: Work, **settings: object) -> dict[str, object]:
    """What someone needs in order to cite a result and get it again.

    Parameters
    ----------
    shelf : the shelf that was analysed.
    asked : the questioned texts. They get one fingerprint together, and up to 100 of them a
        `checksum` each. Their names have no part in either.
    settings : the method's settings.

    Examples
    --------
    >>> provenance(qp.open_shelf("federalist"), model="cosine")["settings"]
    {'model': 'cosine'}
    """
    if asked:
        settings["asked"] = digest(*(text.content.encode(errors="replace") for text in asked))
    quillprint, *libraries = _versions()
    return {
        "quillprint": quillprint,
        "shelf": shelf.name,
        "fingerprint": shelf.fingerprint,
        "settings": dict(shelf.selection) | settings,
        "checksums": list(map(checksum, asked[:_MOST_CHECKSUMS])),
        "libraries": {"python": python_version()} | dict(zip(_LIBRARIES, libraries, strict=True)),
    }


@functools.cache
def _versions() -> list[str]:
    return [version(name) for name in ("quillprint", *_LIBRARIES)]
