"""Where a run of evidence changes sides."""

import numpy as np

from quillprint.core.arrays import Floats, Ints, sums

STRETCH_WORDS = 200
"""The length of stretch that the figures below suit."""
FEWEST_STRETCHES = 8
"""With fewer, even the plainest change of hand cannot pay the penalty."""
_FLOOR = 0.02  # no one stretch, be it a quoted letter or a song, counts for more than 50 to 1
_PENALTY = 12  # so a new hand needs some four stretches, or seven if the old one comes back
_LEAST_SWING = 0.7  # of a possible 2


def best_path(scores: Floats, penalty: float) -> Ints:
    """A column for each row, with the highest total score less `penalty` for each change of column.
    This is Viterbi's algorithm.

    >>> best_path(np.array([[3, 0], [0, 1], [3, 0], [0, 3], [0, 3]]), penalty=2).tolist()
    [0, 0, 0, 1, 1]
    """
    totals = np.array(scores, dtype=np.float64)
    for row in range(1, len(totals)):
        totals[row] += np.maximum(totals[row - 1], totals[row - 1].max() - penalty)
    path = totals.argmax(axis=1)
    for row in reversed(range(len(totals) - 1)):
        if totals[row, path[row + 1]] >= totals[row].max() - penalty:
            path[row] = path[row + 1]
    return path


def seams(probabilities: Floats) -> list[int]:
    """The stretches at which a new hand begins, given each stretch's probability for each author.

    The best path alone follows a book's every drift towards a like author. So, weakest first, any
    change is undone across which the two authors do not clearly trade places.
    """
    path = best_path(_support(probabilities), _PENALTY)
    bounds = [0, *(np.flatnonzero(np.diff(path)) + 1).tolist(), len(path)]
    while len(bounds) > 2:
        swings = _swings(probabilities, np.array(bounds))
        if swings.min() >= _LEAST_SWING:
            break
        del bounds[1 + swings.argmin()]
    return bounds[1:-1]


def leaders(probabilities: Floats, bounds: Ints) -> Ints:
    """The likeliest author of each run of stretches."""
    return sums(_support(probabilities), bounds).argmax(axis=1)


def means(probabilities: Floats, bounds: Ints) -> Floats:
    """The mean of each run of stretches."""
    return sums(probabilities, bounds) / np.diff(bounds)[:, None]


def _support(probabilities: Floats) -> Floats:
    return np.log(probabilities + _FLOOR)


def _swings(probabilities: Floats, bounds: Ints) -> Floats:
    """At each change, how far the outgoing author's mean lead over the incoming one falls."""
    authors, changes = leaders(probabilities, bounds), np.arange(len(bounds) - 2)
    falls = -np.diff(means(probabilities, bounds), axis=0)
    return falls[changes, authors[:-1]] - falls[changes, authors[1:]]
