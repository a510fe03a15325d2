from collections import Counter

import pytest

from quillprint.core.text.stop_words import language_of, stop_words


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("the rain had not stopped when we came to the door of the inn", "english"),
        ("il pleuvait encore quand nous sommes arrivés à la porte avec les chevaux", "french"),
        ("es regnete noch als wir mit den pferden an die tür kamen", "german"),
        ("когда мы подошли к двери дождь ещё шёл и было уже темно", "russian"),
        ("zorp glim vash trunnel", None),
        ("", None),
    ],
)
def test_the_language_is_told_by_its_little_words(text, language):
    assert language_of(Counter(text.split())) == language


def test_english_stop_words_leave_ordinary_words_alone():
    assert stop_words("english") & {"the", "was", "home", "fire", "strongly"} == {"the", "was"}
