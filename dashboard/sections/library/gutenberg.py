"""Searching Project Gutenberg's catalogue, and downloading the books that are ticked."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from quillprint.core.corpus.library.shelves import vacant_name
from quillprint.core.corpus.mirror.catalogue import Book, open_catalogue
from quillprint.core.corpus.mirror.client import mirror_addresses
from quillprint.core.corpus.mirror.downloads import Fetched, download_books
from quillprint.core.errors import Refusal
from quillprint.core.progress import Progress
from quillprint.dashboard.kit import hosting, jobs, page, text
from quillprint.dashboard.sections.library.classics import follow_classics, offer_classics
from quillprint.dashboard.sections.library.news import announce
from quillprint.dashboard.sections.library.upload import choose_shelf

_JOB = "library.gutenberg"
_QUERY = "library.query"
_MOST = 500
_LANGUAGES = {
    "en": "English",
    "fr": "French",
    "de": "German",
    "fi": "Finnish",
    "nl": "Dutch",
    "it": "Italian",
    "es": "Spanish",
    "pt": "Portuguese",
    "": "Any",
}


def offer_gutenberg(current: str) -> None:
    text.note("Over 70,000 free books. Nothing is asked of a mirror until you search or download.")
    with (
        st.form("library.search", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        author = st.text_input("Author", placeholder="Conrad")
        title = st.text_input("Title")
        language = st.selectbox(
            "Language",
            _LANGUAGES,
            format_func=lambda code: _LANGUAGES.get(code, code),
            accept_new_options=True,
            help="For another, type its code, such as sv.",
            width=160,
        )
        if st.form_submit_button("Search"):
            st.session_state[_QUERY] = author, title, language
    results, mirror = st.container(), _chosen_mirror()
    with results, page.plain_errors():
        if query := st.session_state.get(_QUERY):
            _offer(_found(mirror, query), current, mirror, repr(query))
    with results, page.plain_errors():
        if outcome := jobs.watch(_JOB):
            _report(outcome.result())
    offer_classics(mirror)
    follow_classics()


def _chosen_mirror() -> str:
    if hosting.is_hosted():
        return ""
    with st.expander("Settings", type="compact"):
        return st.text_input("Mirror", placeholder=" ".join(mirror_addresses()), width=560)


def _found(mirror: str, query: tuple[str, str, str]) -> list[Book]:
    try:
        return jobs.run(_search, mirror, *query)
    except Refusal:
        del st.session_state[_QUERY]  # or every click would ask the mirror again
        raise


def _search(mirror: str, author: str, title: str, language: str, progress: Progress) -> list[Book]:
    return open_catalogue([mirror], progress).search(author, title, language)


def _offer(books: Sequence[Book], current: str, mirror: str, query: str) -> None:
    if not books:
        text.say("No book matches. Try the surname alone, or any language.")
        return
    cut = f" These are the first {_MOST}." * (len(books) > _MOST)
    text.note(f"Found {len(books):,}.{cut} Tick those that you want.")
    rows = [
        (book.author, book.title, book.translator or "", " ".join(book.languages), book.number)
        for book in books[:_MOST]
    ]
    table = pd.DataFrame(rows, columns=["Author", "Title", "Translator", "Language", "No."])
    shown = st.dataframe(
        table, hide_index=True, on_select="rerun", key=f"found.{mirror}{query}", alt="Books found"
    )
    if ticked := [books[row] for row in shown["selection"]["rows"]]:
        name, is_new = choose_shelf(current, "Gutenberg", _JOB)
        author = st.text_input("File them under", placeholder="The catalogue's names", width=320)
        if st.button(f"Download {len(ticked)}", type="primary", disabled=jobs.is_running(_JOB)):
            name = vacant_name(name) if is_new else name
            jobs.start(_JOB, download_books, name, ticked, [mirror], " ".join(author.split()))


def _report(fetched: Fetched) -> None:
    announce(fetched, shelf=fetched.shelf if fetched.present else None, problems=fetched.failures)
