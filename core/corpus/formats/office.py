"""Word documents. Their author and title fields are passed over: most come from a template."""

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml import etree

from quillprint.core.corpus.formats.archive import checked
from quillprint.core.corpus.formats.document import Document, assemble
from quillprint.core.corpus.formats.markup import Dialect, Element, pieces_of
from quillprint.core.errors import Refusal

_PARAGRAPH, _STYLE, _VALUE = qn("w:p"), f"{qn('w:pPr')}/{qn('w:pStyle')}", qn("w:val")


def _reason(element: Element) -> str | None:
    style = element.find(_STYLE) if element.tag == _PARAGRAPH else None
    name = "" if style is None else style.get(_VALUE, "")
    return "contents" if name.startswith("TOC") else "title page" if name == "Author" else None


# The library's own paragraphs leave out tracked insertions, content controls and tables.
_WORD = Dialect(
    paragraphs={"p"},
    marks={"br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"},
    unseen={"pPr", "rPr", "del", "moveFrom", "instrText", "Fallback", "positionH", "positionV"},
    reason=_reason,
)


def read_docx(data: bytes) -> Document:
    file = checked(data)
    try:
        word = docx.Document(file)
    except (OpcError, KeyError, ValueError, etree.XMLSyntaxError) as error:
        raise Refusal("it is damaged, or not a Word document") from error
    body = etree.fromstring(etree.tostring(word.element.body))  # plain elements, with plain `text`
    for element in body.iter():
        element.tail = None
        element.text = element.text if element.tag == qn("w:t") else None
    return assemble(pieces_of(body, _WORD))
