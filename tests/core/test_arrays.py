from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from quillprint.core.arrays import bounds_of, owners, spans, sums


@given(st.lists(st.lists(st.integers(-9, 9), max_size=4), max_size=6))
def test_runs_agree_with_plain_lists(runs):
    values, bounds = np.array([v for run in runs for v in run], int), bounds_of([*map(len, runs)])
    assert sums(values, bounds).tolist() == [sum(run) for run in runs]
    assert owners(bounds).tolist() == [r for r, run in enumerate(runs) for _ in run]
    backwards = values[spans(bounds[:-1][::-1], bounds[1:][::-1])]
    assert backwards.tolist() == [v for run in runs[::-1] for v in run]


@given(st.lists(st.lists(st.booleans(), max_size=9), max_size=6))
def test_flags_are_counted_across_pieces(runs):
    flags, bounds = np.array([f for run in runs for f in run], bool), bounds_of([*map(len, runs)])
    with patch("quillprint.core.arrays._PIECE", 4):
        assert sums(flags, bounds).tolist() == [sum(run) for run in runs]
