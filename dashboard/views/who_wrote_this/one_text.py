"""The box to type in, and the answer that follows each keystroke."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from quillprint.core.attribution.attributor import Attributor, learn, learn_preliminary
from quillprint.core.attribution.batch import probability_table
from quillprint.core.attribution.config import Config
from quillprint.core.attribution.evaluation import examples
from quillprint.core.attribution.nearest import passage_index
from quillprint.core.corpus.shelf import Shelf
from quillprint.dashboard.components import colours, exports, jobs, page, shown, text
from quillprint.dashboard.components.live_text import live_text, set_text, show_preview
from quillprint.dashboard.views.accuracy.evaluation import model_provenance
from quillprint.dashboard.views.who_wrote_this.answer import show_cautions, verdict_html
from quillprint.dashboard.views.who_wrote_this.evidence import show_evidence
from quillprint.dashboard.views.who_wrote_this.examples import BOX, Examples, is_mostly, outcome


def one_text(shelf: Shelf, keep_names: bool, model: str, config: Config) -> None:
    """The tab "One text"."""
    with st.container(key="home-fitting"):  # always there, so that the box keeps its place
        preliminary = jobs.run(learn_preliminary, shelf, keep_names, model, config=config)
        learning = jobs.share(learn, shelf, keep_names, model, config=config)
        attributor = preliminary or learning.result()
    body, foot = st.container(), st.container()
    with foot:
        attributor = learning.result() if (learned := learning.is_ready()) else attributor
        offer = Examples([], attributor)
        if learned:
            drawing = jobs.share(examples, shelf, keep_names, model, config=config)
            if drawing.is_ready():
                with page.plain_errors():
                    offer = Examples(*drawing.result())
            else:
                text.note("Examples to try are on their way. You can type your own text already.")
    offer.open_with_one()
    with body:
        source = model_provenance(shelf, attributor.settings)
        _box_and_answer(shelf, attributor, offer, source, learned)


@page.fragment
def _box_and_answer(
    shelf: Shelf, attributor: Attributor, offer: Examples, source: exports.Source, learned: bool
) -> None:
    """Each part is sent as soon as it is drawn, so the probabilities come first."""
    asking, answering = st.columns([3, 2], gap="large")
    with asking:
        typed = _ask(offer)
        remark = st.container(gap="xsmall")
        if not learned:
            text.note("The shelf is still being read. Until then, answers come from a sample.")
        show_cautions(shelf, attributor)
    offered, theme = offer.offered(), colours.theme()

    def model_for(words: str) -> Attributor:
        return offer.attributor if offered and is_mostly(words, offered) else attributor

    def preview(words: str) -> str:
        return verdict_html(model_for(words).attribute(words)[0], theme)

    if example := offered if offered and is_mostly(typed, offered) else None:
        source = exports.with_settings(source, held_out=example.title)
    with answering, st.container(horizontal_alignment="right", gap=None):
        (result,) = model_for(typed).attribute(typed)
        finding = f"{result.headline}. {result.explanation}"
        shown.record("The verdict", finding=finding, table=result.to_frame)
        show_preview(BOX, verdict_html(result, theme), preview)
        exports.csv_download(
            lambda: probability_table(["text"], [result], verdicts=True), "Probabilities", source
        )
    if example:
        with remark:
            text.note(outcome(example, result))
    if result.words:
        why, like = st.columns([3, 2], gap="large")
        with why:
            show_evidence(shelf, model_for(typed), typed, result)
        with like:
            _show_nearest(shelf, typed, None if example else remark)


def _ask(offer: Examples) -> str:
    box = st.container()  # filled after the buttons, so that a refused text can be cleared
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Write my own", on_click=set_text, args=(BOX, ""), type="primary")
        offer.draw_buttons()
    with box:
        hint = "Type or paste here. Your own writing will do: it is never stored."
        return live_text("The text to judge", BOX, placeholder=hint, lines=9, previewed=True)


def _show_nearest(shelf: Shelf, typed: str, remark: DeltaGenerator | None) -> None:
    text.section("Passages most like it", "By the rarer words that they share with it.")
    indexing = jobs.share(passage_index, shelf)
    if not indexing.is_ready():
        return
    found = indexing.result().nearest(typed)
    text.passages(found.similar)
    if remark is not None and (original := found.original):
        where = f"“{original.title}”, by {original.author}"
        remark.info(text.label(f"This text is on the shelf, in {where}, so it is no fair test."))
