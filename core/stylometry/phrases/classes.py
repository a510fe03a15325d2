"""Sorting words into classes by the company they keep, so that "Monday" can learn from "Friday"."""

import numpy as np
from scipy import sparse

from quillprint.core.arrays import Ints

_ROUNDS = 8
_FEWEST_USES = 3
_MOST_SORTED = 20_000


def word_classes(words: Ints, count: int) -> Ints:
    """One of `count` classes for each word of a text in which all from 0 to the largest occur.

    The commonest words each found a class. Then, as in k-means, every word moves to the class
    whose neighbours on both sides best predict its own. Rare words stay together.
    """
    uses = np.bincount(words)
    size = len(uses)
    commonest = np.argsort(-uses, kind="stable")
    classes = np.minimum(np.argsort(commonest), count - 1)
    moving = commonest[: min(np.count_nonzero(uses >= _FEWEST_USES), _MOST_SORTED)]
    pairs = _ones(words[:-1], words[1:], (size, size))
    after, before = pairs[moving], pairs.T.tocsr()[moving]
    for _ in range(_ROUNDS):
        members = _ones(np.arange(size), classes, (size, count))
        company = sparse.hstack([after @ members, before @ members], "csr")
        typical = (members[moving].T @ company).toarray() + 0.05
        classes[moving] = (company @ np.log(typical / typical.sum(1, keepdims=True)).T).argmax(1)
    return np.unique(classes, return_inverse=True)[1].astype(np.int32)


def _ones(rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)
