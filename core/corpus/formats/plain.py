"""Plain text, in any usual encoding."""

import unicodedata

from quillprint.core.corpus.formats.document import Document
from quillprint.core.errors import Refusal


def decode(data: bytes) -> str:
    """The characters that the bytes stand for."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"]
    if encoding is None:
        raise Refusal("it is not text")
    return data.decode(encoding)


def tidy(text: str) -> str:
    """The text with one kind of line end and with its accents composed."""
    if "\r" in text:  # a file converted twice ends its lines with CR CR LF
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def read_plain(data: bytes) -> Document:
    return Document(decode(data))
