"""Many texts at once: a table or some documents in, and their probabilities out."""

from functools import partial

import streamlit as st

from quillprint.core.attribution.attributor import Attributor, learn
from quillprint.core.attribution.batch import Batch, probability_table
from quillprint.core.attribution.results import Attribution
from quillprint.core.corpus.documents import ARCHIVE_SUFFIXES, DOCUMENT_SUFFIXES
from quillprint.core.corpus.shelf import Shelf
from quillprint.core.corpus.tables import TABLE_SUFFIXES, UnclearColumns
from quillprint.core.errors import Refusal
from quillprint.core.export import provenance, to_csv
from quillprint.core.progress import Progress
from quillprint.dashboard.kit import exports, jobs, text
from quillprint.dashboard.sections.home.answer import show_cautions, show_verdict
from quillprint.dashboard.sections.home.evidence import show_evidence

_JOB = "home.batch"
_COLUMN = "home.column"


def many_texts(shelf: Shelf, keep_names: bool, model: str) -> None:
    files = st.file_uploader(
        "Documents, a zip of them, or a table with a text in each row. They are not stored.",
        [*DOCUMENT_SUFFIXES, *TABLE_SUFFIXES, *ARCHIVE_SUFFIXES],
        accept_multiple_files=True,
        on_change=lambda: st.session_state.pop(_COLUMN, None),
    )
    if not files:
        st.session_state.pop(_JOB, None)
        text.say(
            "Drop in a class's essays, a bundle of letters or a novel's chapters. Each gets the "
            "author on this shelf whom it is most like, with the words that decided it."
        )
        return
    attributor = jobs.run(learn, shelf, keep_names, model)
    source = provenance(shelf, model=model, keep_names=keep_names)
    column = st.session_state.get(_COLUMN)
    asked = [file.file_id for file in files], column, source
    if st.session_state.get(_JOB, (None,))[0] != asked:  # never shared: the texts are private
        uploads = [(file.name, file.getvalue()) for file in files]
        st.session_state[_JOB] = asked, jobs.Job(partial(_judge, attributor, uploads, column))
    batch, results = st.session_state[_JOB][1].result()
    _show_refusals(batch.skipped)
    if results:
        show_cautions(shelf, attributor)
        row = _show_table(batch, results, source)
        why, verdict = st.columns([3, 2], gap="large")
        with verdict:
            text.section(f"Text “{batch.ids[row]}”")
            show_verdict(results[row])
        with why:
            show_evidence(shelf, attributor, batch.texts[row], results[row])


def _judge(
    attributor: Attributor, files: list[tuple[str, bytes]], column: str | None, progress: Progress
) -> tuple[Batch, list[Attribution]]:
    batch = Batch(column)
    for done, file in enumerate(files):
        progress("Reading", done / len(files))
        try:
            batch.add(*file)
        except Refusal as refusal:
            batch.skipped.append(refusal)
    return batch, attributor.attribute(batch.texts, progress)


def _show_refusals(refusals: list[Refusal]) -> None:
    for refusal in refusals:
        st.warning(text.label(refusal))
    headings = [h for r in refusals if isinstance(r, UnclearColumns) for h in r.headings]
    if headings:
        st.selectbox(
            "Which column holds the texts?",
            dict.fromkeys(headings),
            index=None,
            key="home.chosen_column",
            on_change=lambda: st.session_state.update(
                {_COLUMN: st.session_state["home.chosen_column"]}
            ),
        )


def _show_table(batch: Batch, results: list[Attribution], source: exports.Source) -> int:
    """List the verdicts with their downloads, and return the row to look into."""
    import pandas as pd  # slow to import, and typing needs none of it

    rows = pd.DataFrame(
        {
            "id": batch.ids,
            "verdict": [result.headline for result in results],
            "probability": [result.probabilities[result.leader] for result in results],
            "words": [result.words for result in results],
            "opening": [" ".join(words[:100].split()) for words in batch.texts],
        }
    )
    text.section(
        "Verdicts",
        "Click a row to see its evidence below. A likeness is never grounds to accuse anyone.",
    )
    bars = st.column_config.ProgressColumn(format="percent", step=0.001, min_value=0, max_value=1)
    row = exports.table(rows, "Verdicts", source, pick=True, column_config={"probability": bars})
    table = partial(probability_table, batch.ids, results)
    with st.container(horizontal=True):
        exports.csv_download(
            lambda: table(verdicts=True), "Probabilities", source, "Every author's probability"
        )
        # Kaggle allows no further column, so here the file's name carries the provenance.
        name = f"{exports.credit(source)}.csv"
        exports.download("The same in Kaggle's form", lambda: to_csv(table()), name, "text/csv")
    return row or 0
