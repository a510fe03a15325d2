"""Delta: how far apart two texts are in their use of the commonest words.

Each word's relative frequency becomes a z-score, so that "the" counts for no more than "upon".
Burrows' Delta is the mean absolute difference of the z-scores, Eder's gives the commoner words
more weight, and Cosine Delta is the cosine distance between them.
"""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics.pairwise import cosine_distances, manhattan_distances
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.utils import gen_batches

from quillprint.core.arrays import Floats
from quillprint.core.errors import Refusal

DELTAS = {"cosine": "Cosine Delta", "burrows": "Burrows' Delta", "eder": "Eder's Delta"}
_ROWS_AT_ONCE = 2000  # z-scores are dense, so many short texts are scored a batch at a time


def delta_distances(some: Floats, others: Floats, kind: str) -> Floats:
    """Delta from each row of z-scores to each of the others. Columns go commonest word first."""
    if kind not in DELTAS:
        raise Refusal(f"There is no Delta called {kind}. Choose from {', '.join(DELTAS)}.")
    if kind == "cosine":
        return cosine_distances(some, others)
    words = some.shape[1]
    weights = np.arange(words + 1, 1, -1) / words if kind == "eder" else 1 / words
    return manhattan_distances(some * weights, others * weights)


class Delta(ClassifierMixin, BaseEstimator):
    """Give a text to the author whose mean z-scores are nearest.

    Takes a matrix of word counts, dense or sparse, with a row for each text.

    >>> Delta("burrows").fit([[9, 1], [8, 2], [2, 8]], ["A", "A", "B"]).predict([[1, 3]]).tolist()
    ['B']
    """

    def __init__(self, kind: str = "cosine", words: int = 2000) -> None:
        self.kind = kind
        self.words = words

    def fit(self, counts: Any, authors: Any) -> Self:
        shares = _shares(counts)
        self.classes_, labels = np.unique(authors, return_inverse=True)
        totals = shares.sum(axis=0)
        self.columns_ = np.argsort(-totals, kind="stable")[: min(self.words, (totals > 0).sum())]
        shares = shares[:, self.columns_]
        members = sparse.csr_array((np.ones(len(labels)), (labels, np.arange(len(labels)))))
        means = normalize(members, "l1") @ shares
        # The mean of the authors, not of the texts, or a prolific author would sit at the origin.
        self.centre_ = means.mean(axis=0)
        deviations = StandardScaler(with_mean=False).fit(shares).scale_
        self.scale_ = deviations * np.sqrt(len(labels) / max(1, len(labels) - 1))
        self.centroids_ = self._z_scores(means)
        return self

    def distances(self, counts: Any) -> Floats:
        """Delta from each text to each author in `classes_`."""
        shares = _shares(counts)[:, self.columns_]
        batches = (shares[rows] for rows in gen_batches(shares.shape[0], _ROWS_AT_ONCE))
        return np.vstack(
            [delta_distances(self._z_scores(b), self.centroids_, self.kind) for b in batches]
        )

    def decision_function(self, counts: Any) -> Floats:
        """Minus the distances. For two authors, as in scikit-learn, just the second's lead."""
        scores = -self.distances(counts)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, counts: Any) -> Any:
        return self.classes_[self.distances(counts).argmin(axis=1)]

    def _z_scores(self, shares: Any) -> Floats:
        return (shares.toarray() - self.centre_) / self.scale_


def _shares(counts: Any) -> Any:
    return sparse.csr_array(normalize(sparse.csr_array(counts, dtype=np.float64), "l1"))
