import random
import unicodedata
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quillprint.core.arrays import softmax
from quillprint.core.attribution import attributor as attributor_module
from quillprint.core.attribution.attributor import fit, learn, learn_preliminary
from quillprint.core.attribution.evaluation import evaluate, examples
from quillprint.core.attribution.sample import whole_sample
from quillprint.core.corpus.shelf import COLLECTED, Shelf, Work
from quillprint.core.corpus.shelf_tokens import shelf_tokens
from quillprint.core.corpus.sources import open_shelf
from quillprint.core.errors import Refusal
from tests.invented import FAVOURITES, invented_shelf, prose

SENTENCE = "“I don’t know,” said Tarquin--_very_ slowly--“whether the café was open...”"


@pytest.fixture(scope="module")
def invented():
    return learn(invented_shelf())


@pytest.fixture(scope="module")
def storytellers():
    return learn(open_shelf("storytellers"))


def odds(attributor, text):
    return np.array(list(attributor.attribute([text])[0].probabilities.values()))


def test_names_the_author_of_unseen_prose(invented):
    results = invented.attribute([prose(author, 300, "new") for author in invented.authors])
    assert [result.verdict for result in results] == ["Alder", "Birch", "Cedar"]
    assert all(result.record > 0.9 for result in results)


def test_an_outsider_is_declined_but_still_resembles_someone(invented):
    (result,) = invented.attribute([prose("Damson", 1000)])
    assert (result.verdict, result.reason) == (None, "outsider")
    assert result.leader in result.headline
    own, other = invented.verify([prose("Alder", 1000, "new"), prose("Damson", 1000)])
    assert own[0] > 0.9 > 0.1 > other.sum()


@given(st.text(max_size=80))
def test_any_text_gets_probabilities_that_sum_to_one(invented, text):
    assert odds(invented, text).sum() == pytest.approx(1)
    assert np.isfinite(invented.explain(text).contributions).all()


@given(st.lists(st.sampled_from(["", "!", "the harbour", prose("Birch", 40), "x " * 300])))
def test_a_text_gets_the_same_answer_in_any_company(invented, texts):
    together = [list(result.probabilities.values()) for result in invented.attribute(texts)]
    assert np.allclose(together, [odds(invented, text) for text in texts], atol=1e-4)


def test_a_batch_in_several_pieces_keeps_its_order(invented, monkeypatch):
    monkeypatch.setattr(attributor_module, "_CHARACTERS_AT_ONCE", 2000)
    authors = ["Cedar", "Alder", "Birch"] * 4
    texts = [prose(author, 200, seed) for seed, author in enumerate(authors)]
    assert [result.leader for result in invented.attribute(texts)] == authors


def test_the_number_of_cores_changes_nothing(invented, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    alone = fit(whole_sample(shelf_tokens(invented_shelf())), False, "quillprint")
    assert np.array_equal(odds(alone, "upon the road"), odds(invented, "upon the road"))


def test_a_name_counts_only_on_request(invented):
    named = learn(invented_shelf(), keep_names=True)
    first, second = "They found Quenby at the door.", "They found Marisol at the door."
    assert np.array_equal(odds(invented, first), odds(invented, second))
    assert [r.leader for r in named.attribute([first, second])] == ["Alder", "Birch"]
    assert invented.explain(first).names.tolist() == [0, 0, 1, 0, 0, 0, 0]
    assert not named.explain(first).names.any()


def test_a_prolific_author_gets_no_head_start():
    papers = [work.text for work in open_shelf("federalist").works if work.author == "Hamilton"]
    paragraphs = random.Random(0).sample("\n\n".join(papers).split("\n\n"), 600)
    parts = {"Much": np.arange(360).reshape(3, -1), "Little": np.arange(360, 405).reshape(3, -1)}
    works = [
        Work(author, str(n), "\n\n".join(paragraphs[p] for p in part))
        for author in parts
        for n, part in enumerate(parts[author])
    ]
    results = learn(Shelf("one hand", tuple(works))).attribute(paragraphs[405:])
    assert np.mean([r.probabilities["Much"] for r in results]) == pytest.approx(0.5, abs=0.1)
    assert np.mean([result.verdict is not None for result in results]) < 0.05


def test_one_story_an_author_vouches_for_nothing_but_a_table_of_passages_does():
    stories = invented_shelf(works=1)
    rows = Shelf("rows", tuple(replace(work, title=COLLECTED) for work in stories.works))
    texts = [prose("Alder", 200, "new"), prose("Damson", 1000)]
    own, strange = learn(stories).attribute(texts)
    assert (own.verdict, own.record, strange.reason) == ("Alder", None, "unsure")
    own, strange = learn(rows).attribute(texts)
    assert (own.verdict, own.record, strange.reason) == ("Alder", pytest.approx(1), "outsider")


@pytest.mark.parametrize(
    "edition",
    [
        '"I don\'t know," said Tarquin—very slowly—"whether the café was open…"',
        "'I don't know,' said Ossian -- very\r\nslowly -- 'whether the café was open . . .'",
        unicodedata.normalize("NFD", SENTENCE),
    ],
)
def test_an_editions_habits_change_nothing(storytellers, edition):
    assert odds(storytellers, edition) == pytest.approx(odds(storytellers, SENTENCE))


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n ",
        "?!... ---",
        "12 345 6789",
        "asdf qwer zxcv uiop hjkl",
        "the " * 200,
        "Je ne sais pas ce que vous voulez dire, mais nous partirons demain matin.",
        "Als der Morgen kam, war das ganze Haus noch still und niemand wusste etwas davon.",
        "Вечером мы долго сидели у реки и говорили о будущем.",
    ],
)
def test_what_is_not_prose_gets_no_author(storytellers, text):
    (result,) = storytellers.attribute([text])
    assert (result.verdict, result.reason) == (None, "not-prose")


