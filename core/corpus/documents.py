"""One document of any format, as its author's words."""

from dataclasses import replace

from quillprint.core.corpus.formats.document import Document
from quillprint.core.corpus.formats.plain import read_plain, tidy
from quillprint.core.corpus.trimming.edition import trimmed
from quillprint.core.errors import Refusal

DOCUMENT_SUFFIXES = (".txt",)


def read_document(name: str, data: bytes) -> Document:
    """The trimmed text, what was trimmed, and what the file says about itself."""
    try:
        document = read_plain(data)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}.") from refusal
    if not document.text.strip():
        raise Refusal(f"{name}: it is empty.")
    return trimmed(replace(document, text=tidy(document.text)))


def read_text(name: str, data: bytes) -> str:
    """A document's text as the analyses get it."""
    return read_document(name, data).text
