"""Linear discriminant analysis: the weighing of a few features that best parts two candidates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from quillprint.core.arrays import Bools, Floats, Ints
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.errors import Refusal
from quillprint.core.progress import Progress, silent
from quillprint.core.stylometry.samples import CountedShelf, counted_shelf

MOSTELLER_WALLACE = tuple(
    """upon also an by of on there this to although both enough while whilst always though commonly
    consequently considerable/considerably according apt direction innovation/innovations language
    vigor/vigorous kind matter/matters particularly probability work/works""".split()  # noqa: SIM905
)
WORD_LENGTHS = ("1 letter", *(f"{letters} letters" for letters in range(2, 13)))
MAX_FEATURES = 500
_FOLDS = 5
_TINY = 1e-9


@dataclass(frozen=True, eq=False)
class Separation:
    """Scores are log odds: above zero for the first candidate, below it for the second."""

    samples: pd.DataFrame
    """Each sample's `author`, `title` and `score`, indexed by its place among the shelf's."""
    texts: pd.DataFrame
    """Each asked text's `title`, `score` and `verdict`."""
    features: pd.DataFrame
    """Each `feature`, the candidates' mean rates, and its `weight` for one standard deviation."""
    correlations: pd.DataFrame
    """How the features rise and fall together within an author's samples."""
    accuracy: float
    """Balanced accuracy on samples held out from the fit."""
    doubts: list[str]
    """What a reader should know before trusting it, in sentences."""


@dataclass(frozen=True, eq=False)
class _Rates:
    """Two candidates' samples."""

    rows: Ints
    features: list[str]
    values: Floats
    is_first: Bools
    folds: Ints
    optimistic: bool


def separate(
    shelf: Shelf,
    first: str,
    second: str,
    features: Sequence[str],
    texts: Sequence[Work] = (),
    progress: Progress = silent,
) -> Separation:
    """Fit the discriminant on the candidates' samples, at even odds, and score the texts."""
    counted = counted_shelf(shelf, progress)
    features = list(dict.fromkeys(map(counted.works.lexicon.spelled, features)))
    rates = _rates(counted, first, second, features)
    values, is_first = rates.values, rates.is_first
    weights, offset = _fit(values, is_first)
    works = [counted.source.works[w] for w in counted.sample_works[rates.rows]]
    samples = {"author": [w.author for w in works], "title": [w.title for w in works]}
    scores = counted.count_texts(texts).rates(rates.features) @ weights + offset
    verdicts = {"score": scores, "verdict": np.where(scores > 0, first, second)}
    within = pd.DataFrame(_within(values, is_first), columns=rates.features)
    described = {
        "feature": rates.features,
        "first_rate": values[is_first].mean(axis=0),
        "second_rate": values[~is_first].mean(axis=0),
        "weight": weights * within.std().to_numpy(),
    }
    return Separation(
        pd.DataFrame(samples | {"score": values @ weights + offset}, rates.rows),
        pd.DataFrame({"title": [text.title for text in texts]} | verdicts),
        pd.DataFrame(described),
        within.corr(),
        _held_out_accuracy(rates, [list(range(len(rates.features)))] * _FOLDS),
        _doubts(rates, features),
    )


