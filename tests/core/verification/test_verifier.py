from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from benchmarks.tasks import excerpts
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.corpus.sources import open_shelf
from quillprint.core.errors import Refusal
from quillprint.core.stylometry.verification import same_author, verify, verify_claims
from quillprint.core.verification.ngrams import encode
from quillprint.core.verification.scores import surprise
from quillprint.core.verification.verifier import NO, calibrated, sample, shelf_verifier
from tests.invented import invented_shelf, prose

SHELF = invented_shelf()


@pytest.fixture(scope="module")
def papers():
    return open_shelf("federalist")


@pytest.fixture(scope="module")
def stories():
    return open_shelf("storytellers")


def test_surprise_by_hand():
    # Rates of 0.03 and 0.01 in 1,000 each: z² = 0.02² / (0.02 / 500 + 0.1 × 0.02²) = 5.
    weights, values = surprise(np.array([30.0, 969]), np.array([10.0, 989]))
    assert (weights[0], values[0]) == pytest.approx((10 / 11, np.log(6)))


def test_the_soft_minimum_is_bayes_rule_for_two_kinds_of_other_writer():
    terms = {"one": np.ones(1), "any rival": np.ones(1)}
    assert np.exp(calibrated(terms, [{"one": np.log(6)}, {"one": np.log(3)}])) == pytest.approx(2)


def test_names_and_typography_are_not_evidence():
    texts = ["“Go,” said Anna, and the man--went.", '"Go," said Bertha,\nand the man—went.']
    first, second = (document.chunks[0] for document in encode(texts, "en"))
    assert all(map(np.array_equal, first, second, strict=True))


@given(st.integers(1, 50_000), st.integers(100, 20_000))
def test_a_sample_is_about_as_long_as_asked(length, wanted):
    kept = sample("x" * length, wanted).count("x")
    assert min(length, wanted) - 3 <= kept <= min(length, wanted)


@given(st.text(max_size=300), st.text(max_size=300))
def test_any_two_texts_get_a_probability(first, second):
    assert 0 < same_author(first, second).probability < 1


def test_distant_rivals_do_not_make_a_yes(papers, stories):
    texts = [excerpts(work, 1000, 1)[0] for work in stories.works[::5]]
    answers = [a for text in texts for a in verify(papers, text).to_frame()["answer"]]
    assert "yes" not in answers
    assert answers.count("no") > 0.8 * len(answers)


def test_an_author_in_the_same_genre_is_not_verified_against_distant_rivals(papers, stories):
    jay = [work for work in papers.works if work.author == "Jay"]
    shelf = Shelf("distant", (*jay, *(w for w in stories.works if w.author != "Burroughs")))
    others = [replace(w, author="Jay") for w in papers.works if w.author == "Hamilton"]
    assert (verify_claims(shelf, others)["same"] == True).mean() < 0.25  # noqa: E712


def test_a_small_class_reaches_yes():
    works = [
        Work(a, f"{a}{n}", prose(a, 400, n)) for a in ("Alder", "Birch", "Cedar") for n in "123"
    ]
    table = verify(Shelf("class", tuple(works)), prose("Birch", 500, "new")).to_frame()
    assert (table["author"][0], table["answer"].tolist()) == ("Birch", ["yes", "no", "no"])


def test_one_known_text_is_enough(papers, stories):
    shelf = Shelf("one", (papers.works[0],))
    hamilton = [work for work in papers.works[1:] if work.author == "Hamilton"]
    own = verify_claims(shelf, hamilton)["same"]
    others = verify_claims(shelf, [replace(w, author="Hamilton") for w in stories.works])["same"]
    assert own.tolist().count(False) <= 2 < own.tolist().count(True)
    assert others.tolist().count(True) == 0 < others.tolist().count(False)


def test_the_order_of_two_texts_makes_no_difference(papers):
    first, second = papers.works[:2]
    assert same_author(first, second).log_odds == pytest.approx(same_author(second, first).log_odds)


def test_a_writer_is_not_their_own_rival():
    first, second = SHELF.works[:2]
    others = Shelf("others", tuple(work for work in SHELF.works if work.author != first.author))
    assert same_author(first, second, SHELF).log_odds == same_author(first, second, others).log_odds
    alone = Shelf("alone", (first, second))
    assert same_author(first, second, alone).log_odds == same_author(first, second).log_odds


def test_rounded_evidence_prints_short():
    evidence = same_author(*SHELF.works[:2]).evidence().round(1)
    assert max(len(str(cell)) for row in evidence.to_numpy()[:, 1:] for cell in row) <= 5


def test_names_and_the_order_of_files_make_no_difference():
    renamed = [replace(w, author=w.author.replace("Alder", "Zelkova")) for w in SHELF.works[::-1]]
    text = prose("Alder", 300, "asked")
    assert verify(Shelf("renamed", tuple(renamed)), text).probability("Zelkova") == pytest.approx(
        verify(SHELF, text).probability("Alder"), abs=1e-4
    )


@pytest.mark.parametrize(
    "text",
    ["", "Hello world", "12345 678 " * 300, "Il pleuvait encore quand nous sommes partis. " * 50],
    ids=["empty", "short", "numbers", "French"],
)
def test_what_cannot_be_compared_is_no_evidence(papers, text):
    for claim in (verify(papers, text).claim("Jay"), same_author(papers.works[0], text)):
        assert (claim.probability, claim.same) == (0.5, None)
        assert "30 words of prose" in claim.strength


def test_a_text_filed_under_two_authors_counts_for_both():
    shelf = replace(SHELF, works=(*SHELF.works, replace(SHELF.works[0], author="Alias")))
    assert verify(shelf, prose("Alder", 1000, "asked")).probability("Alias") > 0.5


def test_the_evidence_shows_the_known_marker(papers):
    evidence = (
        verify(papers, next(w for w in papers.works if w.disputed)).claim("Hamilton").evidence()
    )
    upon = evidence.set_index("word").loc["upon"]
    assert (upon["text"], upon["weight"] < 0) == (0, True)
    assert upon["known"] == pytest.approx(
        3, abs=0.5
    )  # Mosteller and Wallace: 3.24 a thousand words


def test_claims_keep_their_order_and_point_out_copies():
    texts = [prose("Cedar", 900, "new"), prose("Cedar", 900, "new"), SHELF.works[0].text]
    table = verify_claims(
        SHELF, pd.DataFrame({"author": ["cedar", "Birch", "Alder"], "text": texts})
    )
    assert table["same"].tolist() == [True, False, True]
    assert table["copy_of"].tolist() == [None, None, "Alder at Spring (Alder)"]
    with pytest.raises(Refusal, match="has no Elm"):
        verify_claims(SHELF, Work("Elm", "Essay", texts[0]))
    with pytest.raises(Refusal, match="has no author"):
        verify_claims(SHELF, texts[0])


def test_one_novelist_alone_is_told_from_the_others(stories):
    """Irving is not among the writers of the English background."""
    known, *own = (work for work in stories.works if work.author == "Irving")
    others = [work for work in stories.works if work.author != "Irving"]
    odds = (
        shelf_verifier(Shelf("alone", (known,))).log_odds(
            [text for work in works for text in excerpts(work, 2000, 3)]
        )
        for works in (own, others)
    )
    true, false = (some[:, 0] for some in odds)
    assert (true[:, None] > false).mean() > 0.9
    assert expit(np.median(true)) > NO
