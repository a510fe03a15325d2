"""The one click that downloads the classics."""

import streamlit as st

from quillprint.core.corpus.library.shelves import CLASSICS
from quillprint.core.corpus.mirror.classics import classic_books, fetch_classics
from quillprint.core.corpus.mirror.downloads import Fetched, lacking
from quillprint.dashboard.kit import hosting, jobs, page, shelves, text

_JOB = "library.classics"


def offer_classics(mirror: str = "") -> None:
    """Offer the download and follow it. Draws nothing if the shelf is whole or read-only."""
    if hosting.is_read_only():
        return
    with page.plain_errors():
        books = classic_books()
        wanted = len(lacking(CLASSICS, books))
        if wanted and not jobs.is_running(_JOB):
            with st.container(horizontal=True, vertical_alignment="center"):
                resuming = wanted < len(books)
                if st.button(f"Download the {f'remaining {wanted} ' * resuming}classics"):
                    jobs.start(_JOB, fetch_classics, [mirror])
                text.note(
                    f"{len(books)} books by Austen, Dickens, Tolstoy and seven more, from a "
                    "Project Gutenberg mirror. It takes a few minutes; you can carry on meanwhile."
                )
        if outcome := jobs.watch(_JOB):
            _report(outcome.result())


def _report(fetched: Fetched) -> None:
    if fetched.complete:
        shelves.switch_to(CLASSICS)
        st.rerun()
    st.warning(text.label(fetched))
    st.text("\n".join(fetched.failures))
