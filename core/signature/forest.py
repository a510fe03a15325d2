"""A one-vs-rest random forest, and each feature's contribution to its probabilities."""

import warnings

import numpy as np
import sklearn
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from quillprint.core.arrays import Bools, Floats, Ints

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # it uses distutils
    from treeinterpreter import treeinterpreter

_PARAMETERS = tuple(DecisionTreeClassifier().get_params())


class _Tree(DecisionTreeClassifier):
    """scikit-learn's tree, less two chores that take longer than growing it on a few hundred rows:
    inspecting its own signature at every `clone`, and validating the same rows for every tree."""

    def get_params(self, deep: bool = True) -> dict[str, object]:
        return {name: getattr(self, name) for name in _PARAMETERS}

    def apply(self, X: Floats, check_input: bool = False) -> Ints:
        return super().apply(X.astype("float32", copy=False), check_input)


def fit_forest(
    features: Floats, own: Bools, trees: int, seed: int, **options: object
) -> RandomForestClassifier:
    """A forest that tells the rows `own` from the others, the two sides weighing the same."""
    forest = RandomForestClassifier(trees, class_weight="balanced", random_state=seed, **options)
    forest.estimator = _Tree()
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        return forest.fit(features, own)


def mean_contributions(forest: RandomForestClassifier, features: Floats, weights: Floats) -> Floats:
    """What each column adds to the forest's probability of `own`, as a weighted mean of dense rows.

    A word can add by its absence, so the sign does not say whether the author favours it.
    """
    total = np.zeros(features.shape[1])
    for tree in forest.estimators_:  # treeinterpreter is dense, so it gets one row for each leaf
        _, rows, leaves = np.unique(tree.apply(features), return_index=True, return_inverse=True)
        added = treeinterpreter.predict(tree, features[rows])[2][:, :, 1]
        total += np.einsum("l,lc->c", np.bincount(leaves, weights), added)
    return total / weights.sum() / len(forest.estimators_)