def test_shuffled_words_are_not_prose(storytellers):
    words = open_shelf("federalist").works[0].text.split()[:400]
    shuffled = random.Random(0).sample(words, len(words))
    real, salad = storytellers.attribute([" ".join(words), " ".join(shuffled)])
    assert real.reason != "not-prose"
    assert salad.reason == "not-prose"


@pytest.mark.parametrize("text", ["Yes.", "Good morning!", "he went home", "IT WAS A DARK NIGHT."])
def test_a_few_plain_words_get_doubt(storytellers, text):
    (result,) = storytellers.attribute([text])
    assert result.reason == "unsure"


def test_the_evidence_adds_up_to_the_probabilities(storytellers):
    for text in (SENTENCE, open_shelf("federalist").works[0].text):
        total = storytellers.explain(text).contributions.sum(axis=0)
        assert softmax(total) == pytest.approx(odds(storytellers, text), abs=2e-3)


def test_removing_the_strongest_words_hurts_the_leader_most(storytellers):
    rng, wins = np.random.default_rng(0), []
    for work in open_shelf("federalist").works[:25]:
        text = " ".join(work.text.split()[100:160])
        evidence, before = storytellers.explain(text), odds(storytellers, text)
        words = np.flatnonzero(evidence.is_word)
        weights = evidence.weights(storytellers.authors[before.argmax()])[words]
        ranked = words[np.argsort(-weights)]
        left = []
        for removed in (ranked[:5], rng.choice(ranked[5:], 5, replace=False)):
            letters = list(text)
            for token in removed:
                span = slice(evidence.starts[token], evidence.ends[token])
                letters[span] = " " * (span.stop - span.start)
            left.append(odds(storytellers, "".join(letters))[before.argmax()])
        wins.append(left[0] < min(left[1], before.max()))
    assert np.mean(wins) >= 0.9


def test_two_authors_can_be_set_against_each_other(invented):
    evidence = invented.explain("the harbour and the parlour")
    weights = evidence.weights("Alder", "Birch")
    assert (weights.argmax(), weights.argmin()) == (1, 4)
    assert np.array_equal(weights, -evidence.weights("Birch", "Alder"))


@pytest.mark.parametrize(("works", "words"), [(1, 60), (1, 2000), (2, 80)])
def test_the_smallest_shelves_can_be_learned(works, words):
    attributor = learn(invented_shelf(("Alder", "Birch"), works, words))
    assert odds(attributor, prose("Alder", 300, "new"))[0] > 0.5


def test_text_without_punctuation_can_be_learned():
    works = [
        replace(w, content=" ".join(w.text.replace(".", "").split()))
        for w in invented_shelf().works
    ]
    attributor = learn(Shelf("breathless", tuple(works[::3])))
    assert attributor.attribute([prose("Cedar", 300, "new")])[0].leader == "Cedar"


def test_an_author_with_a_few_words_is_left_out_or_refused():
    few = Work("Damson", "Note", "Back soon.")
    assert "Damson" not in learn(Shelf("s", (*invented_shelf().works, few))).authors
    with pytest.raises(Refusal, match="too little text by Damson"):
        learn(Shelf("s", (*invented_shelf(["Alder"]).works, few)))


def test_refusals_name_the_cause(invented):
    with pytest.raises(Refusal, match="only one author, Alder"):
        learn(invented_shelf(["Alder"]))
    with pytest.raises(Refusal, match="no model called oracle"):
        learn(invented_shelf(), model="oracle")
    with pytest.raises(Refusal, match="20,000,000 characters"):
        invented.attribute(["a" * 20_000_001])


def test_too_many_authors_are_refused():
    works = (Work(f"Author {n}", "Note", prose("Alder", 60, n)) for n in range(301))
    with pytest.raises(Refusal, match="Up to 300 authors"):
        learn(Shelf("crowd", tuple(works)))


