import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from quillprint.core.attribution.baselines.forests import PackedForests
from quillprint.core.signature.forest import fit_forest, mean_contributions


@settings(max_examples=10)
@given(st.integers(0, 1000))
def test_it_agrees_with_scikit_learn_and_treeinterpreter(seed):
    rng = np.random.default_rng(seed)
    known, asked = rng.poisson(2, (40, 6)), rng.poisson(2, (5, 6)) * 1.25
    forests = [fit_forest(known, rng.permutation(40) < 15, trees=4, seed=n) for n in range(3)]
    packed = PackedForests.of(forests)
    expected = [forest.predict_proba(asked)[:, 1] for forest in forests]
    assert np.allclose(packed.probabilities(asked).T, expected)
    expected = [mean_contributions(forest, asked[:1], np.ones(1)) for forest in forests]
    assert np.allclose(packed.contributions(asked[0]).T, expected)
