"""Changing what is on a shelf: adding, correcting and removing works."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from quillprint.core.corpus.files import File
from quillprint.core.corpus.library import storage
from quillprint.core.corpus.library.arrivals import Arrivals, from_shelf, from_sources, from_works
from quillprint.core.corpus.library.labels import Labels, relabelled
from quillprint.core.corpus.library.manifest import Entry, Manifest, require_works
from quillprint.core.corpus.library.opening import read_entries
from quillprint.core.corpus.library.shelves import create_shelf
from quillprint.core.corpus.tables import Columns
from quillprint.core.errors import Refusal
from quillprint.core.progress import Progress, silent


@dataclass(frozen=True)
class Added:
    shelf: str
    new: int
    already_there: int
    unsigned: int
    """How many works on the shelf still need an author."""
    skipped: tuple[str, ...]

    def __str__(self) -> str:
        added = f"Added {self.new:,} work{'s' * (self.new != 1)} to {self.shelf}."
        repeats = f" Already there: {self.already_there:,}." * bool(self.already_there)
        return (
            added + repeats + f" Still without an author: {self.unsigned:,}." * bool(self.unsigned)
        )


def add_sources(
    name: str,
    sources: Sequence[Path | File],
    columns: Columns | None = None,
    labels: Labels | None = None,
    progress: Progress = silent,
) -> Added:
    """Add folders, zips, tables, documents or exported shelves. `labels` apply to every work."""
    arrivals = from_sources(sources, columns, progress)
    works = tuple(relabelled(work, labels or {}) for work in arrivals.works)
    progress("Shelving", 1)
    return add_works(name, replace(arrivals, works=works))


def add_works(name: str, arrivals: Arrivals) -> Added:
    """Put works on a shelf, making it if need be."""
    with storage.locked():
        if name in storage.stored_names():
            before = len(storage.read_manifest(name).works)
            storage.update(name, arrivals.joining, arrivals.originals)
        else:
            before, name = 0, create_shelf(name, arrivals)
        works = storage.read_manifest(name).works
    new, unsigned = len(works) - before, sum(not entry.author for entry in works)
    return Added(name, new, len(arrivals.works) - new, unsigned, arrivals.skipped)


def mix_in(
    name: str, source: str | Path, ids: Collection[str] = (), authors: Collection[str] = ()
) -> Added:
    """Copy from another shelf the works with these ids or authors, or else all, as corrected.

    A work comes as bare text if its file also holds works that were not asked for, so that the
    rest of a mailbox is never passed on unawares.
    """
    held = from_shelf(source)
    require_works(source, held.works, ids)
    wanted = {*ids, *(work for author in authors for work in _by(source, held.works, author))}
    wanted = wanted or {entry.id for entry in held.works}
    shared = {entry.file for entry in held.works if entry.id not in wanted}
    whole = tuple(e for e in held.works if e.id in wanted and e.file not in shared)
    parts = [e for e in held.works if e.id in wanted and e.file in shared]
    cut_out = from_works(r.work for r in read_entries(parts, held.originals) if not r.problem)
    return add_works(name, Arrivals(whole, held.originals) + cut_out)


def correct_works(name: str, corrections: Mapping[str, Labels]) -> None:
    """Change the labels of the works with these ids, all together or not at all."""

    def change(manifest: Manifest) -> Manifest:
        require_works(name, manifest.works, corrections)
        works = (relabelled(entry, corrections.get(entry.id, {})) for entry in manifest.works)
        return replace(manifest, works=tuple(works))

    storage.update(name, change)


def rename_author(name: str, author: str, new_name: str) -> None:
    """File all of an author's works under another name, which may be one already on the shelf."""
    with storage.locked():
        ids = _by(name, storage.read_manifest(name).works, author)
        correct_works(name, {work: {"author": new_name} for work in ids})


def name_after_files(name: str, author: str = "") -> None:
    """Make each file's name its author, as when pupils hand in essays.

    This applies to the works now filed under `author`, and by default to those that have none.
    """
    with storage.locked():
        works = storage.read_manifest(name).works
        stems = {entry.id: Path(entry.file).stem.replace("_", " ") for entry in works}
        correct_works(name, {work: {"author": stems[work]} for work in _by(name, works, author)})


def remove_works(name: str, ids: Collection[str]) -> None:
    """Take works off a shelf. An original is deleted with the last work that was read from it."""
    unwanted = set(ids)

    def change(manifest: Manifest) -> Manifest:
        require_works(name, manifest.works, ids)
        return replace(manifest, works=tuple(e for e in manifest.works if e.id not in unwanted))

    storage.update(name, change)


def forget_skipped(name: str) -> None:
    storage.update(name, lambda manifest: replace(manifest, skipped=()))


def _by(shelf: object, works: Iterable[Entry], author: str) -> list[str]:
    if ids := [entry.id for entry in works if entry.author == author]:
        return ids
    raise Refusal(f"{shelf} has no works {f'by {author}' if author else 'without an author'}.")
