"""Tables of texts."""

import csv
import io
from dataclasses import dataclass

from quillprint.core.corpus.formats.document import Document
from quillprint.core.corpus.formats.plain import decode

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")


@dataclass(frozen=True)
class Columns:
    """The user's choice of columns, by heading. Those left out are told from the headings."""

    text: str | None = None
    author: str | None = None
    work: str | None = None


def read_texts(name: str, data: bytes, column: str | None = None) -> tuple[list[str], list[str]]:
    """The ids and texts of a batch."""
    rows = list(csv.DictReader(io.StringIO(decode(data), newline="")))
    return [r.get("id", str(i)) for i, r in enumerate(rows, 1)], [r["text"] for r in rows]


def read_table(name: str, data: bytes, columns: Columns) -> list[Document]:
    rows: dict[str, list[str]] = {}
    for row in csv.DictReader(io.StringIO(decode(data), newline="")):
        rows.setdefault(row["author"], []).append(row["text"])
    return [Document("\n\n".join(texts), author, author) for author, texts in rows.items()]
