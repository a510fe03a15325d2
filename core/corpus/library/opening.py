"""From a manifest and its originals to the works that analyses see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from quillprint.core.cache import cached
from quillprint.core.corpus.contents import Contents, read_files
from quillprint.core.corpus.files import File
from quillprint.core.corpus.formats.document import Document
from quillprint.core.corpus.guards import guarded_shelf
from quillprint.core.corpus.library import storage
from quillprint.core.corpus.library.arrivals import from_shelf, missing
from quillprint.core.corpus.library.manifest import Entry
from quillprint.core.corpus.library.shelves import CLASSICS, shelf_names
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.errors import Refusal
from quillprint.core.progress import Progress, silent


@dataclass(frozen=True)
class Reading:
    """An entry, and what its original turned out to hold."""

    entry: Entry
    document: Document
    problem: str | None = None
    """Why there is nothing in `document`, if the original can no longer be read."""

    @cached_property
    def work(self) -> Work:
        entry = self.entry
        labels = entry.year, entry.translator, entry.tags, entry.disputed, entry.part_of
        return Work(entry.author, entry.title, self.document.restored(entry.restored), *labels)


def open_library_shelf(name: str, progress: Progress = silent) -> Shelf:
    """A shelf of the user's, with their corrections. Only files not met before are read anew."""

    def build() -> Shelf:
        held = from_shelf(name)
        return shelf_of(name, read_entries(held.works, held.originals, progress)).packed()

    if name in storage.stored_names():
        return cached("shelf", (name, storage.shelf_key(name)), build)
    if name == CLASSICS:
        raise Refusal("The classics are not downloaded yet. Run: quillprint fetch classics")
    shelves = ", ".join(shelf_names())
    raise Refusal(f"{name}: there is no such folder, file or shelf. The shelves are {shelves}.")


def read_entries(
    entries: Sequence[Entry], originals: Iterable[File], progress: Progress = silent
) -> list[Reading]:
    """Read each entry from its original."""
    files = dict(originals)
    contents: dict[object, Contents] = {}
    present = [entry for entry in entries if entry.file in files and not entry.verbatim]
    for columns in {entry.columns for entry in present}:
        paths = dict.fromkeys(entry.file for entry in present if entry.columns == columns)
        read = read_files([File(path, files[path]) for path in paths], columns, progress)
        contents.update(zip(((path, columns) for path in paths), read, strict=True))

    def reading(entry: Entry) -> Reading:
        if entry.file not in files:
            return Reading(entry, Document(""), missing(entry.file))
        if entry.verbatim:
            return Reading(entry, Document(files[entry.file].decode(errors="replace")))
        documents = contents[entry.file, entry.columns]
        if isinstance(documents, Refusal):
            return Reading(entry, Document(""), f"Skipped {documents}")
        if entry.part >= len(documents):
            return Reading(
                entry, Document(""), f"Skipped {entry.title}: it is not in {entry.file}."
            )
        return Reading(entry, documents[entry.part])

    return [reading(entry) for entry in entries]


def shelf_of(name: str, readings: Sequence[Reading]) -> Shelf:
    """The works that can be analysed, with a notice of each that cannot."""
    notices = list(dict.fromkeys(reading.problem for reading in readings if reading.problem))
    if unsigned := [reading.entry.title for reading in readings if not reading.entry.author]:
        others = f" and {len(unsigned) - 1} more" if len(unsigned) > 1 else ""
        notices.append(f"Left out until given an author in the library: {unsigned[0]}{others}.")
    works = [reading.work for reading in readings if reading.entry.author and not reading.problem]
    return guarded_shelf(name, works, notices)
