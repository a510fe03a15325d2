"""HTML, and Markdown by way of it."""

import re
from dataclasses import replace

from lxml import etree

from quillprint.core.corpus.formats.document import Document, Piece, assemble, tidy
from quillprint.core.corpus.formats.markup import Dialect, Element, pieces_of, text_of
from quillprint.core.corpus.formats.plain import decode
from quillprint.core.errors import Refusal

# Tags, classes, ARIA roles and EPUB types.
_REASONS = {
    **dict.fromkeys(["nav", "navigation"], "navigation"),
    **dict.fromkeys(["doc-toc", "toc", "loi", "landmarks"], "contents"),
    **dict.fromkeys(["figcaption", "caption"], "illustration"),
    **dict.fromkeys(["pagenum", "pageno", "pagebreak", "doc-pagebreak"], "page numbers"),
    **dict.fromkeys(["noteref", "doc-noteref", "fnanchor", "backlink"], "note marks"),
    **dict.fromkeys(["transnote", "tnote"], "transcriber's note"),
}
_EPUB_PAGES = {"titlepage", "halftitlepage", "imprint", "colophon", "copyright-page"}
_FRONT_MATTER = re.compile(r"\s*--- *\n((?:[\w-]+:.*\n(?:[ -] .*\n)*)+)(?:---|\.\.\.) *\n")
_FIELD = re.compile(r"""(?m)^(title|author|translator): *["']?(.+?)["']? *$""")


def _reason(element: Element) -> str | None:
    if element.tag in ("body", "html", "caption"):
        return None
    if not element.attrib:
        return _REASONS.get(element.tag)
    types = element.get("epub:type", "").split()
    labels = [element.tag, *types, element.get("role"), *element.get("class", "").split()]
    if _EPUB_PAGES.intersection(types):
        return "title page"
    return next((_REASONS[label] for label in labels if label in _REASONS), None)


_HTML = Dialect(
    paragraphs=frozenset(
        """address article aside blockquote body caption center dd div dl dt figcaption figure
        footer h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section table
        tr ul""".split()  # noqa: SIM905
    ),
    marks={"br": "\n", "td": " ", "th": " "},
    unseen={"title", "script", "style", "noscript", "template", "svg", "select", "button", "rt"},
    reason=_reason,
    verbatim={"pre"},
)


def read_html(data: bytes) -> Document:
    return _document(decode(data))


def _document(html: str) -> Document:
    root = _parse(html)
    return replace(assemble(pieces_of(root, _HTML)), title=text_of(root.find("head/title")))


def xhtml_pieces(data: bytes) -> list[Piece]:
    """The HTML parser forgives what EPUBs get wrong, but reads `<title/>` as never closed."""
    html = re.sub(r"<(title|script|style|a|span|div)\b([^<>]*)/>", r"<\1\2></\1>", decode(data))
    return list(pieces_of(_parse(html), _HTML))


def message_text(html: str) -> str:
    """An HTML message as a plain one would be written, with `>` before what it quotes."""
    quoting = replace(
        _HTML, reason=lambda element: "quote" if element.tag == "blockquote" else None
    )
    document = assemble(pieces_of(_parse(html), quoting))
    marked = [replace(t, text=re.sub(r"(?m)^(?=.)", "> ", t.text)) for t in document.trims]
    return replace(document, trims=tuple(marked)).restored({"quote"})


def read_markdown(data: bytes) -> Document:
    from markdown_it import MarkdownIt

    text = tidy(decode(data))
    front = _FRONT_MATTER.match(text)
    fields = dict(_FIELD.findall(front[1])) if front else {}
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    return replace(_document(markdown.render(text[front.end() if front else 0 :])), **fields)


def _parse(html: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root = etree.fromstring(html.encode(errors="replace") + b"<p>", parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise Refusal("its tags are nested more than 2,000 deep")
    return root
