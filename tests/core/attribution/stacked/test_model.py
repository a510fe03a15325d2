import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quillprint.core.arrays import softmax
from quillprint.core.attribution.attributor import learn
from quillprint.core.attribution.config import VIEWS, Config
from quillprint.core.attribution.masked import typing_habits
from quillprint.core.attribution.stacked.prior import load_prior
from quillprint.core.attribution.stacked.profiles import SCORE_NAME
from quillprint.core.attribution.stacked.views import make_views, score_names
from quillprint.core.corpus.shelf import COLLECTED, Shelf, Work
from quillprint.core.errors import Refusal
from quillprint.core.text.tokeniser import tokenise
from tests.invented import invented_shelf, prose

QUOTES = {"Curly": "“”", "Straight": '""'}


def typed(quotes, seed, words=400):
    """One writer's prose, so that only the quotation marks can tell two typists apart."""
    sentences = prose("Alder", words, seed).split(". ")
    return " ".join(f"{quotes[0]}{sentence}.{quotes[1]}" for sentence in sentences)


def typists(quotes):
    works = (Work(a, str(n), typed(quotes[a], f"{a}{n}")) for a in quotes for n in range(4))
    return Shelf("typists", tuple(works))


def chances(attributor):
    results = attributor.attribute([typed(quotes, "new") for quotes in QUOTES.values()])
    return [result.probabilities["Curly"] for result in results]


def test_typing_counts_where_it_holds_across_short_works():
    curly, straight = chances(learn(typists(QUOTES)))
    assert curly > 0.8 > 0.2 > straight


def test_typing_counts_for_nothing_where_it_parted_no_held_out_works():
    curly, straight = chances(learn(typists(dict.fromkeys(QUOTES, '""'))))
    assert curly == straight


def test_typing_counts_for_nothing_in_long_works_or_in_an_only_work():
    shelf = typists(QUOTES)
    chapters = Shelf("books", tuple(replace(work, part_of="Book") for work in shelf.works))
    for attributor in (learn(shelf, config=Config(longest_typed_work=300)), learn(chapters)):
        curly, straight = chances(attributor)
        assert curly == straight


def test_the_typing_of_a_tables_rows_counts_only_when_names_do():
    works = (Work(a, COLLECTED, typed(quotes, a, 2000)) for a, quotes in QUOTES.items())
    table = Shelf("rows", tuple(works))
    curly, straight = chances(learn(table, keep_names=True))
    assert curly > 0.8 > 0.2 > straight
    curly, straight = chances(learn(table))
    assert curly == straight


def test_a_large_shelf_knows_new_words_by_their_parts():
    def coinages(ending, seed, count):
        rng = random.Random(seed)
        stems = ("".join(rng.choices("bcdfghklmnprst", k=4)) for _ in range(count))
        return " ".join(f"The {stem}{ending} and the door." for stem in stems)

    endings = {"Alder": "aturen", "Birch": "ismoen"}  # the suffixes see only the last two letters
    works = (
        Work(a, str(n), coinages(e, a + str(n), 2000)) for a, e in endings.items() for n in "12"
    )
    attributor = learn(Shelf("coined", tuple(works)), config=Config(medium_shelf=0))
    results = attributor.attribute([coinages(e, "new", 12) for e in endings.values()])
    assert [r.probabilities[a] > 0.75 for r, a in zip(results, endings, strict=True)] == [True] * 2


def test_a_large_shelf_may_have_no_rare_words():
    attributor = learn(invented_shelf(), config=Config(medium_shelf=0))
    assert "subwords" in attributor.settings["config"]["views"]
    assert attributor.attribute(prose("Birch", 300, "new"))[0].verdict == "Birch"


@given(
    st.lists(st.sampled_from(["a", "don't", "don’t", " ", "--", "—", "“", '"', "😀"])).map("".join)
)
def test_a_texts_typing_habits_do_not_depend_on_the_text_before(text):
    alone, after = (typing_habits(tokenise(texts), texts) for texts in ([text], ["“Ah…", text]))
    assert np.array_equal(alone, after[3:])


def test_the_prior_weighs_exactly_the_scores_that_the_views_give():
    views = make_views(Config(), tokens=1000, authors=2, keep_names=False, rows=True)
    assert {*score_names(views), SCORE_NAME} == set(load_prior().stacker)


def test_every_view_that_may_be_named_is_made():
    assert {view.name for view in make_views(Config(), 1000, 2, False)} == set(VIEWS)


@pytest.mark.parametrize(
    ("views", "message"), [(("words", "sufixes"), "no view “sufixes”"), (("suffixes",), "“words”")]
)
def test_wrong_views_are_refused(views, message):
    with pytest.raises(Refusal, match=message):
        Config(views=views)


def test_the_order_of_the_views_has_no_effect():
    backwards = learn(typists(QUOTES), config=Config(views=VIEWS[::-1]))
    assert chances(backwards) == chances(learn(typists(QUOTES)))


def test_a_score_that_the_prior_lacks_says_how_to_learn_it():
    with pytest.raises(LookupError, match=r"rhymes linear.*benchmarks\.prior"):
        load_prior().stacker_weights(["rhymes linear"], 1000)


def test_the_evidence_of_a_text_of_many_windows_adds_up():
    attributor = learn(invented_shelf())
    text = " ".join(prose(author, 5000, "new") for author in attributor.authors)
    (result,) = attributor.attribute(text)
    total = attributor.explain(text).contributions.sum(axis=0, dtype=float)
    assert np.log(softmax(total)) == pytest.approx(
        np.log([*result.probabilities.values()]), abs=0.01
    )


@pytest.mark.parametrize("authors", [("Alder", "Birch"), ("Alder", "Birch", "Cedar")])
def test_every_work_on_the_shelf_is_named_as_its_authors(authors):
    shelf = invented_shelf(authors)
    verdicts = [result.verdict for result in learn(shelf).attribute(shelf.works)]
    assert verdicts == [work.author for work in shelf.works]


def test_two_authors_can_tell_an_outsider():
    attributor = learn(invented_shelf(("Alder", "Birch")))
    own, other = attributor.attribute([prose("Alder", 1000, "new"), prose("Damson", 1000)])
    assert (own.verdict, other.verdict) == ("Alder", None)