def select_forward(
    shelf: Shelf,
    first: str,
    second: str,
    pool: Sequence[str] = (),
    steps: int = 15,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Add, step by step, the feature that parts the candidates furthest. The pool to pick from is
    by default `common_features`.

    Each `step` gives its `feature`, and the balanced accuracy on the samples that were `fitted`
    and on ones `held_out`. Every fold makes its own choices, or the second figure would flatter.
    """
    counted = counted_shelf(shelf, progress)
    pool = list(map(counted.works.lexicon.spelled, pool)) or common_features(shelf)
    rates = _rates(counted, first, second, pool)
    values, is_first = rates.values, rates.is_first
    chosen = _greedy(values, is_first, steps)
    learning = [rates.folds != fold for fold in range(_FOLDS)]
    by_fold = [_greedy(values[rows], is_first[rows], steps) for rows in learning]
    rows = []
    for step, column in enumerate(chosen, 1):
        weights, offset = _fit(values[:, chosen[:step]], is_first)
        fitted = _accuracy(values[:, chosen[:step]] @ weights + offset, is_first)
        held_out = _held_out_accuracy(rates, [columns[:step] for columns in by_fold])
        rows.append((step, rates.features[column], fitted, held_out))
    return pd.DataFrame(rows, columns=["step", "feature", "fitted", "held_out"])


def common_features(shelf: Shelf, words: int = 200) -> list[str]:
    """The commonest words and the word lengths: a pool chosen without regard to who wrote what."""
    return [*counted_shelf(shelf).works.commonest(words), *WORD_LENGTHS]


def _rates(counted: CountedShelf, first: str, second: str, features: list[str]) -> _Rates:
    if not 1 <= len(features) <= MAX_FEATURES:
        raise Refusal(f"Choose from 1 to {MAX_FEATURES} features.")
    sides = counted.sides(first, second)[counted.sample_works]
    rows = np.flatnonzero(sides < 2)
    is_first = sides[rows] == 0
    groups = counted.source.work_groups[counted.sample_works[rows]]
    folds, optimistic = np.zeros(len(rows), int), False
    for author, own in ((first, is_first), (second, ~is_first)):
        if own.sum() < 3:
            raise Refusal(f"{author} has too little text to show how their rates vary.")
        works = np.unique(groups[own], return_inverse=True)[1]
        blocks = np.arange(len(works)) * _FOLDS // len(works)
        folds[own] = works % _FOLDS if works.any() else blocks
        optimistic |= not works.any()
    values = counted.samples.take(rows).rates(features)
    varies = _within(values, is_first).std(axis=0) > _TINY
    if not varies.any():
        raise Refusal(f"None of these features varies in the works of {first} or of {second}.")
    kept = [feature for feature, keep in zip(features, varies, strict=True) if keep]
    return _Rates(rows, kept, values[:, varies], is_first, folds, optimistic)


def _doubts(rates: _Rates, asked: list[str]) -> list[str]:
    dropped = ", ".join(feature for feature in asked if feature not in rates.features)
    doubts = {
        "A candidate has only one work, so the accuracy is optimistic.": rates.optimistic,
        f"Left out, since they never vary: {dropped}.": bool(dropped),
    }
    return [doubt for doubt, applies in doubts.items() if applies]


def _within(values: Floats, is_first: Bools) -> Floats:
    """Each sample's departure from its own author's mean."""
    means = values[is_first].mean(axis=0), values[~is_first].mean(axis=0)
    return values - np.where(is_first[:, None], *means)


def _fit(values: Floats, is_first: Bools) -> tuple[Floats, float]:
    """The weights and the offset. A fold that leaves nothing varying gets no opinion."""
    if not (_within(values, is_first).std(axis=0) > _TINY).any():
        return np.zeros(values.shape[1]), 0
    with np.errstate(invalid="ignore"):  # equal means leave no variance to explain
        model = LinearDiscriminantAnalysis(priors=[0.5, 0.5]).fit(values, is_first)
    return model.coef_[0], model.intercept_[0]


def _greedy(values: Floats, is_first: Bools, steps: int) -> list[int]:
    """The columns that in turn add most to the Mahalanobis distance between the two means."""
    within = _within(values, is_first)
    scatter = within.T @ within
    gap = values[is_first].mean(axis=0) - values[~is_first].mean(axis=0)
    chosen: list[int] = []
    while len(chosen) < steps and (free := scatter.diagonal() > _TINY * len(values)).any():
        best = int(np.where(free, gap**2 / np.maximum(scatter.diagonal(), _TINY), -1).argmax())
        chosen.append(best)
        explained = scatter[best] / scatter[best, best]  # take out what the new column accounts for
        gap, scatter = gap - explained * gap[best], scatter - np.outer(explained, scatter[best])
    return chosen


def _held_out_accuracy(rates: _Rates, columns_by_fold: list[list[int]]) -> float:
    scores = np.zeros(len(rates.rows))
    for fold in np.unique(rates.folds):
        values, held = rates.values[:, columns_by_fold[fold]], rates.folds == fold
        weights, offset = _fit(values[~held], rates.is_first[~held])
        scores[held] = values[held] @ weights + offset
    return _accuracy(scores, rates.is_first)


def _accuracy(scores: Floats, is_first: Bools) -> float:
    return float(((scores[is_first] > 0).mean() + (scores[~is_first] <= 0).mean()) / 2)
