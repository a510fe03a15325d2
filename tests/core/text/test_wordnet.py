import pytest

from benchmarks.obvious_clouds import nltk_wordnet
from quillprint.core.text import wordnet


@pytest.mark.parametrize(
    ("forms", "expected"),
    [
        ("goose geese", "goose"),
        ("feel feels felt feeling feelings", "feel"),
        ("father fathers father's", "father"),
        ("happy happier happiest", "happy"),
        ("honour honor honoured honors", "honor"),
        ("colours color", "color"),
        ("centre center", "center"),
        ("hope hoping hoped", "hope"),
    ],
)
def test_inflections_and_spellings_share_a_lemma(forms, expected):
    assert {wordnet.lemma(form) for form in forms.split()} == {expected}


@pytest.mark.parametrize("word", ["owner", "bed", "seed", "news", "evening", "mourn", "four"])
def test_a_word_that_only_looks_inflected_stays_itself(word):
    assert wordnet.lemma(word) == word


@pytest.mark.parametrize("word", ["whilst", "darcy", "été", "", "'s", "don't"])
def test_a_word_that_wordnet_lacks_has_nothing(word):
    assert (wordnet.lemma(word), wordnet.theme(word), wordnet.meanings(word)) == (None, None, [])


def test_meanings_and_themes_agree_with_nltk(tmp_path):
    reference = nltk_wordnet(tmp_path)
    letters = {"noun": "n", "verb": "v", "adjective": "a", "adverb": "r"}
    for word in ["candid", "hands", "walked", "suddenly", "abandon", "zoom", "wept", "entity"]:
        meanings = wordnet.meanings(word)
        synsets = [reference.synset(f"{m.lemma}.{letters[m.part_of_speech]}.1") for m in meanings]
        assert [m.definition for m in meanings] == [synset.definition() for synset in synsets]
        assert wordnet.theme(word) == synsets[0].lexname()
