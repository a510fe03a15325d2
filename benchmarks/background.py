"""Measures how each language is usually written, and writes the files of `core/background/`.

    python -m benchmarks.background DATA

Run `benchmarks.prior` after it. Nothing by the strangers, who are the scored outsiders, is read.
A task that is cut from these same books gets `background_without` its writers.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.utils.extmath import randomized_svd

from benchmarks.tasks import Task, excerpts, strangers
from quillprint.core.arrays import changes, owners_at
from quillprint.core.attribution.masked import MASKS, MaskedTexts
from quillprint.core.attribution.sample import whole_sample
from quillprint.core.background import (
    FOLDER,
    OTHER,
    PAIRED,
    PASSAGE_TOKENS,
    Background,
    load_background,
    relative_frequencies,
)
from quillprint.core.corpus.builtin import sample_corpora
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.corpus.shelf_tokens import shelf_tokens
from quillprint.core.corpus.sources import open_shelf
from quillprint.core.text.counts import largest
from quillprint.core.text.tokeniser import tokenise

SOURCES = {
    "en": ["classics-train", "others"],
    "de": ["german"],
    "es": ["spanish", "pan18/09-sp/known.csv", "pan19/*-sp/known.csv"],
    "fr": ["pan18/03-fr/known.csv", "pan19/*-fr/known.csv"],
    "it": ["pan18/05-it/known.csv", "pan19/*-it/known.csv"],
    "pl": ["pan18/07-pl/known.csv"],
}
"""Shelves of many authors. English fan fiction among the novelists did harm in development."""
GENRES = {
    "en": [
        *("pan18/01-en/known.csv", "pan14/en_essays/known.csv", "plays", sample_corpora() / "sotu"),
        *(f"swiftkey/en_US.{kind}.sample.txt" for kind in ("blogs", "news", "twitter")),
    ],
    "es": ["spanish", "pan18/09-sp/known.csv", "pan14/sp_articles/known.csv"],
    "fr": [sample_corpora() / "problemI"],
}
"""Other kinds of writing. What marks a whole kind must not pass for one writer's manner."""
TOKENS, BIGRAMS, AXES = 2000, 2000, 10
"""More tokens, trigrams and character n-grams gained next to nothing in development."""
_FEWEST_AUTHORS, _FEWEST_WORDS = 6, 900_000
_AUTHOR_WORDS, _GENRE_PASSAGES = 150_000, 120


class Counted(NamedTuple):
    """A background that has only its columns, and its `count` of passages."""

    background: Background
    counts: np.ndarray
    authors: np.ndarray
    genres: list[np.ndarray]

    def without(self, writers: Sequence[str]) -> Counted:
        kept = ~np.isin(self.authors, writers)
        return self._replace(counts=self.counts[kept], authors=self.authors[kept])


@cache
def read_works(data: Path, language: str) -> tuple[Work, ...]:
    """Those of the language's `SOURCES`. Each PAN problem numbers its writers from one."""
    paths = [path for source in SOURCES[language] for path in sorted(data.glob(source))]
    scored = strangers(data)
    return tuple(
        replace(work, author=f"{path.parent.name} {work.author}") if path.is_file() else work
        for path in paths
        for work in open_shelf(path).works
        if work.author not in scored
    )


def read_passages(shelf: Shelf) -> tuple[MaskedTexts, np.ndarray]:
    """Passages of a shelf, with names masked, and who wrote each."""
    sample = whole_sample(shelf_tokens(shelf))
    sample = sample[sample.thinned(_AUTHOR_WORDS)]
    firsts = np.flatnonzero(changes(sample.works))
    texts = sample.masked(False, np.hstack([firsts, len(sample)]))
    passages = texts.chunks(PASSAGE_TOKENS)
    labels = sample.labels[firsts][owners_at(texts.bounds, passages.bounds[:-1])]
    return passages, np.array(sample.authors)[labels]


