"""Project Gutenberg's catalogue: who wrote, translated or merely edited each book."""

import csv
import gzip
import io
import re
import time
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from quillprint.core.atomic import atomic_write
from quillprint.core.cache import cached, digest
from quillprint.core.corpus.formats.document import unaccented
from quillprint.core.corpus.mirror.client import Mirrors, NotFetched, Unreachable, mirror_addresses
from quillprint.core.errors import Refusal
from quillprint.core.home import cache_folder
from quillprint.core.progress import Progress, silent

FRESH_FOR = 30 * 24 * 3600
MAX_UNPACKED = 256 * 2**20

_CREDIT = re.compile(r"(?P<person>.*?)(?: \[(?P<role>[^][]*)\])?", re.DOTALL)
_WRITER = (None, "Author", "Creator")


@dataclass(frozen=True)
class Book:
    number: int
    title: str
    author: str
    """Joint writers make one name, so that neither is credited with the other's words."""
    translator: str | None = None
    languages: tuple[str, ...] = ("en",)
    year: int | None = None
    """Of first publication, which the catalogue does not record."""


@dataclass(frozen=True)
class Catalogue:
    books: tuple[Book, ...]
    _authors: tuple[str, ...]
    _titles: tuple[str, ...]

    def search(self, author: str = "", title: str = "", language: str = "") -> list[Book]:
        """Books with words that begin like all of those given, whatever their case or accents.

        `language` is a code, such as `fr`. Those whose surname was asked for come first.
        """
        by, called, language = _words(author).split(), _words(title).split(), language.strip()
        found = [
            (authors.rpartition(" ")[2] not in by, " & " in book.author, authors, titles, book)
            for book, authors, titles in zip(self.books, self._authors, self._titles, strict=True)
            if all(f" {word}" in authors for word in by)
            and all(f" {word}" in titles for word in called)
            and (not language or language.lower() in book.languages)
        ]
        return [match[-1] for match in sorted(found, key=lambda match: match[:-1])]

    def numbered(self, numbers: Iterable[int]) -> list[Book]:
        books = {book.number: book for book in self.books}
        try:
            return [books[number] for number in numbers]
        except KeyError as missing:
            raise Refusal(f"The catalogue has no written book numbered {missing}.") from None


def open_catalogue(mirrors: Sequence[str] = (), progress: Progress = silent) -> Catalogue:
    """The mirror's catalogue, downloaded once a month. Offline, an older copy will do."""
    copy = cache_folder() / f"catalogue-{digest(mirror_addresses(mirrors))}.csv.gz"
    if copy.exists() and time.time() - copy.stat().st_mtime < FRESH_FOR:
        with suppress(NotFetched):
            return parse(copy.read_bytes())
    progress("Downloading the catalogue", 0)
    try:
        with Mirrors(mirrors) as source:
            data = source.get("feeds/pg_catalog.csv.gz", parse)
    except NotFetched as failure:
        with suppress(OSError, NotFetched):
            return parse(copy.read_bytes())
        if isinstance(failure, Unreachable):
            raise
        raise Refusal(f"Could not fetch the catalogue: {failure}.") from None
    with suppress(OSError), atomic_write(copy) as file:
        file.write(data)
    return parse(data)


def parse(data: bytes) -> Catalogue:
    """The written books in `pg_catalog.csv.gz`: no recordings, pictures or data sets."""

    def build() -> Catalogue:
        try:
            books = _books([row for row in _rows(data) if row["Type"] == "Text"])
        except (OSError, EOFError, KeyError, ValueError, csv.Error, zlib.error):
            books = ()
        if not books:
            raise NotFetched("what arrived is not a whole catalogue")
        authors = (_words(re.sub(r"\(.*?\)", "", book.author)) for book in books)
        return Catalogue(books, tuple(authors), tuple(_words(book.title) for book in books))

    return cached("catalogue", data, build)


def _rows(data: bytes) -> Iterable[dict[str, str]]:
    if data.startswith(b"\x1f\x8b"):  # else the server called it an encoding, which HTTP undid
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED)
    return csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), restval="")


def _books(rows: list[dict[str, str]]) -> tuple[Book, ...]:
    credits = [_credits(row["Authors"]) for row in rows]
    names = _reading_names({person for book in credits for person, _ in book})
    return tuple(
        Book(
            number=int(row["Text#"]),
            title=": ".join(filter(None, map(str.strip, row["Title"].splitlines()))),
            author=" & ".join(names[who] for who, role in people if role in _WRITER) or "Anonymous",
            translator=" & ".join(names[who] for who, role in people if role == "Translator")
            or None,
            languages=tuple(row["Language"].split("; ")),
        )
        for row, people in zip(rows, credits, strict=True)
    )


def _credits(field: str) -> list[tuple[str, str | None]]:
    """Each person and their role, from "Aesop; Townsend, George Fyler, 1814-1900 [Translator]"."""
    matches = (_CREDIT.fullmatch(credit) for credit in field.split("; ") if credit)
    return [(match["person"], match["role"]) for match in matches if match]


def _reading_names(people: set[str]) -> dict[str, str]:
    """ "Wells, H. G. (Herbert George), 1866-1946" is H. G. Wells. Namesakes keep their dates."""
    names, dates = {}, {}
    for person in people:
        surname, *rest = re.sub(r" \(.*?\)", "", person).split(", ")
        dates[person] = next((part for part in rest if re.search(r"\d", part)), "")
        forenames = [part for part in rest[:1] if part != dates[person]]
        names[person] = " ".join([*forenames, surname])
    bearers = Counter(names.values())
    return {
        person: f"{name} ({dates[person]})" if bearers[name] > 1 and dates[person] else name
        for person, name in names.items()
    }


def _words(text: str) -> str:
    """Each word after a space, in lower case and without accents."""
    return " " + " ".join(re.findall(r"\w+", unaccented(text.casefold())))
