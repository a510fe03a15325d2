from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from quillprint.core.arrays import sums
from quillprint.core.attribution.sample import whole_sample
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.corpus.shelf_tokens import shelf_tokens
from tests.invented import invented_shelf, prose


def sample_of(shelf):
    return whole_sample(shelf_tokens(shelf))


@given(st.integers(2, 5), st.integers(2, 8))
def test_folds_hold_out_whole_works_and_leave_every_author_something(works, most):
    sample = sample_of(invented_shelf(works=works, words=300))
    folds = sample.folds(most)
    assert (folds.count, folds.blocked.any()) == (min(works, most), False)
    assert len(set(zip(sample.works, folds.of, strict=True))) == 3 * works
    for fold in range(folds.count):
        assert set(sample.labels[folds.of == fold]) == set(sample.labels[folds.of != fold])


def test_the_volumes_of_a_novel_share_a_fold():
    works = list(invented_shelf(works=4, words=300).works)
    works[:2] = [replace(work, part_of="The Seasons") for work in works[:2]]
    sample = sample_of(Shelf("volumes", tuple(works)))
    assert len(set(sample.folds(4).of[sample.works < 2])) == 1


def test_a_single_work_is_cut_into_contiguous_blocks():
    sample = sample_of(invented_shelf(works=1))
    folds = sample.folds(3)
    assert folds.blocked.all()
    own = folds.of[sample.labels == 0]
    assert own.tolist() == sorted(own)
    assert set(own) == {0, 1, 2}


@given(st.integers(2, 400))
def test_passages_are_about_as_long_as_asked_and_stay_within_a_work(words):
    sample = sample_of(invented_shelf(words=300))
    bounds = sample.passages(words)
    assert np.array_equal(sample.works[bounds[:-1]], sample.works[bounds[1:] - 1])
    assert (sums(sample.words, bounds) <= 1.5 * words + sample.words.max()).all()
    assert len(bounds) - 1 <= np.bincount(sample.works, sample.words).sum() / words + 9


def test_a_vast_shelf_is_thinned_from_its_prolific_authors():
    works = [Work("Alder", str(n), prose("Alder", 10_000, n)) for n in range(3)]
    shelf = Shelf("vast", (*works, Work("Birch", "One", prose("Birch", 3000))))
    sample = whole_sample(shelf_tokens(shelf), most_words=13_000)
    words = dict(zip(sample.authors, np.bincount(sample.labels, sample.words), strict=True))
    alder, birch = words["Alder"], words["Birch"]
    assert 9000 < alder < 12_000
    assert birch >= 3000
    assert set(sample.works) == {0, 1, 2, 3}


@given(st.integers(0, 1000), st.floats(0, 1))
def test_taking_runs_gives_the_tokens_at_their_positions(seed, share):
    sample = sample_of(invented_shelf(words=300))
    some, ids = (
        sample[np.random.default_rng(seed).random(len(sample)) < share],
        sample.shelf.tokens.ids,
    )
    assert np.array_equal(some.take(ids), ids[some.positions])
