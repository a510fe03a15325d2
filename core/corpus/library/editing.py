"""Changing what is on a shelf: adding, correcting and removing works."""

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from quillprint.core.corpus.library import storage
from quillprint.core.corpus.library.arrivals import Arrivals
from quillprint.core.corpus.library.manifest import Entry, Manifest
from quillprint.core.corpus.library.shelves import vacant_name
from quillprint.core.errors import Refusal

Labels = Mapping[str, Any]
"""New values for any of `LABELS`."""

LABELS = ("author", "title", "year", "translator", "tags", "disputed", "part_of", "restored")
MAX_LABEL = 1000


def start_shelf(name: str, arrivals: Arrivals) -> str:
    """Make a new shelf of the works. Returns its name, without stray spaces."""
    if not arrivals.works:
        raise Refusal(" ".join(["There is nothing to put on a shelf.", *arrivals.skipped[:5]]))
    with storage.locked():
        name = vacant_name(name)
        storage.create(name, _with(Manifest(), arrivals), arrivals.originals)
    return name


def add_works(name: str, arrivals: Arrivals) -> int:
    """Put works on a shelf, and count the new ones: one already there keeps its corrections."""
    with storage.locked():
        before = len(storage.read_manifest(name).works)
        storage.update(name, lambda manifest: _with(manifest, arrivals), arrivals.originals)
        return len(storage.read_manifest(name).works) - before


def _with(manifest: Manifest, arrivals: Arrivals) -> Manifest:
    works = {entry.id: entry for entry in manifest.works}
    for entry in arrivals.works:
        works.setdefault(entry.id, entry)
    skipped = dict.fromkeys(manifest.skipped + arrivals.skipped)
    return Manifest(works=tuple(works.values()), skipped=tuple(skipped))


def correct_works(name: str, corrections: Mapping[str, Labels]) -> None:
    """Change the labels of the works with these ids, all together or not at all."""

    def change(manifest: Manifest) -> Manifest:
        _require(name, manifest, corrections)
        works = (relabelled(entry, corrections.get(entry.id, {})) for entry in manifest.works)
        return replace(manifest, works=tuple(works))

    storage.update(name, change)


def rename_author(name: str, author: str, new_name: str) -> None:
    """File all of an author's works under another name, which may be one already on the shelf."""
    with storage.locked():
        ids = [entry.id for entry in storage.read_manifest(name).works if entry.author == author]
        if not ids:
            raise Refusal(f"{name} has no works by {author}.")
        correct_works(name, {work: {"author": new_name} for work in ids})


def remove_works(name: str, ids: Collection[str]) -> None:
    """Take works off a shelf. An original is deleted with the last work that was read from it."""
    unwanted = set(ids)

    def change(manifest: Manifest) -> Manifest:
        _require(name, manifest, ids)
        return replace(manifest, works=tuple(e for e in manifest.works if e.id not in unwanted))

    storage.update(name, change)


def forget_skipped(name: str) -> None:
    storage.update(name, lambda manifest: replace(manifest, skipped=()))


def _require(name: str, manifest: Manifest, ids: Collection[str]) -> None:
    if unknown := set(ids) - {entry.id for entry in manifest.works}:
        raise Refusal(f"{name} has no work {min(unknown)}. It may have just been removed.")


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
