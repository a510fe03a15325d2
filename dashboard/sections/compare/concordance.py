"""Any word or phrase: who uses it, how often, and in what sentences."""

import streamlit as st

from quillprint.core.corpus.shelf import Shelf
from quillprint.core.export import provenance
from quillprint.core.stylometry.concordance import MAX_PHRASE_CHARACTERS, Concordance, concordance
from quillprint.core.stylometry.contrast import contrast
from quillprint.dashboard.charts.contrast import rate_bars
from quillprint.dashboard.kit import exports, jobs, text
from quillprint.dashboard.sections.readable_chart import readable_chart

_AUTHORS_SHOWN = 30
_LINES_SHOWN = 200
_LINES_SAVED = 20_000


def show(shelf: Shelf) -> None:
    typed = st.text_input(
        "A word or a phrase",
        max_chars=MAX_PHRASE_CHARACTERS,
        key="find",
        bind="query-params",
        placeholder="Type one, then press Enter",
        icon=":material/search:",
        width=420,
    )
    phrase = typed.strip() or _example(shelf)
    found = jobs.run(concordance, shelf, phrase)
    if not len(found):
        text.say(f"Nobody on this shelf writes “{phrase}”.")
        return
    authors, works = found.by_author(), found.by_work()
    keenest = authors.loc[authors["rate"].idxmax()]
    text.say(
        f"“{phrase}” is in {(works['uses'] > 0).sum():,} of the {len(works):,} works. "
        f"{keenest['author']} uses it most: {keenest['rate']:.3g} times in 1,000 words."
    )
    only_some = f" These {_AUTHORS_SHOWN} use it most; the CSV has everyone."
    text.note(
        "Bars are authors and dots are works. Click either to read only those uses."
        + only_some * (len(authors) > _AUTHORS_SHOWN)
    )
    source = provenance(shelf, phrase=phrase)
    alt = f"The rate of “{phrase}” by author and by work."
    shown = authors.nlargest(_AUTHORS_SHOWN, "rate")
    figure = rate_bars(shown, works[works["author"].isin(shown["author"])])
    clicked = readable_chart(figure, "Rates", source, alt, lambda *by: found.within(*by).passages())
    with st.container(horizontal=True, horizontal_alignment="right"):
        exports.csv_download(lambda: authors, "Rates by author", source, "By author")
        exports.csv_download(lambda: works, "Rates by work", source, "By work")
    author, title = clicked or (None, None)
    _uses(found.within(author, title), title or author or "the whole shelf", source)


def _example(shelf: Shelf) -> str:
    """A word worth looking at, until the visitor types one."""
    result = jobs.run(contrast, shelf, shelf.authors[0], None)
    return [*result.zeta(1)["word"], *result.words["word"].head(1), "."][0]


def _uses(found: Concordance, where: str, source: exports.Source) -> None:
    text.section(f"In {where}", f"Uses in all: {len(found):,}. These are taken evenly from them.")
    text.passages(found.passages(6))
    source = exports.with_settings(source, within=where)
    with st.expander("Line by line", type="compact"):
        lines = found.lines(_LINES_SHOWN)
        before = st.column_config.TextColumn(alignment="right", width="large")
        exports.table(lines, "Concordance", source, column_config={"before": before})
        if len(found) > _LINES_SHOWN:
            words = f"{min(len(found), _LINES_SAVED):,} lines"
            exports.csv_download(lambda: found.lines(_LINES_SAVED), "All lines", source, words)
