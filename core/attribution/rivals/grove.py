"""Many fitted forests as a few arrays, which load at once and are all walked together.

The answers are scikit-learn's and the contributions are treeinterpreter's, as the tests check.
Those go tree by tree, which for a hundred authors would take seconds at each keystroke.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from quillprint.core.arrays import Floats, Ints, bounds_of

_WALKS_AT_ONCE = 100_000


@dataclass(frozen=True, eq=False)
class Grove:
    roots: Ints
    """Forests by trees. Every other array has a row for each node."""
    columns: Ints
    """The feature that it asks about. A leaf's is negative."""
    thresholds: Floats
    children: Ints
    votes: Floats

    @classmethod
    def of(cls, forests: Sequence[Any]) -> "Grove":
        """From scikit-learn's forests, of two classes and of as many trees each."""
        trees = [estimator.tree_ for forest in forests for estimator in forest]
        roots = bounds_of([tree.node_count for tree in trees])[:-1].astype(np.int32)
        parts = (
            (t.feature, t.threshold, root + np.c_[t.children_left, t.children_right], t.value)
            for t, root in zip(trees, roots, strict=True)
        )
        columns, thresholds, children, values = map(np.concatenate, zip(*parts, strict=True))
        nodes = columns.astype(np.int16), thresholds, children.astype(np.int32)
        return cls(roots.reshape(len(forests), -1), *nodes, values[:, 0, 1].copy())

    def probabilities(self, rows: Floats) -> Floats:
        """Rows by forests."""
        found = []
        for some in np.array_split(rows, 1 + len(rows) * self.roots.size // _WALKS_AT_ONCE):
            leaves = np.tile(self.roots.ravel(), len(some))
            for walks, _, reached in self._steps(some):
                leaves[walks] = reached
            found.append(self.votes[leaves].reshape(-1, *self.roots.shape).mean(axis=2))
        return np.concatenate(found)

    def contributions(self, row: Floats) -> Floats:
        """Features by forests: how far the questions about each moved the probability."""
        forests, trees = self.roots.shape
        moved = np.zeros((len(row), forests))
        for walks, left, reached in self._steps(row[None]):
            gains = (self.votes[reached] - self.votes[left]) / trees
            np.add.at(moved, (self.columns[left], walks // trees), gains)
        return moved

    def _steps(self, rows: Floats) -> Iterator[tuple[Ints, Ints, Ints]]:
        """Each row walks down each tree. Yields the walks that go on, from where, and to where."""
        values = rows.astype(np.float32).ravel()  # as scikit-learn compares them
        nodes = np.tile(self.roots.ravel(), len(rows))
        walks = np.arange(len(nodes), dtype=np.int32)
        while len(inner := np.flatnonzero(self.columns.take(nodes) >= 0)):
            walks, left = walks.take(inner), nodes.take(inner)
            asked = values.take(walks // self.roots.size * rows.shape[1] + self.columns.take(left))
            nodes = self.children.take(2 * left + (asked > self.thresholds.take(left)))
            yield walks, left, nodes
