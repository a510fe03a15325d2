"""Works on their way onto a shelf: from files, from an exported shelf, or from another shelf."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from quillprint.core.corpus import builtin
from quillprint.core.corpus.documents import suffix_of
from quillprint.core.corpus.files import File, files_at, files_in
from quillprint.core.corpus.filing import find_works
from quillprint.core.corpus.library.manifest import MANIFEST, Entry, Manifest, decode
from quillprint.core.corpus.library.storage import original_path, read_manifest, read_originals
from quillprint.core.corpus.shelf import Work
from quillprint.core.corpus.tables import TABLE_SUFFIXES, Columns, with_columns
from quillprint.core.errors import Refusal
from quillprint.core.progress import Progress, silent


@dataclass(frozen=True)
class Arrivals:
    """Works and their originals, in memory."""

    works: tuple[Entry, ...] = ()
    originals: tuple[File, ...] = ()
    skipped: tuple[str, ...] = ()

    def joining(self, manifest: Manifest) -> Manifest:
        """The manifest with these works added. One that it already has keeps its corrections."""
        works: dict[str, Entry] = {}
        for entry in manifest.works + self.works:
            works.setdefault(entry.id, entry)
        skipped = dict.fromkeys(manifest.skipped + self.skipped)
        return Manifest(works=tuple(works.values()), skipped=tuple(skipped))

    def __add__(self, other: "Arrivals") -> "Arrivals":
        return Arrivals(
            self.works + other.works, self.originals + other.originals, self.skipped + other.skipped
        )


def from_sources(
    sources: Sequence[Path | File], columns: Columns | None = None, progress: Progress = silent
) -> Arrivals:
    """The works in folders, zips, tables and documents, whether on disk or uploaded.

    A folder or zip with folders inside is a corpus by itself. Among other sources, one with none
    is an author's.
    """
    arrivals, pooled, skipped = Arrivals(), [], []
    for source in sources:
        files, unopened = _files_of(source)
        skipped += unopened
        path = source.resolve() if isinstance(source, Path) else PurePosixPath(source.path)
        is_folder = isinstance(source, Path) and source.is_dir()
        if len(sources) == 1 or not (is_folder or suffix_of(path.name) == ".zip"):
            pooled += files
        elif any("/" in file.path for file in files):
            arrivals += from_files(files, columns, progress)
        else:
            author = path.name if is_folder else path.stem
            pooled += [File(f"{author}/{file.path}", file.data) for file in files]
    return Arrivals(skipped=tuple(skipped)) + arrivals + from_files(pooled, columns, progress)


def _files_of(source: Path | File) -> tuple[list[File], list[str]]:
    if isinstance(source, Path) and not source.exists():
        raise Refusal(f"{source}: there is no such file or folder.")
    try:
        return files_at(source) if isinstance(source, Path) else files_in(*source)
    except Refusal as refusal:
        return [], [f"Skipped {refusal}"]


def from_files(
    files: Sequence[File], columns: Columns | None = None, progress: Progress = silent
) -> Arrivals:
    """Label the works in the files. Those of an exported shelf keep the labels that they have."""
    exported, loose = unpack_exports(files)
    finds, skipped = find_works(loose, columns, progress)
    paths = {file: original_path(*file) for file in {find.file for find in finds}}
    works = []
    for find in finds:
        entry = replace(_entry(find.work, paths[find.file]), part=find.part)
        is_table = suffix_of(find.file.path) in TABLE_SUFFIXES
        works.append(replace(entry, columns=columns) if columns and is_table else entry)
    originals = (File(path, file.data) for file, path in paths.items())
    return exported + Arrivals(tuple(works), tuple(originals), tuple(skipped))


def from_shelf(shelf: str | Path) -> Arrivals:
    """All that a shelf holds, given the name of a built-in or library shelf, or a corpus's path."""
    if isinstance(shelf, Path):
        path, columns = with_columns(shelf)
        return from_sources([path], columns)
    if shelf in builtin.NAMES:
        return from_works(builtin.built_in_shelf(shelf).works)
    manifest = read_manifest(shelf)
    return Arrivals(manifest.works, tuple(read_originals(shelf, manifest)), manifest.skipped)


def from_works(works: Iterable[Work]) -> Arrivals:
    """Works from any shelf, kept as their finished text, so that they outlive that shelf."""
    entries, originals = [], []
    for work in works:
        data = work.content.encode(errors="replace")
        path = original_path(f"{work.author}/{work.title.replace('/', ' ')}.txt", data)
        entries.append(replace(_entry(work, path), verbatim=True))
        originals.append(File(path, data))
    return Arrivals(tuple(entries), tuple(originals))


def unpack_exports(files: Sequence[File]) -> tuple[Arrivals, list[File]]:
    """What the shelf folders among the files hold, and the files that are no part of one."""
    exported, used = Arrivals(), set()
    contents = dict(files)
    for path, data in files:
        if PurePosixPath(path).name == MANIFEST:
            folder, manifest = path.removesuffix(MANIFEST), decode(data, path)
            wanted = {entry.file for entry in manifest.works}
            here = {name: contents[folder + name] for name in wanted if folder + name in contents}
            exported += Arrivals(
                tuple(entry for entry in manifest.works if entry.file in here),
                tuple(File(*original) for original in here.items()),
                (*manifest.skipped, *map(missing, sorted(wanted - here.keys()))),
            )
            used |= {path, *(folder + name for name in here)}
    return exported, [file for file in files if file.path not in used]


def missing(original: str) -> str:
    return f"Skipped {original}: the manifest lists it, but the file is missing."


def _entry(work: Work, file: str) -> Entry:
    labels = work.year, work.translator, work.tags, work.disputed, work.part_of
    return Entry(file, work.author, work.title, *labels)
