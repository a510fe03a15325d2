"""Linear models of the n-grams in short chunks of text.

All the authors are trained together by AdaGrad (Duchi, Hazan and Singer 2011). That is as accurate
here as scikit-learn's `LinearSVC` in a fifth of the time, and every fold reuses the same batches.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any, Literal, NamedTuple

import numpy as np

from quillprint.core.arrays import Bools, Floats, Ints, bounds_of, owners, softmax, spans
from quillprint.core.parallel import parallel_map

_INITIAL_ACCUMULATOR = 0.3  # keeps the first steps of a rare feature small
_OFFSET = 0.8  # in place of intercepts, which would give some authors a head start
_BATCHES = (20, 80)  # on the smallest shelves, and on large ones
_LARGEST_BATCH = 8000  # chunks: times the features, this must fit in 31 bits


def hinge(scores: Floats, truth: Bools) -> Floats:
    """The negative gradient of the one-vs-rest squared hinge loss."""
    signs = np.where(truth, np.float32(1), np.float32(-1))
    return signs * np.maximum(1 - signs * (scores - _OFFSET), 0)


def logistic(scores: Floats, truth: Bools) -> Floats:
    """The negative gradient of the multinomial log loss, scaled to match `hinge`."""
    return 2 * (truth - softmax(3 * scores))


class LinearSpec(NamedTuple):
    """The settings of one linear model."""

    order: int
    """Its features are the n-grams up to this length."""
    chunk: int = 100
    """Its training texts are whole sentences, in chunks of about this many tokens."""
    epochs: int = 4
    loss: Callable[[Floats, Bools], Floats] = hinge
    scaling: Literal["rarity", "contrast", "frequency"] = "rarity"
    """Features are scaled up by their inverse document frequency or by how much the authors differ
    in them, and then down by their dispersion; or by a power of their frequency alone."""


@dataclass(frozen=True, eq=False)
class MiniBatch:
    matrix: Any
    """The square roots of counts, sparse: chunks by `features`."""
    features: Ints
    texts: Ints
    """Which text each chunk is from."""


def fit_linear(
    batches: list[MiniBatch],
    authors: Ints,
    learned: Bools,
    scales: Floats,
    spec: LinearSpec,
    learning_rate: float,
) -> Floats:
    """Fit to the `learned` texts. Returns what the first use of each feature adds for each author.

    Each feature is multiplied by its scale, and each chunk is then scaled to about unit norm.
    """
    batches = [batch for batch in batches if learned[batch.texts].any()]
    labels = authors[np.concatenate([batch.texts[learned[batch.texts]] for batch in batches])]
    sizes = np.bincount(labels, minlength=authors.max() + 1)
    balance = (learned * sizes.mean() / np.maximum(sizes, 1)[authors]).astype(np.float32)
    truths = authors[:, None] == np.arange(len(sizes))
    weights = np.zeros((len(scales), len(sizes)), np.float32)
    accumulator = np.full(len(scales), _INITIAL_ACCUMULATOR, np.float32)
    squares = [scales[batch.features] ** 2 for batch in batches]
    prepared = [
        (batch, square, 1 / np.sqrt(batch.matrix @ square + 1e-9)[:, None])
        for batch, square in zip(batches, squares, strict=True)
    ]
    for batch, square, shrink in prepared * spec.epochs:
        used = weights.take(batch.features, axis=0)
        wanted = spec.loss(batch.matrix @ used * shrink, truths[batch.texts])
        gradient = batch.matrix.T @ (wanted * shrink * balance[batch.texts, None])
        accumulated = accumulator[batch.features] + np.einsum(
            "ij,ij->i", gradient, gradient
        ) * square / len(sizes)
        accumulator[batch.features] = accumulated
        gradient *= (learning_rate * square / np.sqrt(accumulated))[:, None]
        gradient += used
        _rows(weights)[batch.features] = _rows(gradient)
    return weights


def make_batches(
    features: Ints, bounds: Ints, texts: Ints, folds: Ints, unused: int
) -> list[MiniBatch]:
    """Shuffle the chunks `features[bounds[c]:bounds[c + 1]]`, from `texts[c]`, into batches.

    A batch is drawn from one of the texts' `folds`, so that a model which holds it out can skip it.
    `features` has a row for each symbol and a column for each n-gram order. The highest number,
    `unused`, stands for any n-gram too rare to learn from.
    """
    from scipy.sparse import csc_array  # predicting needs no SciPy

    order = np.random.default_rng(0).permutation(len(texts))
    size = min(len(order) / np.clip(len(order) // 400, *_BATCHES), _LARGEST_BATCH)
    by_fold = (order[folds[texts[order]] == fold] for fold in np.unique(folds[texts]))
    parts = (np.array_split(own, math.ceil(len(own) / max(size, 1))) for own in by_fold)
    in_turn = [part for part in chain.from_iterable(zip_longest(*parts)) if part is not None]

    def batch(chosen: Ints) -> MiniBatch:
        starts, stops = bounds[chosen], bounds[chosen + 1]
        keys = features.take(spans(starts, stops), axis=0) * np.int32(len(chosen))
        keys += owners(bounds_of(stops - starts))[:, None]
        keys, counts = np.unique(keys[keys < unused * len(chosen)], return_counts=True)
        columns, rows = np.divmod(keys, len(chosen))
        firsts = np.flatnonzero(np.diff(columns, prepend=-1))
        values = np.sqrt(counts, dtype=np.float32)
        layout = (values, rows, np.hstack([firsts, len(keys)]).astype(np.int32))
        matrix = csc_array(layout, shape=(len(chosen), len(firsts)))
        return MiniBatch(matrix, columns[firsts].astype(np.intp), texts[chosen])

    return parallel_map(batch, in_turn)


def _rows(table: Floats) -> Any:
    """Each row as a single item, which NumPy scatters several times faster."""
    return table.view(f"V{table.shape[1] * table.itemsize}")[:, 0]
