"""Going on with a text: suggesting its next word, or making up the rest of its sentence."""

import re
from typing import NamedTuple

import numpy as np

from quillprint.core.corpus.shelf import Shelf
from quillprint.core.stylometry.concordance import concordance
from quillprint.core.stylometry.phrases.predictor import Predictor
from quillprint.core.text.sentences import sentence_openings
from quillprint.core.text.shelf_tokens import Passage
from quillprint.core.text.tokeniser import tokenise
from quillprint.core.text.tokens import Tokens

_LOOKED_AT = 1500  # characters from the end
_QUOTED = 300
_FINISHED = {False: 0.01, True: 0.5}
"""How likely a last word must be, among its longer rivals, to count as whole: by `typing`."""
_CHOICES, _NOVELTY = 20, 0.1
_SHORTEST, _LONGEST = 5, 45
_STOPS, _PAUSES = ".!?", ",;"
_NO_SPACE_AFTER = re.compile(r"(^|[\s(\[“‘„«—-]|(^|\s)[\"']|\b(?i:[cdjlmnst]|qu)['’])\Z")


class Suggestion(NamedTuple):
    word: str
    probability: float
    before: str
    """The text that it follows, which leaves off a half-typed word."""

    @property
    def accepted(self) -> str:
        """The text with this word in place, ready for the next."""
        return _joined(self.before, self.word) + ("" if self.word.endswith("'") else " ")


def suggest(model: Predictor, text: str, count: int = 3, typing: bool = False) -> list[Suggestion]:
    """The likeliest next words, or the likeliest endings of a half-typed last word.

    A last word with no space after it is half-typed if it is hardly a word in that place. While
    someone is `typing`, it is enough that a longer word is more likely.
    """
    before, history, begun = _parse(model, text)
    words, probabilities = model.likeliest(history, begun)
    whole = words == model.index.get(begun, -1)
    if begun and (whole.all() or probabilities[whole].sum() >= _FINISHED[typing]):
        return suggest(model, text + " ", count)
    return [
        Suggestion(model.spellings[word], float(probability), before)
        for word, probability in zip(words[:count], probabilities, strict=False)
    ]


def precedents(shelf: Shelf, author: str | None, found: list[Suggestion]) -> list[Passage]:
    """For each suggestion, real sentences that have it after as many of the same words as any."""
    passages = []
    for suggestion in found:
        text = suggestion.accepted[-_QUOTED:]
        starts = tokenise([text]).starts[-4:]
        uses = (concordance(shelf, text[start:]).within(author) for start in starts)
        passages += next((use.passages(2) for use in uses if len(use)), [])
    return passages


def go_on(model: Predictor, text: str, seed: int = 0) -> str:
    """What to add to a text to finish its sentence, drawn word by word. It is generated: nobody
    wrote it, though runs of a few words are real."""
    rng = np.random.default_rng(seed)
    _, history, _ = _parse(model, text + " ")
    stops, pauses = (
        [model.index[m] for m in marks if m in model.index] for marks in (_STOPS, _PAUSES)
    )
    written = text
    for step in range(_LONGEST):
        allowed = model.wordlike.astype(float)
        if step and written[-1].isalnum():
            allowed[pauses], allowed[stops] = 1, max(step - _SHORTEST, 0)  # ever keener to end
        chances = model.by_words.everything_after(history[-3:], _NOVELTY) * allowed
        best = np.argsort(-chances, kind="stable")[:_CHOICES]
        history.append(int(rng.choice(best, p=chances[best] / chances[best].sum())))
        token = model.spellings[history[-1]]
        written = _joined(written, token) if model.wordlike[history[-1]] else written + token
        if _ends_sentence(written):
            return written[len(text) :]
    return written[len(text) :].rstrip(_PAUSES) + "…"


def _probe(text: str) -> tuple[Tokens, int]:
    """The tokens of the last line with one more letter typed, and where in the text they start."""
    start = max(text.rfind("\n") + 1, len(text) - _LOOKED_AT)
    return tokenise([text[start:] + "A"]), start


def _parse(model: Predictor, text: str) -> tuple[str, list[int], str]:
    """The text before the word being typed, its tokens' numbers, and that word so far."""
    tokens, start = _probe(text)
    begun = tokens.vocabulary[tokens.ids[-1]][:-1]
    return text[: start + tokens.starts[-1]], model.numbered(tokens)[:-1], begun


def _ends_sentence(text: str) -> bool:
    tokens, _ = _probe(text + " ")
    return bool(sentence_openings(tokens)[-1]) or not tokens.is_word[:-1].any()


def _joined(text: str, word: str) -> str:
    space = "" if _NO_SPACE_AFTER.search(text[-4:]) else " "
    return text + space + (word[0].upper() + word[1:] if _ends_sentence(text) else word)
