import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quillprint.core.signature.bags import bag_size_for, draw_bags, share_out


@pytest.mark.parametrize(
    ("lengths", "size"),
    [([600_000] * 3, 2**15), ([80_000, 90_000, 5_000_000], 4096), ([400, 300], 128)],
)
def test_small_shelves_get_smaller_bags(lengths, size):
    assert bag_size_for(np.array(lengths)) == size


def test_a_text_gets_as_many_bags_as_its_length_calls_for():
    lengths = np.array([1000, 3000, 10])
    assert share_out(lengths, 100, 1, 500).tolist() == [10, 30, 1]
    assert share_out(lengths, 100, 1, 20).tolist() == [5, 15, 1]
    assert share_out(lengths, 100, 80, 500).tolist() == [20, 60, 1]


def test_bags_have_the_mean_and_variance_of_drawing_with_replacement():
    counts, lengths = np.array([[100, 0], [0, 500]]), np.array([1000, 1000])
    bags = draw_bags(counts, lengths, np.array([4000, 1]), 200, np.random.default_rng(0))
    assert bags[:-1, 0].mean() == pytest.approx(200 * 0.1, rel=0.02)
    assert bags[:-1, 0].var() == pytest.approx(200 * 0.1 * 0.9, rel=0.1)


@given(st.lists(st.integers(0, 50), min_size=1, max_size=8), st.integers(0, 9), st.integers(1, 99))
def test_a_bag_holds_only_its_texts_words_and_no_more_than_its_size(row, others, size):
    counts = np.array([[*row, 1]])
    rng = np.random.default_rng(0)
    bags = draw_bags(counts, counts.sum(axis=1) + others, np.array([3]), size, rng)
    assert bags.shape == (3, len(row) + 1)
    assert not bags[:, counts[0] == 0].any()
    assert (bags.sum(axis=1) <= size if others else bags.sum(axis=1) == size).all()
