import nltk
import pytest
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from quillprint.core.text import wordnet


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    """NLTK's reader, on a copy with the line ends that its byte offsets assume."""

    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            return None

    root = tmp_path_factory.mktemp("nltk")
    copy = root / "corpora" / "wordnet"
    copy.mkdir(parents=True)
    for file in wordnet.folder().iterdir():
        (copy / file.name).write_bytes(file.read_bytes().replace(b"\r\n", b"\n"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nltk.data, "path", [str(root)])
        yield Reader(str(copy), None)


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


@pytest.mark.filterwarnings("ignore:The multilingual")
def test_meanings_and_themes_agree_with_nltk(reference):
    letters = {"noun": "n", "verb": "v", "adjective": "a", "adverb": "r"}
    for word in ["candid", "hands", "walked", "suddenly", "abandon", "zoom", "wept", "entity"]:
        meanings = wordnet.meanings(word)
        synsets = [reference.synset(f"{m.lemma}.{letters[m.part_of_speech]}.1") for m in meanings]
        assert [m.definition for m in meanings] == [synset.definition() for synset in synsets]
        assert wordnet.theme(word) == synsets[0].lexname()
