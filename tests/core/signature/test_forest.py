import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

from quillprint.core.signature.forest import fit_forest, mean_contributions, treeinterpreter


@pytest.mark.parametrize("rows", [3, 40])  # with three, some trees have no split
def test_contributions_add_up_to_the_forests_answer(rows):
    features = np.random.default_rng(0).random((rows, 5))
    own = features[:, 2] == features[:, 2].max()
    forest = fit_forest(features, own, trees=16, seed=0)
    prior = np.mean([tree.tree_.value[0, 0, 1] for tree in forest.estimators_])
    added = np.array([mean_contributions(forest, row[None], np.ones(1)).sum() for row in features])
    assert prior + added == pytest.approx(forest.predict_proba(features)[:, 1])


def test_the_word_that_tells_contributes_most():
    features = np.random.default_rng(0).random((60, 5))
    own = features[:, 2] > 0.6
    forest = fit_forest(features, own, trees=16, seed=0)
    assert mean_contributions(forest, features[own], np.ones(own.sum())).argmax() == 2


@pytest.mark.parametrize("seed", range(3))
def test_the_mean_is_that_of_treeinterpreters_rows_in_scikit_learns_own_forest(seed):
    rng = np.random.default_rng(seed)
    features, own, weights = rng.random((50, 5)), rng.random(50) < 0.3, rng.random(50)
    plain = RandomForestClassifier(8, class_weight="balanced", random_state=seed).fit(features, own)
    expected = np.average(treeinterpreter.predict(plain, features)[2][:, :, 1], 0, weights)
    forest = fit_forest(features, own, trees=8, seed=seed)
    assert mean_contributions(forest, features, weights) == pytest.approx(expected)
