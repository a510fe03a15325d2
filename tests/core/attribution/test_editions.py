import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quillprint.core.attribution.attributor import learn
from quillprint.core.attribution.config import Config
from quillprint.core.attribution.editions import read_spellings, skeleton
from quillprint.core.attribution.evaluation import evaluate
from quillprint.core.corpus.shelf import Shelf
from quillprint.core.corpus.sources import open_shelf
from quillprint.core.errors import Refusal
from tests.invented import invented_shelf, prose

OLD = {"had": "hadde", "door": "doore", "hand": "hande", "old": "olde", "dark": "darke"}
OLD |= {"road": "roade", "voice": "uoice", "said": "sayd", "found": "founde", "long": "longe"}


def old_edition(text):
    """Other spellings, and other punctuation."""
    return re.sub(r"\w+", lambda word: OLD.get(word[0], word[0]), text).replace(" and", "; and")


def shares(result):
    return list(result.probabilities.values())


@pytest.fixture(scope="module")
def invented():
    return learn(invented_shelf())


def test_an_edition_that_one_author_has_on_the_shelf_does_not_pass_for_that_author():
    """Ash and Elm write alike, but all of Elm's works are in the old edition."""
    works = invented_shelf(["Alder"], works=8).works
    elm = [replace(w, author="Elm", content=old_edition(w.text)) for w in works[:4]]
    model = learn(Shelf("editions", (*elm, *(replace(w, author="Ash") for w in works[4:]))))
    texts = [prose("Alder", 600, seed) for seed in range(6)]
    results = model.attribute([*texts, *map(old_edition, texts)])
    assert sum(result.other_edition for result in results) == 6
    for result in results:
        assert not result.other_edition or max(shares(result)) < 0.8


def test_a_text_of_another_edition_is_judged_on_its_words_and_says_so(invented):
    text = prose("Birch", 400, "new")
    usual, old, bare = invented.attribute([text, old_edition(text), text.replace(".", "")])
    assert [r.other_edition for r in (usual, old, bare)] == [False, True, True]
    assert [r.verdict for r in (usual, old, bare)] == ["Birch"] * 3
    assert "unlike the shelf's" in old.explanation
    assert invented.explain(old_edition(text)).is_word.all()


def test_a_line_of_dialect_is_not_another_edition(invented):
    speech = f'"{" ".join(OLD.values())}."'
    (result,) = invented.attribute(f"{prose('Birch', 150, 'new')} {speech}")
    assert not result.other_edition


@pytest.mark.parametrize(
    ("variant", "word", "same"),
    [("shee", "she", True), ("neede", "need", True), ("tellee", "tell", False)],
)
def test_a_final_ee_is_an_old_spelling_only_in_the_shortest_words(variant, word, same):
    assert (skeleton(variant) == skeleton(word)) == same


@given(
    st.lists(
        st.sampled_from([" ", ", ", "; ", " -- ", "! ", '? "', ": "]), min_size=30, max_size=30
    )
)
def test_ignored_punctuation_changes_nothing(marks):
    model = learn(invented_shelf(), config=Config(ignore_punctuation=True))
    words = prose("Damson", 60).lower().replace(".", "").split()[:30]
    marked = "".join(word + mark for word, mark in zip(words, marks, strict=True))
    plain, other = model.attribute([" ".join(words), marked])
    assert shares(other) == pytest.approx(shares(plain), abs=1e-6)


@pytest.mark.parametrize("text", ["", "?!", "Yes"])
def test_with_punctuation_ignored_next_to_nothing_gets_no_author(text):
    model = learn(invented_shelf(), config=Config(ignore_punctuation=True))
    assert model.attribute(text)[0].verdict is None
    assert np.isfinite(model.explain(text).contributions).all()


def test_a_model_without_punctuation_can_be_evaluated():
    result = evaluate(invented_shelf(), config=Config(ignore_punctuation=True))
    assert result.by_length["200"].accuracy > 0.95


def test_a_table_of_spellings_holds_on_the_shelf_and_in_the_text():
    model = learn(invented_shelf(), config=Config(spellings=(("Harbour", "harbor"),)))
    first, second = model.attribute([f"they came to the {word}" for word in ("harbour", "harbor")])
    assert shares(first) == pytest.approx(shares(second))
    assert second.leader == "Alder"


@pytest.mark.parametrize("data", [b"Doe,do\r\n\r\n'tis; tis", b'"doe"\t"do"\ntis  tis\n'])
def test_spellings_are_read_with_any_separator(data):
    assert read_spellings("s.csv", data) == (("doe", "do"), ("tis", "tis"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"doe", "a variant and a word"), (b"to-day,today", "one word"), (b" ", "no")],
)
def test_a_bad_table_of_spellings_is_refused(data, cause):
    with pytest.raises(Refusal, match=f"s.csv: .*{cause}"):
        read_spellings("s.csv", data)


def test_a_play_in_old_spelling_does_not_go_to_the_author_who_has_such_editions(shared_data):
    plays = [w for w in open_shelf(shared_data / "plays").works if "Henry" not in w.author]
    (asked,) = (work for work in plays if "Kinsmen" in work.title)
    model = learn(Shelf("plays", tuple(work for work in plays if work is not asked)))
    (result,) = model.attribute(asked)
    assert result.other_edition
    assert result.verdict != "Marlowe"
    assert result.probabilities["Marlowe"] < 0.7
