"""Measures how each language is usually written, and writes the files of `core/background/`.

    python -m benchmarks.background DATA

Run `benchmarks.prior` after it. No text that a scored task asks about is read, and nothing by the
strangers, who are the scored outsiders.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.decomposition import TruncatedSVD

from benchmarks.tasks import Task, excerpts, strangers
from quillprint.core.arrays import changes, owners_at
from quillprint.core.attribution.masked import MASKS, MaskedTexts
from quillprint.core.attribution.sample import whole_sample
from quillprint.core.background import FOLDER, Background, load_background
from quillprint.core.corpus.builtin import sample_corpora
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.corpus.shelf_tokens import shelf_tokens
from quillprint.core.corpus.sources import open_shelf
from quillprint.core.text.tokeniser import tokenise

SOURCES = {
    "en": ["classics-train", "others"],
    "de": ["german"],
    "es": ["spanish", "pan18/09-sp/known.csv"],
    "fr": ["pan18/03-fr/known.csv"],
    "it": ["pan18/05-it/known.csv"],
    "pl": ["pan18/07-pl/known.csv"],
}
"""Shelves of many authors."""
GENRES = {
    "en": [
        *("pan18/01-en/known.csv", "pan14/en_essays/known.csv", "plays", sample_corpora() / "sotu"),
        *(f"swiftkey/en_US.{kind}.sample.txt" for kind in ("blogs", "news", "twitter")),
    ],
    "es": [*SOURCES["es"], "pan14/sp_articles/known.csv"],
    "fr": [sample_corpora() / "problemI"],
}
"""Other kinds of writing. What marks a whole kind must not pass for one writer's manner."""
TOKENS, AXES, GENRE_AXES = 2000, 6, 10  # more gained under half a point of AUC in development
_FEWEST_AUTHORS = 8
_AUTHOR_WORDS, _PASSAGE_TOKENS, _GENRE_PASSAGES = 150_000, 1200, 120


@cache
def read_passages(data: Path, language: str) -> tuple[MaskedTexts, np.ndarray]:
    """Passages by the language's `SOURCES`, with names masked, and who wrote each."""
    works = [work for source in SOURCES[language] for work in open_shelf(data / source).works]
    scored = strangers(data)
    shelf = Shelf(language, tuple(work for work in works if work.author not in scored))
    sample = whole_sample(shelf_tokens(shelf))
    sample = sample[sample.thinned(_AUTHOR_WORDS)]
    firsts = np.flatnonzero(changes(sample.works))
    texts = sample.masked(False, np.hstack([firsts, len(sample)]))
    passages = texts.chunks(_PASSAGE_TOKENS)
    labels = sample.labels[firsts][owners_at(texts.bounds, passages.bounds[:-1])]
    return passages, np.array(sample.authors)[labels]


def fit_background(passages: MaskedTexts, authors: np.ndarray) -> Background:
    tokens = [token for token in passages.commonest() if token not in MASKS][:TOKENS]
    background = Background({t: place for place, t in enumerate(tokens)}, *np.zeros((3, 0)))
    counts, rates = _counts_and_rates(background, passages)

    def within_authors(table: pd.DataFrame) -> pd.DataFrame:
        return table - table.groupby(authors).transform("mean")

    mean = rates.groupby(authors).mean().mean().to_numpy()
    variance = within_authors(rates).var(ddof=0) + mean / 4000  # smoothed towards Poisson's
    background = replace(background, mean=mean, deviation=np.sqrt(variance.to_numpy()))
    residuals = within_authors(pd.DataFrame(background.z_scores(counts)))
    axes = TruncatedSVD(AXES, random_state=0).fit(residuals).components_
    return replace(background, nuisance=axes)


def background_without(data: Path, task: Task) -> Background:
    """The task's background, with a mean that leaves out its writers, as it would a user's.

    Writers who share in a mean seem further apart than they are. If too few others are left, only
    the outsiders are left out.
    """
    background = load_background(language := task.shelf.language)
    if language not in SOURCES or "writer" not in task.questions:
        return background
    passages, authors = read_passages(data, language)
    rates = _counts_and_rates(background, passages)[1].groupby(authors).mean()
    others = rates.drop([*task.shelf.authors, *task.questions.writer], errors="ignore")
    if len(others) < _FEWEST_AUTHORS:
        others = rates.drop(list({*task.questions.writer} - {*task.shelf.authors}), errors="ignore")
    return replace(background, mean=others.mean().to_numpy(np.float32))


def _counts_and_rates(
    background: Background, passages: MaskedTexts
) -> tuple[np.ndarray, pd.DataFrame]:
    counts = background.count(passages.vocabulary, passages.ids, passages.bounds)
    return counts, pd.DataFrame(counts[:, :-1] / passages.lengths[:, None])


def with_genres(background: Background, genres: Sequence[Shelf]) -> Background:
    """The background, with the main directions of other genres' passages as a nuisance too."""
    wholes = (Work("", "", "\n\n".join(work.text for work in shelf.works)) for shelf in genres)
    tokens = tokenise([text for work in wholes for text in excerpts(work, 1000, _GENRE_PASSAGES)])
    vectors = background.transform(background.count(tokens.vocabulary, tokens.ids, tokens.bounds))
    axes = TruncatedSVD(GENRE_AXES, random_state=0).fit(vectors).components_
    return replace(background, nuisance=np.vstack([background.nuisance, axes]))


def write_background(background: Background, path: Path) -> None:
    """A line for each token: its mean and deviation in millionths, then its axes in thousandths."""
    columns = [1e6 * background.mean, 1e6 * background.deviation, *(1e3 * background.nuisance)]
    rows = zip(background.columns, np.rint(columns).T.astype(int).tolist(), strict=True)
    lines = (json.dumps(dict([row]), ensure_ascii=False, separators=",:")[1:-1] for row in rows)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for language in SOURCES:
        passages, authors = read_passages(data, language)
        background = fit_background(passages, authors)
        if genres := [open_shelf(data / source) for source in GENRES.get(language, ())]:
            background = with_genres(background, genres)
        write_background(background, FOLDER / f"{language}.json")
        print(language, len(set(authors)), "authors")


if __name__ == "__main__":
    main()
