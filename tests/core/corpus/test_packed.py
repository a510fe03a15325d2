import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quillprint.core.corpus import packed
from quillprint.core.corpus.packed import Packed
from tests.invented import invented_shelf


@given(st.text("aé—😀\n", max_size=30), st.integers(-35, 35), st.integers(-35, 35))
def test_it_is_measured_sliced_and_encoded_as_the_string_is(text, start, stop):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(packed, "_PAGE", 4)
        stored = pickle.loads(pickle.dumps(Packed(text)))
        assert (len(stored), stored[:], stored[start:stop]) == (len(text), text, text[start:stop])
        assert stored.encode(errors="replace") == text.encode()


def test_half_a_character_keeps_its_place():
    assert Packed("a\ud83db")[1:] == "?b"


def test_a_packed_shelf_is_the_same_shelf():
    shelf = invented_shelf()
    stored = shelf.packed()
    assert (stored, hash(stored), stored.fingerprint) == (shelf, hash(shelf), shelf.fingerprint)
    assert stored != invented_shelf(words=2000)
