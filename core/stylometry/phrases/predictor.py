"""What would they write next?

A 4-gram Kneser-Ney model of words and punctuation draws up a shortlist. A log-linear model then
orders it, hearing also from models of broad and narrow word classes, from the words two and three
places back, from words further back that call for others, and from what has been typed so far.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Bools, Floats, Ints
from quillprint.core.stylometry.phrases.followers import Followers
from quillprint.core.stylometry.phrases.triggers import Triggers
from quillprint.core.text.tokens import Tokens

SHORTLIST = 32
MEMORY = 200
"""How many of the latest tokens count as typed so far."""
WEIGHTS = {
    "words": 0.44, "pairs": 0.16, "triples": 0.05, "two back": 0.23, "three back": 0.22,
    "broad 2": -0.08, "broad 4": 0.22, "broad rate": -0.05,
    "narrow 2": -0.04, "narrow 4": 0.29, "narrow rate": -0.12,
    "triggers": 1.13, "rate": -0.3, "typed": -0.07, "typed and rare": 0.57,
    "typed pair": 1.64, "lately": -0.85, "last": -1.82,
}  # fmt: skip
"""For each clue. `python -m benchmarks.next_word FOLDER --tune` fits them."""
_WEIGHTS = np.array(list(WEIGHTS.values()))


@dataclass(frozen=True, eq=False)
class ClassModel:
    classes: Ints
    """Each word's class."""
    rates: Floats
    """Each class's share of the text."""
    followers: Followers

    def clues(self, history: Sequence[int], words: Ints) -> list[Floats]:
        asked = self.classes[words]
        before = [self.classes[word] if word >= 0 else -1 for word in history]
        orders = self.followers.by_order(before, asked)
        return [orders[1], orders[3], self.rates[asked]]


@dataclass(frozen=True, eq=False)
class Predictor:
    """Arrays have an item for each entry of `vocabulary`, which is in alphabetical order."""

    vocabulary: list[str]
    index: dict[str, int]
    spellings: list[str]
    """As written within a sentence: "I", "Darcy"."""
    wordlike: Bools
    rates: Floats
    by_words: Followers
    by_classes: tuple[ClassModel, ...]
    by_less: tuple[Followers, ...]
    """Models that see less: the last word, the last two, and the words two and three back."""
    triggers: Triggers

    def numbered(self, tokens: Tokens) -> list[int]:
        return tokens.ids_in(self.index).tolist()

    def likeliest(self, history: Sequence[int], begun: str = "") -> tuple[Ints, Floats]:
        """The shortlist of words that start with `begun`, best first, and the probability of each
        given that such a word comes next."""
        words, share = self.shortlist(history, begun)
        odds = np.exp(_WEIGHTS @ self.clues(history, words))
        order = np.argsort(-odds, kind="stable")
        return words[order], share * odds[order] / odds.sum()

    def shortlist(self, history: Sequence[int], begun: str = "") -> tuple[Ints, float]:
        """The likeliest words and those typed so far, and the probability that one comes next."""
        first, last = (bisect_left(self.vocabulary, begun + end) for end in ("", "\U0010ffff"))
        chances = self.by_words.everything_after(history[-3:])[first:last]
        chances *= self.wordlike[first:last]
        size = min(SHORTLIST, len(chances))
        bar = np.partition(chances, -size)[-size] if size else 0
        near = np.flatnonzero(chances >= bar)
        best = near[np.argsort(-chances[near], kind="stable")[:size]].tolist()
        typed = {word - first for word in history[-MEMORY:] if first <= word < last}
        words = np.array(sorted(typed.union(best)), np.int32)
        words = words[chances[words] > 0]
        return words + first, float(chances[words].sum() / chances.sum()) if len(words) else 0

    def clues(self, history: Sequence[int], words: Ints) -> Floats:
        """A row for each of `WEIGHTS`, and a column for each word."""
        recent, typed = history[-3:], np.array(history[-MEMORY:], np.int32)
        again = typed[:, None] == words
        times = again.sum(axis=0)
        rows = [
            *(model.by_order(recent, words)[-1] for model in (self.by_words, *self.by_less)),
            *(clue for model in self.by_classes for clue in model.clues(recent, words)),
            self.triggers.lift(history, words),
            self.rates[words],
            1 + times,
            1 + times / (MEMORY * self.rates[words]),
            1 + again[1:][typed[:-1] == typed[-1:]].sum(axis=0),
            1 + again[-3:].any(axis=0),
            1 + again[-1:].any(axis=0),
        ]
        return np.log(rows)
