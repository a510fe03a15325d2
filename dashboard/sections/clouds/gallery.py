"""Every author's cloud, a page at a time, so that only those on view are fitted."""

import math
from dataclasses import asdict

import streamlit as st

from quillprint.core.corpus.shelf import Shelf
from quillprint.core.export import provenance
from quillprint.core.signature.clouds import cloud_files, previews, zipped
from quillprint.core.signature.signatures import signatures, weights_table
from quillprint.dashboard.kit import exports, jobs, text
from quillprint.dashboard.sections.clouds.choices import Choices

_ON_A_PAGE = 12
_SIDE = 760


def show(shelf: Shelf, choices: Choices) -> None:
    recipe, look, avoided = choices.recipe, choices.look, choices.avoided
    pages = math.ceil(len(shelf.authors) / _ON_A_PAGE)
    number = st.pagination(pages, key="gallery", bind="query-params") if pages > 1 else 1
    authors = shelf.authors[(number - 1) * _ON_A_PAGE :][:_ON_A_PAGE]
    found = tuple(jobs.run(signatures, shelf, recipe, authors))
    drawn = jobs.run(previews, found, avoided, look, _SIDE)

    with st.container(key="cloud-gallery"):
        for signature, (description, picture) in zip(found, drawn, strict=True):
            with st.container(horizontal_alignment="center", gap=None):
                st.image(picture, alt=description, output_format="PNG")
                name = signature.author
                st.button(
                    text.label(name), f"open-{name}", type="tertiary", on_click=_open, args=[name]
                )
                if not signature.marks(avoided):
                    text.note("No word stands out.")

    with st.container(horizontal=True, horizontal_alignment="right"):
        exports.csv_download(
            lambda: weights_table(signatures(shelf, recipe)),
            "Word weights",
            provenance(shelf, **asdict(recipe)),
            "All weights as CSV",
        )
        exports.download(
            "Every author in a zip",
            lambda: zipped(cloud_files(shelf, recipe, look, avoided=avoided, svg=True)),
            f"{shelf.name} clouds.zip",
            "application/zip",
        )


def _open(author: str) -> None:
    st.session_state.update(author=author, clouds="Close up")
