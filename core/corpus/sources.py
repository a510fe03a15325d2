"""Opening a corpus: a shelf's name, or a folder, zip, table, mailbox or single text."""

import os
from collections import Counter
from dataclasses import replace
from pathlib import Path

from quillprint.core.cache import cached
from quillprint.core.corpus.builtin import NAMES, built_in_shelf
from quillprint.core.corpus.contents import read_files
from quillprint.core.corpus.files import File, files_at
from quillprint.core.corpus.filing import find_works
from quillprint.core.corpus.guards import guarded_shelf
from quillprint.core.corpus.keys import path_key
from quillprint.core.corpus.library.arrivals import unpack_exports
from quillprint.core.corpus.library.opening import open_library_shelf, read_entries, shelf_of
from quillprint.core.corpus.shelf import Shelf
from quillprint.core.corpus.tables import Columns, UnclearColumns, with_columns
from quillprint.core.errors import Refusal
from quillprint.core.progress import Progress, silent


def open_shelf(corpus: str | Path, progress: Progress = silent) -> Shelf:
    """Read a corpus. A path that exists wins over a shelf's name.

    A table's columns can also be chosen after its path: `posts.csv#text=Message,author=User`.
    """
    if is_path(corpus):
        path, columns = with_columns(Path(corpus))
        inputs = path, path_key(path), columns
        return cached("shelf", inputs, lambda: _shelf_at(path, columns, progress).packed())
    name = str(corpus)
    return built_in_shelf(name) if name in NAMES else open_library_shelf(name, progress)


def is_path(corpus: str | Path) -> bool:
    """Whether a corpus is a file or folder, rather than a shelf's name."""
    return corpus != "" and os.path.exists(with_columns(Path(corpus))[0])  # noqa: PTH110


def _shelf_at(path: Path, columns: Columns | None, progress: Progress) -> Shelf:
    name = path.resolve().name if path.is_dir() else path.stem
    files, unopened = files_at(path)
    exported, _ = unpack_exports(files)
    if exported.works:
        return shelf_of(name, read_entries(exported.works, exported.originals, progress))
    if path.is_dir():  # the folder's own name may be the author's
        files = [File(f"{name}/{file.path}", file.data) for file in files]
    finds, unread = find_works(files, columns, progress)
    notices = [*unopened, *unread]
    if not finds:
        if files and not path.is_dir() and files[0].path == path.name:
            raise _with_advice(read_files(files, columns)[0], path)
        more = f" So were {len(notices) - 1} more." if len(notices) > 1 else ""
        raise Refusal(f"{path} has no texts to read. {''.join(notices[:1])}{more}".strip())
    works = [find.work for find in finds if find.work.author.strip()]
    if not works:  # one author's text
        return guarded_shelf(name, [replace(find.work, author=name) for find in finds], notices)
    for file in Counter(find.file.path for find in finds if not find.work.author.strip()):
        notices.append(f"Skipped text with no author in {file}.")
    return guarded_shelf(name, works, notices)


def _with_advice(cause: object, path: Path) -> Refusal:
    if isinstance(cause, UnclearColumns):
        return Refusal(f'{cause}\nChoose them like this: "{path}#text=HEADING,author=HEADING"')
    return Refusal(str(cause))
