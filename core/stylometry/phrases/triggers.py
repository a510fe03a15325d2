"""Words that call for others further on, as "neither" does for "nor"."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Floats, Ints, owners

_COMMONEST = 2000
_NEAREST, _FARTHEST = 3, 19  # tokens back; the n-grams see to anything nearer
_PRIOR = 15


@dataclass(frozen=True, eq=False)
class Triggers:
    ranks: Ints
    """Each word's row and column. Rare words share the last, as does -1, the unknown word."""
    lifts: Floats
    """The log of how much likelier the column's word is after the row's than by chance."""

    def lift(self, history: Sequence[int], words: Ints) -> Floats:
        """The pull of the history on each word, as a factor."""
        earlier = self.ranks[list(history[-_FARTHEST : 1 - _NEAREST])]
        total = self.lifts[earlier[:, None], self.ranks[words]].sum(axis=0, dtype=float)
        return np.exp(total / np.sqrt(max(len(earlier), 1)))


def learn_triggers(words: Ints, paragraphs: Ints) -> Triggers:
    commonness = np.argsort(np.argsort(-np.bincount(words), kind="stable"))
    size = min(len(commonness), _COMMONEST) + 1
    ranks = np.append(np.minimum(commonness, size - 1), size - 1).astype(np.int32)
    stream, paragraph = ranks[words], owners(paragraphs)
    pairs = np.zeros(size * size, np.int32)
    for gap in range(_NEAREST, _FARTHEST + 1):
        together = paragraph[gap:] == paragraph[:-gap]
        np.add.at(pairs, (stream[:-gap] * size + stream[gap:])[together], np.int32(1))
    seen = pairs.reshape(size, size).astype(np.float32)
    by_chance = np.outer(seen.sum(axis=1), seen.sum(axis=0) / max(seen.sum(), 1))
    return Triggers(ranks, np.log((seen + _PRIOR) / (by_chance + _PRIOR)).astype(np.float16))
