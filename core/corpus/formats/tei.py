"""TEI XML. Only the body is the work: the header, front and back describe or surround it."""

import re
from dataclasses import replace

from quillprint.core.corpus.formats.document import Document, assemble
from quillprint.core.corpus.formats.markup import (
    Dialect,
    Element,
    name_of,
    parse_xml,
    pieces_of,
    text_of,
)
from quillprint.core.corpus.formats.web import read_html
from quillprint.core.errors import Refusal

_REASONS = {
    "front": "front matter",
    "back": "back matter",
    "note": "notes",
    "fw": "running heads",
    "figure": "illustration",
    "speaker": "speakers' names",
    "castList": "speakers' names",
    "del": "other readings",
    "rdg": "other readings",
}
_UNCHOSEN = {"sic", "orig", "abbr"}


def _reason(element: Element) -> str | None:
    name = name_of(element)
    if name in _UNCHOSEN and name_of(element.getparent()) == "choice":
        return "other readings"
    return _REASONS.get(name)


_TEI = Dialect(
    paragraphs=frozenset(
        """ab closer dateline div div1 div2 div3 epigraph front back head item lg opener p row
        salute signed sp trailer""".split()  # noqa: SIM905
    ),
    marks={"l": "\n", "lb": "\n", "cell": " ", "gap": " ", "stage": " "},
    unseen={"teiHeader", "facsimile", "sourceDoc", "standOff"},
    reason=_reason,
)


def read_tei(data: bytes) -> Document:
    root = parse_xml(data)
    if name_of(root) == "html":
        return read_html(data)
    if name_of(root) not in ("TEI", "TEI.2", "teiCorpus"):
        raise Refusal("it is XML, but not TEI")
    _join_broken_words(root)
    statement = ".//{*}titleStmt/{*}"
    author = text_of(root.find(f"{statement}author"))
    return replace(
        assemble(pieces_of(root, _TEI)),
        title=text_of(root.find(f"{statement}title")),
        author=author and re.sub(r"\s*\([^()]*\d[^()]*\)", "", author).replace(" ,", ","),
        year=_year(root),
        translator=text_of(root.find(f"{statement}editor[@role='translator']")),
    )


def _join_broken_words(root: Element) -> None:
    """`break="no"` marks a line or page that ends inside a word."""
    for mark in root.findall(".//*[@break='no']"):
        before, parent = mark.getprevious(), mark.getparent()
        if before is None:
            parent.text = (parent.text or "").rstrip().rstrip("-¬")
        else:
            before.tail = (before.tail or "").rstrip().rstrip("-¬")
        mark.tag, mark.tail = "joined", (mark.tail or "").lstrip()


def _year(root: Element) -> int | None:
    """The earliest date of the source or of its writing, which are not the encoding's own."""
    dates = root.findall(".//{*}sourceDesc//{*}date") + root.findall(".//{*}creation//{*}date")
    found = (re.search(r"\b\d{4}\b", date.get("when") or text_of(date) or "") for date in dates)
    return min((int(year[0]) for year in found if year), default=None)
