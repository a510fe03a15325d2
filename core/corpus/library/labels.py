"""A work's labels, as people type them."""

import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from quillprint.core.corpus.library.manifest import Entry
from quillprint.core.errors import Refusal

Labels = Mapping[str, Any]
"""New values for any of `LABELS`."""

LABELS = ("author", "title", "year", "translator", "tags", "disputed", "part_of", "restored")
MAX_LABEL = 1000


def relabelled(entry: Entry, labels: Labels) -> Entry:
    """The entry with labels as someone typed them: spaces tidied, and blanks meaning none."""
    return replace(entry, **{label: _tidy(label, value) for label, value in labels.items()})


def _tidy(label: str, value: Any) -> Any:
    if label not in LABELS:
        raise Refusal(f"A work has no label called {label}, only {', '.join(LABELS)}.")
    if label == "disputed":
        return bool(value)
    if label == "year":
        return _year(_words(value))
    if label in ("tags", "restored"):
        items = value.split(",") if isinstance(value, str) else value or ()
        return tuple(dict.fromkeys(filter(None, map(_words, items))))
    if label in ("translator", "part_of"):
        return _words(value) or None
    if not _words(value):
        raise Refusal(f"A work's {label} cannot be blank.")
    return _words(value)


def _words(value: object) -> str:
    text = " ".join(str("" if value is None else value).encode(errors="replace").decode().split())
    if len(text) > MAX_LABEL:
        raise Refusal(
            f"“{text[:30]}…” is too long for a label: the limit is {MAX_LABEL} characters."
        )
    return unicodedata.normalize("NFC", text)


def _year(text: str) -> int | None:
    digits = text.removeprefix("-")
    if text and not (digits.isdecimal() and len(digits) <= 4):
        raise Refusal(f"{text} is not a year. Give a whole number, such as 1859.")
    return int(text) if text else None
