import numpy as np
import pytest

from quillprint.core.signature.forest import contributions, fit_forest


@pytest.mark.parametrize("rows", [3, 40])  # with three, some trees have no split
def test_contributions_add_up_to_the_forests_answer(rows):
    features = np.random.default_rng(0).random((rows, 5))
    own = features[:, 2] == features[:, 2].max()
    forest = fit_forest(features, own, trees=16, seed=0)
    prior = np.mean([tree.tree_.value[0, 0, 1] for tree in forest.estimators_])
    added = contributions(forest, features).sum(axis=1)
    assert prior + added == pytest.approx(forest.predict_proba(features)[:, 1])


def test_the_word_that_tells_contributes_most():
    features = np.random.default_rng(0).random((60, 5))
    own = features[:, 2] > 0.6
    forest = fit_forest(features, own, trees=16, seed=0)
    assert contributions(forest, features[own]).mean(axis=0).argmax() == 2
