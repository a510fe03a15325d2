"""Changing what is on a shelf: adding, correcting and removing works."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from quillprint.core.corpus.library import storage
from quillprint.core.corpus.library.arrivals import Arrivals, from_shelf, from_works
from quillprint.core.corpus.library.manifest import Entry, Manifest
from quillprint.core.corpus.library.opening import read_entries
from quillprint.core.corpus.library.shelves import create_shelf
from quillprint.core.errors import Refusal

Labels = Mapping[str, Any]
"""New values for any of `LABELS`."""

LABELS = ("author", "title", "year", "translator", "tags", "disputed", "part_of", "restored")
MAX_LABEL = 1000


@dataclass(frozen=True)
class Added:
    shelf: str
    new: int
    already_there: int
    skipped: tuple[str, ...]

    def __str__(self) -> str:
        repeats = f" It already had {self.already_there} more." if self.already_there else ""
        return f"Added {self.new:,} work{'s' * (self.new != 1)} to {self.shelf}.{repeats}"


def add_works(name: str, arrivals: Arrivals, **labels: Any) -> Added:
    """Put works on a shelf, making it if need be. Any labels given here apply to them all."""
    arrivals = replace(arrivals, works=tuple(relabelled(work, labels) for work in arrivals.works))
    with storage.locked():
        if name in storage.stored_names():
            before = len(storage.read_manifest(name).works)
            storage.update(name, arrivals.joining, arrivals.originals)
        else:
            before, name = 0, create_shelf(name, arrivals)
        new = len(storage.read_manifest(name).works) - before
    return Added(name, new, len(arrivals.works) - new, arrivals.skipped)


def mix_in(name: str, source: str | Path, ids: Collection[str]) -> Added:
    """Copy the works with these ids from another shelf, with their corrections.

    A work comes as bare text if its file also holds works that were not asked for, so that the
    rest of a mailbox is never passed on unawares.
    """
    held, wanted = from_shelf(source), set(ids)
    _require(source, held.works, wanted)
    shared = {entry.file for entry in held.works if entry.id not in wanted}
    whole = tuple(e for e in held.works if e.id in wanted and e.file not in shared)
    parts = [e for e in held.works if e.id in wanted and e.file in shared]
    cut_out = from_works(r.work for r in read_entries(parts, held.originals) if not r.problem)
    return add_works(name, Arrivals(whole, held.originals) + cut_out)


def correct_works(name: str, corrections: Mapping[str, Labels]) -> None:
    """Change the labels of the works with these ids, all together or not at all."""

    def change(manifest: Manifest) -> Manifest:
        _require(name, manifest.works, corrections)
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
        _require(name, manifest.works, ids)
        return replace(manifest, works=tuple(e for e in manifest.works if e.id not in unwanted))

    storage.update(name, change)


def forget_skipped(name: str) -> None:
    storage.update(name, lambda manifest: replace(manifest, skipped=()))


def _require(name: object, works: Iterable[Entry], ids: Collection[str]) -> None:
    if unknown := set(ids) - {entry.id for entry in works}:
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
