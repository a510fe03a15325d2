"""Texts that a visitor brings. They stay in the session, and are never stored."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import streamlit as st

from quillprint.core.corpus.documents import DOCUMENT_SUFFIXES
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.stylometry.questions import asked_text, disputed_works, set_aside
from quillprint.dashboard.kit import page, text

_READ = "asked_texts.read"


def own_texts() -> tuple[Work, ...]:
    """Draw a box to paste into and a place for documents, and return what they hold."""
    pasting, uploading = st.columns(2)
    pasted = pasting.text_area("Paste a text", key="asked_texts.pasted", height=110)
    files = uploading.file_uploader(
        "Or upload documents", DOCUMENT_SUFFIXES, True, key="asked_texts.files"
    )
    before = st.session_state.get(_READ, {})
    read = st.session_state[_READ] = {}
    for file in files:
        with page.plain_errors():
            read[file.file_id] = before.get(file.file_id) or asked_text(file.name, file.getvalue())
    if pasted.strip():
        with page.plain_errors():
            read["pasted"] = asked_text("Pasted text.txt", pasted.encode(errors="replace"))
    return tuple(read.values())


def texts_in_question(shelf: Shelf) -> tuple[Shelf, tuple[Work, ...]]:
    """Draw the ways to put a text in question. Returns the shelf to learn from, and the texts: the
    visitor's if there are any, or else the shelf's disputed works."""
    disputed = disputed_works(shelf)
    with st.expander("Ask about a text of your own", expanded=not disputed, type="compact"):
        own = own_texts()
        text.note("A likeness of style is a reason to look closer, never grounds to accuse anyone.")
        known = dict(zip(_distinct(shelf.undisputed, authors=True), shelf.undisputed, strict=True))
        names = st.multiselect(
            "Or try the methods on a known work, which they will then not learn from",
            known,
            key="aside",
            bind="query-params",
        )
    aside = tuple(known[name] for name in names)
    return set_aside(shelf, aside) if aside else shelf, (*own, *aside) or disputed


def choose_text(texts: Sequence[Work]) -> Work:
    named = dict(zip(_distinct(texts), texts, strict=True))
    return named[st.selectbox("Text", named, **kept_as("text"))]


def kept_as(key: str) -> dict[str, Any]:
    """A widget's key, which is in the URL unless it could put a visitor's file name there."""
    own = len(st.session_state.get(_READ, {}))
    return {"key": f"{key}.among_{own}"} if own else {"key": key, "bind": "query-params"}


def choose_author(label: str, ranked: list[str], key: str) -> str:
    """An author. Until the visitor picks one it is the first, even as a new text reorders them."""
    picked = st.selectbox(label, ranked, None, key=key, bind="query-params", placeholder=ranked[0])
    return picked or ranked[0]


def _distinct(works: Sequence[Work], authors: bool = False) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for work in works:
        name = text.work_name(work.author, work.title) if authors else work.title
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"
