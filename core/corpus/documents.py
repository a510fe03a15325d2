"""One document of any format, as its author's words."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pkgutil import resolve_name

from quillprint.core.corpus.formats.archive import MAX_FILE_BYTES, TOO_LARGE
from quillprint.core.corpus.formats.document import Document, assemble
from quillprint.core.corpus.formats.mail import is_mail, mail_documents
from quillprint.core.corpus.trimming.edition import trimmed
from quillprint.core.errors import Refusal

# By name, so that a format's library is imported only when a file needs it.
_READERS = {
    **dict.fromkeys([".txt", ".text"], "plain:read_plain"),
    **dict.fromkeys([".md", ".markdown"], "web:read_markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "web:read_html"),
    **dict.fromkeys([".xml", ".tei"], "tei:read_tei"),
    ".epub": "epub:read_epub",
    ".docx": "office:read_docx",
    ".pdf": "pdf:read_pdf",
}
DOCUMENT_SUFFIXES = tuple(_READERS)
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
ARCHIVE_SUFFIXES = (".zip", ".gz")
CONVERSIONS = {
    **dict.fromkeys([".doc", ".rtf", ".odt", ".pages"], "DOCX"),
    **dict.fromkeys([".mobi", ".azw"], "EPUB"),
    **dict.fromkeys([".xls", ".ods", ".numbers"], "XLSX"),
    ".json": "CSV",
    **dict.fromkeys([".rar", ".tar", ".tgz"], "a zip"),
}
"""What to save a file as, when Quillprint cannot read its kind."""


def read_text(name: str, data: bytes) -> str:
    """A document's text as the analyses get it, even if it has no words. The end of its name tells
    its format."""
    with naming(name):
        return _document(suffix_of(name), data).text


def read_document(name: str, data: bytes) -> Document:
    """The trimmed text, what was trimmed, and what the file says about itself."""
    with naming(name):
        return document_in(suffix_of(name), data)


def document_in(suffix: str, data: bytes) -> Document:
    """Like `read_document`, but a refusal gives the cause alone."""
    if not data:
        raise Refusal("it is empty")
    document = _document(suffix, data)
    if not re.search(r"\w", document.text):
        raise Refusal("it has no words of its author's" if document.trims else "it has no words")
    return document


def _document(suffix: str, data: bytes) -> Document:
    if suffix in CONVERSIONS:
        raise Refusal(unreadable(suffix))
    if suffix in (*TABLE_SUFFIXES, *ARCHIVE_SUFFIXES):
        kind = "a table" if suffix in TABLE_SUFFIXES else "an archive"
        raise Refusal(f"it is {kind}, and one document is wanted here")
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(TOO_LARGE)
    if is_mail(suffix, data):
        return assemble(piece for work in mail_documents(data) for piece in work.pieces())
    reader = _READERS.get(suffix, _READERS[".txt"])
    read: Callable[[bytes], Document] = resolve_name(f"{__package__}.formats.{reader}")
    return trimmed(read(data), is_book=suffix == ".epub")


def unreadable(suffix: str) -> str:
    """Why a file of this kind is not read."""
    advice = f". Save it as {CONVERSIONS[suffix]}" if suffix in CONVERSIONS else ""
    return f"{suffix} files cannot be read{advice}"


def suffix_of(name: str) -> str:
    """A name's extension in lower case. "Mr. Pim" and "letter.1" have none."""
    found = re.search(r"\.(?:[a-z]{2,8}|mp[34]|7z)$", name.lower())
    return found[0] if found else ""


def named(name: str, refusal: Refusal) -> Refusal:
    """A copy of a refusal that names the file before the cause."""
    copy = type(refusal)(f"{name}: {refusal}.")
    vars(copy).update(vars(refusal))
    return copy


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Make any refusal name the file."""
    try:
        yield
    except Refusal as refusal:
        raise named(name, refusal) from refusal
