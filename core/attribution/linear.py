"""A linear support vector machine for each author, on TF-IDF n-grams of short chunks.

All the authors are trained in one pass by AdaGrad (Duchi, Hazan and Singer 2011) on the squared
hinge loss. That is as accurate here as scikit-learn's `LinearSVC` in a fifth of the time, and
every fold can reuse the same batches.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from quillprint.core.arrays import Bools, Floats, Ints, bounds_of, owners, spans

_EPOCHS = 3
_STEP = 0.25
_DAMPER = 0.3  # keeps the first steps of a rare feature small
_OFFSET = 0.8  # in place of intercepts, which would give some authors a head start
_BATCHES = 150


@dataclass(frozen=True, eq=False)
class Batch:
    matrix: Any
    """Sparse: chunks by `features`."""
    features: Ints
    texts: Ints


@dataclass(frozen=True, eq=False)
class Chunks:
    """Training chunks, shuffled into batches."""

    batches: list[Batch]
    idf: Floats

    def weights(self, authors: Ints, learned: Bools, trust: Floats) -> Floats:
        """Fit to the `learned` texts. Returns what one use of each feature adds for each author.

        `trust` scales each feature: the smaller it is, the less the model will lean on it.
        """
        labels = authors[np.concatenate([b.texts[learned[b.texts]] for b in self.batches])]
        sizes = np.bincount(labels, minlength=authors.max() + 1)
        balance = (learned * sizes.mean() / np.maximum(sizes, 1)[authors]).astype(np.float32)
        signs = 2 * np.eye(len(sizes), dtype=np.float32) - 1
        weights = np.zeros((len(self.idf), len(sizes)), np.float32)
        travelled = np.full(len(self.idf), _DAMPER, np.float32)
        for batch in self.batches * _EPOCHS:
            used, target = weights.take(batch.features, axis=0), signs[authors[batch.texts]]
            shortfall = np.maximum(1 - target * (batch.matrix @ used - _OFFSET), 0)
            pull = batch.matrix.T @ (target * shortfall * balance[batch.texts, None])
            scale = trust[batch.features] ** 2
            so_far = travelled[batch.features] + np.einsum("ij,ij->i", pull, pull) * scale / len(
                sizes
            )
            travelled[batch.features] = so_far
            pull *= (_STEP * scale / np.sqrt(so_far))[:, None]
            weights[batch.features] = used + pull
        return weights * self.idf[:, None]


def make_chunks(features: Ints, bounds: Ints, texts: Ints, uses: Floats) -> Chunks:
    """Batch the chunks `features[bounds[c]:bounds[c + 1]]`, which come from `texts[c]`.

    `features` has a row for each symbol and a column for each n-gram order. `uses` counts each
    feature on the whole shelf; the last feature stands for any too rare to learn, and is dropped.
    """
    from scipy.sparse import csc_array  # judging a text needs no SciPy

    chunks_with = -len(texts) * np.expm1(-uses / len(texts))  # expected, if uses fall at random
    idf = np.sqrt(1 + np.log((len(texts) + 1) / (chunks_with + 1))).astype(np.float32)
    order = np.random.default_rng(0).permutation(len(texts))
    batches = []
    for chosen in np.array_split(order, min(max(_BATCHES, len(order) // 2000), len(order))):
        starts, stops = bounds[chosen], bounds[chosen + 1]
        keys = features[spans(starts, stops)] * np.int32(len(chosen))
        keys += owners(bounds_of(stops - starts))[:, None]
        keys, counts = np.unique(keys[keys < (len(uses) - 1) * len(chosen)], return_counts=True)
        columns, rows = np.divmod(keys, len(chosen))
        firsts = np.flatnonzero(np.diff(columns, prepend=-1))
        values = (1 + np.log(counts, dtype=np.float32)) * idf[columns]
        values /= np.sqrt(np.bincount(rows, values**2), dtype=np.float32)[rows]
        layout = (values, rows, np.append(firsts, len(keys)).astype(np.int32))
        matrix = csc_array(layout, shape=(len(chosen), len(firsts)))
        batches.append(Batch(matrix, columns[firsts].astype(np.intp), texts[chosen]))
    return Chunks(batches, idf)
