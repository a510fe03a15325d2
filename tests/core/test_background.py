import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quillprint.core.background import FOLDER, load_background
from quillprint.core.text.tokeniser import tokenise

LANGUAGES = sorted(path.stem for path in FOLDER.glob("*.json"))


def counted(background, texts):
    tokens = tokenise(texts)
    return background.count(tokens.vocabulary, tokens.ids, tokens.bounds)


def test_it_counts_the_listed_tokens_and_all_others_together():
    english = load_background("en")
    first, empty = counted(english, ["The zebu and the quokka.", ""])
    assert [first[english.columns[token]] for token in ("the", "and", ".")] == [2, 1, 1]
    assert (first.sum(), empty.sum()) == (12, 0)


def test_a_bigram_stars_rarer_tokens_and_never_reaches_into_the_text_before():
    english = load_background("en")
    _, counts = counted(english, ["out of", "The zebu and the quokka."])
    found = {feature: counts[c] for feature, c in english.columns.items() if " " in feature}
    assert {feature: count for feature, count in found.items() if count} == {
        ". the": 1,
        "the <other>": 2,
        "<other> and": 1,
        "and the": 1,
        "<other> .": 1,
    }


def test_texts_can_be_counted_together():
    english, tokens = load_background("en"), tokenise(["the zebu", "and", "the the"])
    counts = english.count(tokens.vocabulary, tokens.ids, tokens.bounds, np.array([1, 0, 1]))
    assert counts[:, english.columns["the"]].tolist() == [0, 3]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_files_rates_are_shares_and_its_axes_orthonormal(language):
    background = load_background(language)
    is_bigram = np.array([" " in feature for feature in background.columns])
    assert 0.6 < background.mean[~is_bigram].sum() < 1
    assert 0.6 < background.mean[is_bigram].sum() < 1
    assert 0 < background.reliability.min() < background.reliability.max() <= 1
    assert background.deviation.min() > 0
    products = background.nuisance @ background.nuisance.T
    assert products == pytest.approx(np.eye(len(products)), abs=0.01)


@given(st.lists(st.sampled_from(["the", "she", "said", ",", "zebu"])).map(" ".join))
def test_a_vector_has_unit_length_and_no_part_along_the_nuisance(text):
    english = load_background("en")
    (vector,) = english.transform(counted(english, [text]))
    assert np.linalg.norm(vector) == pytest.approx(1, abs=1e-4)
    assert np.abs(english.nuisance @ (vector / english.reliability)).max() < 0.01


@pytest.mark.parametrize("language", [None, "la", "../attribution/stacked/prior"])
def test_a_language_without_a_file_has_no_features(language):
    background = load_background(language)
    assert background.transform(counted(background, ["Arma virumque cano."])).shape == (1, 0)
