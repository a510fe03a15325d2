from dataclasses import replace

import numpy as np
import pytest

from quillprint.core.attribution.results import Attribution
from quillprint.core.corpus.shelf import Work
from quillprint.core.corpus.sources import open_shelf
from quillprint.core.errors import Refusal
from quillprint.core.stylometry.questions import asked_text, disputed_works, set_aside
from quillprint.core.stylometry.verdicts import METHODS, Verdict, verdicts
from quillprint.core.stylometry.verification import Verification, verify
from tests.invented import invented_shelf, prose

SHELF = invented_shelf()


def asked(text):
    return Work("Unknown", "Asked", text)


def test_delta_and_the_overall_verdict_give_the_twelve_papers_to_madison():
    results = verdicts(open_shelf("federalist"))
    assert [int(result.title.split()[-1]) for result in results] == [*range(49, 59), 62, 63]
    assert {(result.votes["delta"], result.verdict) for result in results} == {("Madison",) * 2}


@pytest.mark.parametrize("works", [1, 3])
def test_all_three_methods_find_the_author(works):
    (result,) = verdicts(invented_shelf(works=works), [asked(prose("Cedar", 1500, "asked"))])
    assert (result.verdict, result.unanimous) == ("Cedar", True)


@pytest.mark.parametrize(
    ("votes", "doubt", "outsider", "verdict", "said"),
    [
        ("AAA", None, False, "A", "A: all three methods agree."),
        ("ABB", None, False, "B", "two methods"),
        ("ABC", None, False, None, "disagree"),
        ("AB-", None, False, None, "disagree"),
        ("AAA", "outsider", False, "A", "may be by someone else"),
        ("AAA", "outsider", True, None, "None of these authors"),
        ("A--", "unsure", False, None, "main model alone"),
        ("A--", None, False, "A", "main model alone"),
    ],
)
def test_the_overall_verdict(votes, doubt, outsider, verdict, said):
    cast = {m: vote.strip("-") or None for m, vote in zip(METHODS, votes, strict=True)}
    result = Verdict("Text", Attribution(900, {"A": 0.6, "B": 0.4}, doubt), None, cast, outsider)
    assert result.verdict == verdict
    assert said in result.summary


def test_gibberish_gets_no_vote_and_a_few_words_only_the_models():
    gibberish, short = verdicts(SHELF, [asked("zxq vbn qwp " * 500), asked("The old harbour.")])
    assert (gibberish.reason, set(gibberish.votes.values())) == ("not-prose", {None})
    assert short.votes == {"model": "Alder", "delta": None, "discriminant": None}


def test_a_text_that_was_learned_from_is_pointed_out():
    copy, new = verdicts(SHELF, [asked(SHELF.works[4].text[2000:9000]), asked(prose("Birch", 900))])
    assert copy.summary.endswith("learned this very text, in Birch at Summer (Birch).")
    assert new.original is None


def test_nothing_to_ask_about_is_refused():
    with pytest.raises(Refusal, match="no disputed works"):
        verdicts(SHELF)
    with pytest.raises(Refusal, match=r"marks\.txt.* has no words"):
        asked_text("marks.txt", b"?! ...")


def test_a_work_set_aside_takes_its_other_volumes_with_it():
    volumes = [replace(work, part_of="saga") for work in SHELF.works[:2]]
    shelf = set_aside(replace(SHELF, works=(*volumes, *SHELF.works[2:])), volumes[:1])
    assert [work.title for work in disputed_works(shelf)] == [work.title for work in volumes]


def test_verification_says_yes_to_the_author_and_no_to_the_rest():
    table = verify(SHELF, asked(prose("Birch", 3000, "asked"))).by_author()
    assert (table["author"][0], table["answer"].tolist()) == ("Birch", ["yes", "no", "no"])
    assert "yes" not in set(verify(SHELF, asked(prose("Damson", 3000))).by_author()["answer"])


@pytest.mark.parametrize(
    ("chances", "answers"),
    [
        ([0.1, 0.05, 0.0], ["no", "no", "no"]),
        ([0.6, 0.2, 0.01], ["can't tell", "can't tell", "no"]),
        ([0.005] * 100, ["can't tell"] * 100),
    ],
    ids=["an outsider", "two left", "no evidence among many authors"],
)
def test_a_low_probability_is_a_no_only_on_evidence(chances, answers):
    result = Verification(tuple(map(str, range(len(chances)))), None, np.array([chances]))
    assert list(map(result.answer, result.authors)) == answers