@cache
def count_passages(data: Path, language: str, shelf: Shelf | None = None) -> Counted:
    """The commonest features of the language's sources, or of `shelf`, counted in their passages
    and in other genres'."""
    passages, authors = read_passages(shelf or Shelf(language, read_works(data, language)))
    tokens = [token for token in passages.commonest() if token not in MASKS][:TOKENS]
    bigrams = [*map(" ".join, product([*tokens[:PAIRED], OTHER], repeat=2))]
    texts = passages.vocabulary, passages.ids, passages.bounds
    (uses,) = _unfitted(tokens + bigrams).count(*texts, np.zeros(len(authors), int))
    commonest = largest(uses[len(tokens) : -1], BIGRAMS)
    background = _unfitted(tokens + [bigrams[place] for place in commonest])
    genres = []
    for source in GENRES.get(language, ()):
        whole = Work("", "", "\n\n".join(work.text for work in open_shelf(data / source).works))
        others = tokenise(excerpts(whole, 1000, _GENRE_PASSAGES))
        genres.append(background.count(others.vocabulary, others.ids, others.bounds))
    return Counted(background, background.count(*texts), authors, genres)


def _unfitted(features: list[str]) -> Background:
    return Background({name: place for place, name in enumerate(features)}, *np.zeros((4, 0)))


def fit_background(counted: Counted) -> Background:
    """What marks a passage's kind, or a whole genre, becomes a nuisance direction."""
    background, counts, authors, genres = counted

    def within_authors(table: np.ndarray) -> np.ndarray:
        return table - pd.DataFrame(table).groupby(authors).transform("mean").to_numpy()

    rates = relative_frequencies(counts)
    by_author = pd.DataFrame(rates).groupby(authors)
    means, within = by_author.mean().to_numpy(), within_authors(rates).var(axis=0)
    mean = means.mean(axis=0)
    variance = within + mean / 4000 + 1e-9  # smoothed towards Poisson's
    ratio = (means.var(axis=0) - within * np.mean(1 / by_author.size())).clip(0) / variance
    reliability = np.sqrt((ratio + 0.05) / (ratio + 0.35), dtype=np.float32)
    background = replace(background, mean=mean, deviation=variance**0.5, reliability=reliability)
    residuals = within_authors(background.z_scores(counts))
    axes = randomized_svd(residuals, AXES, n_iter=3, random_state=0)[2]
    # Only a genre's mean: its further directions would be those that tell its writers apart.
    directions = [*axes, *(background.z_scores(genre).mean(axis=0) for genre in genres)]
    return replace(background, nuisance=np.linalg.qr(np.transpose(directions)).Q.T)


def background_without(data: Path, task: Task) -> Background:
    """The task's background as a user would meet it: measured on none of the task's writers.

    If too few others are left, a large shelf is its own background, and a small one has none.
    """
    if (language := task.shelf.language) not in SOURCES:
        return load_background(language)
    known = {work.text for work in task.shelf.works}
    writers = [work.author for work in read_works(data, language) if work.text in known]
    writers += [*task.shelf.authors, *task.questions.get("writer", [])]
    others = count_passages(data, language).without(writers)
    if len(set(others.authors)) >= _FEWEST_AUTHORS:
        return fit_background(others)
    if sum(len(work.text.split()) for work in task.shelf.works) >= _FEWEST_WORDS:
        return fit_background(count_passages(data, language, task.shelf))
    return load_background(None)


def write_background(background: Background, path: Path) -> None:
    """A line for each feature: mean and deviation in millionths, and the rest in thousandths."""
    columns = [1e6 * background.mean, 1e6 * background.deviation]
    columns += [1e3 * background.reliability, *(1e3 * background.nuisance)]
    rows = zip(background.columns, np.rint(columns).T.astype(int).tolist(), strict=True)
    lines = (json.dumps(dict([row]), ensure_ascii=False, separators=",:")[1:-1] for row in rows)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for language in SOURCES:
        counted = count_passages(data, language)
        write_background(fit_background(counted), FOLDER / f"{language}.json")
        print(language, len(set(counted.authors)), "authors")


if __name__ == "__main__":
    main()
