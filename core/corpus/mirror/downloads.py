"""Putting Project Gutenberg's books on a shelf, from a mirror or from copies already on disk."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from quillprint.core.corpus.files import File
from quillprint.core.corpus.library import storage
from quillprint.core.corpus.library.arrivals import Arrivals, from_files
from quillprint.core.corpus.library.editing import add_works
from quillprint.core.corpus.library.shelves import vacant_name
from quillprint.core.corpus.mirror.catalogue import Book
from quillprint.core.corpus.mirror.client import Absent, Mirrors, NotFetched, Unreachable
from quillprint.core.errors import Refusal
from quillprint.core.progress import Progress, silent

MAX_FAILURES_IN_A_ROW = 5

_WEB_PAGE = re.compile(rb"(?i)\W*<(!doctype|html|head|body|h1|title|\?xml)")
_CLOSING_LINE = re.compile(rb"(?i)\*\*\* ?end of|end of (the |this )?project gutenberg")
_NUMBERED = re.compile(r"(?i)(?:pg)?(\d+)(?:-[08])?\.txt(?:\.utf-?8)?")


@dataclass(frozen=True)
class Fetched:
    shelf: str
    wanted: int
    present: int
    """How many of the books wanted are now on the shelf, from this attempt or an earlier one."""
    failures: tuple[str, ...]

    @property
    def complete(self) -> bool:
        return self.present == self.wanted

    def __str__(self) -> str:
        tally = f"{self.shelf} has {self.present} of the {self.wanted} books asked for."
        return tally if self.complete else f"{tally} Trying again fetches only the rest."


def download_books(
    shelf: str,
    books: Sequence[Book],
    mirrors: Sequence[str] = (),
    author: str | None = None,
    progress: Progress = silent,
) -> Fetched:
    """Download the books that the shelf lacks, making it if need be. Each is kept as it arrives.

    They are filed under `author`, or else under the catalogue's names.
    """
    shelf = _named(shelf)
    wanted, failures, in_a_row = lacking(shelf, books), [], 0
    with Mirrors(mirrors) as source:
        for done, book in enumerate(wanted):
            progress(f"Downloading {book.title} ({done + 1} of {len(wanted)})", done / len(wanted))
            try:
                data = source.get(f"{book.number}/pg{book.number}.txt", require_whole_book)
            except Unreachable:
                if len(lacking(shelf, books)) == len(books):
                    raise
                failures.append(_failure(book, "the mirror can no longer be reached"))
                break
            except NotFetched as cause:
                failures.append(_failure(book, cause))
                in_a_row += not isinstance(cause, Absent)
                if in_a_row == MAX_FAILURES_IN_A_ROW:
                    break
            else:
                failures += _shelve(shelf, {replace(book, author=author or book.author): data})
                in_a_row = 0
    return _outcome(shelf, books, failures)


def copy_books(
    shelf: str, books: Sequence[Book], folder: Path, progress: Progress = silent
) -> Fetched:
    """The same from files such as `1342.txt`, `1342-0.txt` or `pg1342.txt` anywhere in a folder."""
    if not folder.is_dir():
        raise Refusal(f"{folder}: there is no such folder.")
    shelf = _named(shelf)
    copies: dict[int, list[Path]] = {}
    for path in sorted(folder.rglob("*")):
        if (match := _NUMBERED.fullmatch(path.name)) and path.is_file():
            copies.setdefault(int(match[1]), []).append(path)
    if not any(book.number in copies for book in books):
        raise Refusal(f"{folder} has none of the books. Name them like pg{books[0].number}.txt.")
    found, failures = {}, []
    for book in lacking(shelf, books):
        try:
            found[book] = _sound_copy(copies.get(book.number, []))
        except NotFetched as cause:
            failures.append(_failure(book, cause))
    return _outcome(shelf, books, failures + _shelve(shelf, found, progress))


def lacking(shelf: str, books: Sequence[Book]) -> list[Book]:
    """Those of the books that are not on the shelf."""
    works = storage.read_manifest(shelf).works if shelf in storage.stored_names() else ()
    present = {entry.gutenberg for entry in works}
    return [book for book in dict.fromkeys(books) if book.number not in present]


def require_whole_book(data: bytes) -> None:
    """Gutenberg's files end with a closing line, which tells a whole book from a part of one."""
    if _WEB_PAGE.match(data[:1000]):
        raise NotFetched("what came is a web page, not a book")
    expects_closing = b"gutenberg" in data[:2000].lower() or len(data) < 2000
    if expects_closing and not _CLOSING_LINE.search(data[-100_000:]):
        raise NotFetched("the text stops before its end")


def _sound_copy(paths: Sequence[Path]) -> bytes:
    cause = "the folder has no copy"
    for path in paths:
        try:
            require_whole_book(data := path.read_bytes())
            return data
        except (NotFetched, OSError) as error:
            cause = f"in {path}, {getattr(error, 'strerror', error)}"
    raise NotFetched(cause)


def _named(shelf: str) -> str:
    return shelf if shelf in storage.stored_names() else vacant_name(shelf)


def _shelve(shelf: str, copies: dict[Book, bytes], progress: Progress = silent) -> list[str]:
    """Store the books under the catalogue's labels. Returns a notice for each unreadable one."""
    files = [File(f"pg{book.number}.txt", data) for book, data in copies.items()]
    books = {storage.original_path(*file): book for file, book in zip(files, copies, strict=True)}
    arrivals = from_files(files, progress=progress)
    works = []
    for entry in arrivals.works:
        book = books[entry.file]
        entry = replace(entry, author=book.author, title=book.title, gutenberg=book.number)
        works.append(replace(entry, year=book.year, translator=book.translator))
    if works:
        add_works(shelf, Arrivals(tuple(works), arrivals.originals))
    return list(arrivals.skipped)


def _failure(book: Book, cause: object) -> str:
    return f"{book.title} (No. {book.number}): {cause}."


def _outcome(shelf: str, books: Sequence[Book], failures: Sequence[str]) -> Fetched:
    wanted = len(set(books))
    return Fetched(shelf, wanted, wanted - len(lacking(shelf, books)), tuple(failures))
