"""Every rule in turn."""

import re
from dataclasses import replace

from quillprint.core.corpus.formats.document import Document, Trim


def trimmed(document: Document) -> Document:
    text = document.text
    start = re.search(r"\*\*\* ?START OF[^*]*\*+\s*", text)
    first = start.end() if start else 0
    end = re.search(r"\n(\*\*\* ?END OF|End of (the )?Project Gutenberg)", text[-40000:], re.I)
    last = max(0, len(text) - 40000) + end.start() if end else len(text)
    title = re.search(r"\nTitle: (.+)", text[:first])
    trims = Trim("licence", text[:first], 0), Trim("licence", text[last:], last - first)
    return replace(
        document,
        text=text[first:last],
        title=title[1] if title else document.title,
        trims=tuple(trim for trim in trims if trim.text),
    )
