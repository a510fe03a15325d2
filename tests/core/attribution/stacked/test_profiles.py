import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quillprint.core.arrays import sums
from quillprint.core.attribution.masked import MaskedTexts
from quillprint.core.attribution.stacked.profiles import Profiles
from quillprint.core.background import load_background, relative_frequencies
from quillprint.core.text.tokeniser import tokenise

ENGLISH = load_background("en")
WORDS = ["the", "upon", "whilst", "she", "said", ",", ".", "zebu"]


def masked(texts):
    t = tokenise(texts)
    return MaskedTexts(t.vocabulary, t.ids, t.cases, t.gaps, t.bounds, t.bounds)


def fond_of(*words):
    """Profiles of authors who write like everyone, but for five times as much of one word each."""
    totals = np.tile(100_000 * ENGLISH.mean, (len(words), 1))
    totals[np.arange(len(words)), [ENGLISH.columns[word] for word in words]] *= 5
    return Profiles.fit(ENGLISH, np.column_stack([totals, 200_000 - totals.sum(axis=1)]))


def test_a_word_counts_for_the_author_who_is_fond_of_it():
    scores = fond_of("upon", "whilst").scores(masked(["upon", "whilst"]))[:, :, 0]
    assert scores.argmax(axis=1).tolist() == [0, 1]


def test_a_score_is_the_coefficients_times_the_departure_from_the_background():
    profiles, text = fond_of("upon", "whilst"), masked(["She said so upon the stairs."])
    rates = relative_frequencies(ENGLISH.count(text.vocabulary, text.ids, text.bounds))
    expected = 7 * (rates - ENGLISH.mean) @ profiles.coefficients[:-1]
    assert profiles.scores(text)[:, :, 0] == pytest.approx(expected, rel=1e-3)


def test_a_burst_of_one_word_soon_adds_nothing():
    texts = masked(["upon " * n + "zebu " * (1000 - n) for n in (1, 100, 500)])
    profiles = fond_of("upon", "whilst")
    once, often, always = profiles.scores(texts)[:, 0, 0]
    assert often - once > 10 * abs(always - often)


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1).map(" ".join), min_size=1, max_size=4))
def test_scores_add_up_over_tokens_and_ignore_the_other_texts(texts):
    profiles, together = fond_of("upon", "whilst"), masked(texts)
    alone = np.concatenate([profiles.scores(masked([text])) for text in texts])
    by_token = profiles.scores(together, by_token=True)
    assert sums(by_token, together.bounds) == pytest.approx(alone, abs=1e-2)


def test_authors_who_all_depart_alike_get_no_background():
    assert fond_of("upon", "whilst").if_distinct().vectors.shape == (2, len(ENGLISH.columns))
    alike = fond_of("upon", "upon").if_distinct()
    assert not alike.scores(masked(["upon the stairs"])).any()
