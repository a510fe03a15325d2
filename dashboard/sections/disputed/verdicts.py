"""Who wrote each text, by three methods, and whether it is by a given author at all."""

from collections import Counter

import pandas as pd
import streamlit as st

from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.export import provenance
from quillprint.core.stylometry.questions import opening
from quillprint.core.stylometry.verdicts import Verdict, verdicts
from quillprint.core.stylometry.verification import SURE, verify
from quillprint.dashboard.charts.disputed import verdict_grid, verification_bars
from quillprint.dashboard.kit import exports, jobs, text
from quillprint.dashboard.sections.asked_texts import choose_author, choose_text
from quillprint.dashboard.sections.readable_chart import readable_chart

_PERCENT = st.column_config.NumberColumn(format="percent")
_ANSWERS = {
    "yes": "Yes: {title} reads as the work of {author}.",
    "no": "No: {title} does not read as the work of {author}.",
    "can't tell": "It can't be told whether {title} is by {author}.",
}


def show_verdicts(shelf: Shelf, texts: tuple[Work, ...]) -> None:
    results = jobs.run(verdicts, shelf, texts)
    text.say(_headline(results))
    if len(results) > 1 and (copies := [result.title for result in results if result.original]):
        st.warning(text.label(f"Already on the shelf, so no fair test: {', '.join(copies)}."))
    text.note(
        "The main model weighs every word and phrase. Delta and the discriminant are classic "
        "methods that count only the commonest words. The overall verdict is the majority's."
    )
    source = provenance(shelf, *texts)
    alt = "Each method's verdict on each text."
    readable_chart(
        verdict_grid(results), "Verdicts", source, alt, lambda row: [opening(texts[row])]
    )
    rows = [result.as_row() for result in results]
    exports.csv_download(lambda: pd.DataFrame(rows), "Verdicts", source)
    text.section(
        "A closer look",
        "The lowest Delta is the nearest author. The discriminant's shares are surer than they "
        "have any right to be. All three suppose that the writer is on the shelf.",
    )
    chosen = choose_text(texts)
    result = results[texts.index(chosen)]
    text.note(f"{result.summary} {result.model.track_record}")
    scores = result.scores.sort_values("model", ascending=False).reset_index(names="author")
    figures, reading = st.columns(2)
    with figures:
        formats = {"model": _PERCENT, "discriminant": _PERCENT}
        source = provenance(shelf, chosen, text=chosen.title)
        exports.table(scores.round({"delta": 3}), "Scores", source, column_config=formats)
    with reading:
        text.passages([opening(chosen)])


def show_verification(shelf: Shelf, texts: tuple[Work, ...]) -> None:
    left, right = st.columns(2)
    with left:
        chosen = choose_text(texts)
    result = jobs.run(verify, shelf, chosen)
    authors = result.by_author()
    with right:
        author = choose_author("Is it by", authors["author"].tolist(), key="suspect")
    text.say(_ANSWERS[result.answer(author)].format(title=chosen.title, author=author))
    text.figures(
        (text.percent(result.probability(author)), f"that it is by {author}"),
        (text.percent(result.outsider), "that it is by nobody on this shelf"),
    )
    text.note(
        "These begin from an even bet that the writer is on the shelf at all. Each bar is about "
        f"1,000 words, and a yes takes a mean of {SURE:.0%}. Click a bar to read there."
    )
    source = provenance(shelf, chosen, text=chosen.title, author=author)
    figure = verification_bars(result.along(author), author)
    alt = f"The probability of {author} along the text."
    readable_chart(figure, "Verification", source, alt, lambda stretch: [result.passage(stretch)])
    exports.table(authors, "Every author", source, column_config={"probability": _PERCENT})


def _headline(results: list[Verdict]) -> str:
    if len(results) == 1:
        return results[0].summary
    tally = Counter(result.verdict or "nobody" for result in results).most_common()
    given = ", ".join(f"{count} to {author}" for author, count in tally)
    agreed = sum(result.unanimous for result in results)
    return (
        f"Of these {len(results)} texts, the overall verdict gives {given}. "
        f"The three methods all agree on {agreed}."
    )