@settings(max_examples=15)
@given(
    st.lists(
        st.lists(st.sampled_from([3, 55, 400]), min_size=1, max_size=3), min_size=2, max_size=4
    ),
    st.booleans(),
)
def test_a_ragged_shelf_is_learned_and_tested_or_plainly_refused(sizes, breathless):
    works = [
        Work(author, str(n), text.replace(".", "").replace("\n", " ") if breathless else text)
        for author, own in zip(FAVOURITES, sizes, strict=False)
        for n, words in enumerate(own)
        for text in [prose(author, words, n)]
    ]
    shelf = Shelf("ragged", tuple(works))
    if sum(max(own) >= 55 for own in sizes) < 2:
        with pytest.raises(Refusal, match="too little text"):
            learn(shelf)
        return
    for attributor in (learn(shelf), examples(shelf)[1]):
        assert odds(attributor, prose("Alder", 30, "new")).sum() == pytest.approx(1)
    try:
        cards = evaluate(shelf).by_length.values()
    except Refusal as refusal:
        assert "too few whole sentences" in str(refusal)
    else:
        assert all(np.isfinite(card.log_loss) for card in cards)


@pytest.mark.parametrize("text", ["Hello world", "Hello", "upon", "Hello world."])
def test_a_word_or_two_names_nobody(storytellers, text):
    (result,) = storytellers.attribute([text])
    assert result.verdict is None
    # With its stop it is a whole sentence, and so short a one is real evidence.
    assert text.endswith(".") or max(result.probabilities.values()) < 0.75


def test_the_first_words_of_a_sentence_are_no_surer_than_right():
    sample = whole_sample(shelf_tokens(open_shelf("storytellers")))
    unread = sample.folds(3).of == 0
    attributor, held = fit(sample[~unread], False, "quillprint"), sample[unread]
    chosen = held.spread(np.arange(len(held) + 1), 300, held.words >= 8)
    passages = [held.shelf.passage(held.starts[s], held.stops[s]) for s in chosen]
    results = attributor.attribute([" ".join(p.text.split()[:2]) for p in passages])
    right = np.mean([r.leader == p.author for r, p in zip(results, passages, strict=True)])
    assert np.mean([max(r.probabilities.values()) for r in results]) < right + 0.07


@settings(max_examples=8)
@given(
    st.permutations(["Zed", "Abe", "Moe"]),
    st.permutations(range(9)),
    st.sampled_from(["quillprint", "quillprint", "forests", "logistic"]),
)
def test_names_and_the_order_of_files_change_nothing(names, order, model):
    shelf, texts = invented_shelf(words=500), ["upon the old road", prose("Damson", 200)]
    renamed = dict(zip(shelf.authors, names, strict=True))
    works = [
        replace(shelf.works[w], author=renamed[shelf.works[w].author], title=str(place))
        for place, w in enumerate(order)
    ]
    before = learn(shelf, model=model).attribute(texts)
    after = learn(Shelf("other", tuple(works)), model=model).attribute(texts)
    for old, new in zip(before, after, strict=True):
        assert {renamed[a]: p for a, p in old.probabilities.items()} == new.probabilities
        assert (old.reason, old.outsider) == (new.reason, new.outsider)


@pytest.mark.filterwarnings("ignore:invalid value")
def test_a_damaged_model_gives_no_verdict(invented):
    stacker = replace(invented.model.stacker, offsets=np.full(3, np.nan))
    damaged = replace(invented, model=replace(invented.model, stacker=stacker))
    for ask in (damaged.attribute, damaged.verify, damaged.explain):
        with pytest.raises(Refusal, match="damaged"):
            ask(prose("Alder", 200, "new"))


@given(st.sampled_from([1, 3]), st.integers(0, 10), st.integers(1, 40))
def test_the_verdict_and_the_chance_of_an_outsider_tell_one_story(works, own, strange):
    attributor = learn(invented_shelf(works=works))
    text = f"{prose('Alder', 30 * own, 'new')} {prose('Damson', 10 * strange)}"
    (result,), (chances,) = attributor.attribute(text), attributor.verify(text)
    assert [a for a in attributor.authors if result.is_by(a)] == [result.verdict] * (
        result.reason is None
    )
    if result.outsider is not None:
        assert 1 - chances.sum() == pytest.approx(result.outsider)
        assert result.reason != ("outsider" if result.outsider <= 0.5 else None)
    else:
        assert result.reason != "outsider"


def test_a_verdict_and_its_evidence_are_tables(invented):
    text = "They walked to the harbour whilst the sailor found the anchor."
    first = invented.attribute(text)[0].to_frame().iloc[0]
    assert (first["author"], first["named"]) == ("Alder", True)
    assert invented.explain(text).to_frame()["Alder"].idxmax() in FAVOURITES["Alder"]


def test_a_preliminary_model_is_offered_only_while_a_long_fit_is_ahead(monkeypatch):
    shelf = invented_shelf(words=3100)
    assert learn_preliminary(shelf) is None
    monkeypatch.setattr("quillprint.core.attribution.attributor._PRELIMINARY_WORDS", 6000)
    preliminary = learn_preliminary(shelf)
    assert preliminary.settings["config"]["views"] == ("words",)
    assert preliminary.attribute(prose("Birch", 200, "new"))[0].leader == "Birch"
    learn(shelf)
    assert learn_preliminary(shelf) is None
