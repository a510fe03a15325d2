from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quillprint.core.text.names import capitalises_nouns, find_names
from quillprint.core.text.sentences import sentence_bounds
from quillprint.core.text.tokeniser import tokenise

GERMAN = (
    "Da kam Lotte, und der Garten ist nicht weit. Ich sah Lotte in dem alten Garten. "
    "Es fragte Lotte nach Brot und Salz, und sie ging zu ihrem Bruder."
)


def names_in(*texts, familiar=None):
    tokens = tokenise(texts)
    known = None if familiar is None else tokens.among(familiar)
    names = find_names(tokens, sentence_bounds(tokens), capitalises_nouns(tokens), known)
    return [tokens.vocabulary[i] for i in tokens.ids[np.flatnonzero(names)]]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The baker lives in Baker Lane.", ["baker", "lane"]),
        ("Quill came. We saw Quill and Mr. Ash's dog.", ["quill", "quill", "ash's"]),
        ("He said, “Well, I think so: Yes.” It was VERY late on Monday.", []),
        ("Rose early, he did. The sun rose, and she rose, and Rose too.", ["rose"]),
        (GERMAN, ["lotte"] * 3),
    ],
)
def test_names(text, names):
    assert names_in(text) == names


def test_a_texts_masks_do_not_depend_on_its_neighbours():
    assert names_in("Hope is gone.", "We met Hope.") == ["hope"]


def test_a_pasted_text_leans_on_the_shelfs_words():
    assert names_in("Zorblax left. Nobody cared.", familiar={"nobody"}) == ["zorblax"]


@given(st.lists(st.sampled_from([GERMAN, "Rose saw J. Quill. “Hope,” said Hope.", "", "So."])))
def test_taking_a_few_texts_at_a_time_changes_nothing(texts):
    whole = names_in(*texts), sentence_bounds(tokenise(texts)).tolist()
    with patch("quillprint.core.text.tokens._BLOCK", 10):
        assert (names_in(*texts), sentence_bounds(tokenise(texts)).tolist()) == whole
