"""Texts that a visitor brings. They stay in the session, and are never stored."""

import streamlit as st

from quillprint.core.corpus.documents import DOCUMENT_SUFFIXES
from quillprint.core.corpus.shelf import Work
from quillprint.core.stylometry.questions import asked_text
from quillprint.dashboard.kit import page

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
