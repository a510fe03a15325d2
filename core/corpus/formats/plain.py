"""Plain text, in any usual encoding."""

from quillprint.core.corpus.formats.document import Document, tidy
from quillprint.core.errors import Refusal


def decode(data: bytes) -> str:
    """The characters that the bytes stand for."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise Refusal("it is not text")
    return data.decode(encoding, errors="replace")


def read_plain(data: bytes) -> Document:
    return Document(tidy(decode(data)))
