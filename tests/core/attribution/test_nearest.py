import pytest
from hypothesis import given
from hypothesis import strategies as st

from quillprint.core.attribution.nearest import passage_index
from quillprint.core.corpus.shelf import Shelf, Work
from tests.invented import invented_shelf, prose

PLANTED = "The lighthouse keeper trimmed his lamp, and counted the herring boats as they came home."
LOOSER = "A lamp burned for the boats, though the keeper slept."


@pytest.fixture(scope="module")
def shelf():
    def planting(author, title, sentence):
        return Work(author, title, f"{prose(author, 500, 1)} {sentence} {prose(author, 500, 2)}")

    plants = (planting("Alder", "The Light", PLANTED), planting("Birch", "The Lamp", LOOSER))
    return Shelf("planted", invented_shelf().works + plants)


@pytest.fixture(scope="module")
def index(shelf):
    return passage_index(shelf)


def test_the_likest_passage_comes_first_and_points_to_the_shared_phrase(index):
    found = index.nearest("No keeper of a lamp ever counted the herring boats twice.")
    assert found.original is None
    assert [passage.title for passage in found.similar[:2]] == ["The Light", "The Lamp"]
    first = found.similar[0]
    assert first.text[slice(*first.focus)] == "counted the herring boats"


@pytest.mark.parametrize(
    "pasted", [PLANTED, PLANTED.upper(), PLANTED.replace(" ", "\r\n"), f"“{PLANTED} And th"]
)
def test_a_quotation_is_traced_however_it_was_typed(index, pasted):
    found = index.nearest(pasted)
    assert found.original.title == "The Light"
    assert PLANTED in found.original.text
    assert found.similar[0].title == "The Lamp"


def test_one_borrowed_sentence_does_not_put_a_long_text_in_the_shelf(index):
    assert index.nearest(f"{PLANTED} {prose('Alder', 300, 'new')}").original is None


def test_a_shared_name_is_no_likeness(index):
    assert index.nearest("Marisol").similar == []


def test_a_work_with_no_full_stop_still_gives_short_passages():
    endless = Work("Alder", "Breathless", prose("Alder", 2000).replace(".", "").replace("\n", " "))
    (passage,) = passage_index(Shelf("endless", (endless,))).nearest("a sailor").similar
    assert len(passage.text.split()) <= 3 * 48


@given(st.data())
def test_any_stretch_of_a_work_is_traced_to_it(shelf, index, data):
    work = data.draw(st.sampled_from(shelf.works))
    words = work.text.split()
    start = data.draw(st.integers(0, len(words) - 15))
    stretch = words[start : start + data.draw(st.integers(15, 400))]
    assert index.nearest(" ".join(stretch)).original.title == work.title


@given(st.lists(st.sampled_from(["the", "lamp", "sailor", ".", "Quenby"]) | st.text(max_size=5)))
def test_whatever_is_typed_gets_real_passages_from_different_works(shelf, index, words):
    texts = {work.title: work.text for work in shelf.works}
    similar = index.nearest(" ".join(words)).similar
    assert all(passage.text in texts[passage.title] for passage in similar)
    assert len({passage.title for passage in similar}) == len(similar) <= 3
