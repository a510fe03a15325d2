"""Three ways to read the same tokens as symbols: as words, as word shapes, and letter by letter."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from quillprint.core.arrays import Ints, bounds_of, spans
from quillprint.core.attribution.masked import MASKS, MaskedTexts

_FRAME_WORDS = 150


@dataclass(frozen=True)
class View:
    """A way to spell tokens, and which models are worth fitting to that spelling."""

    spell: Callable[[str, frozenset[str]], Sequence[str]]
    """From a token, and the shelf's commonest tokens, to symbols."""
    orders: tuple[int, ...]
    """The language models that give cues."""
    rate_orders: tuple[int, ...]
    """The n-grams whose rates give cues."""
    linear_order: int
    chunks: tuple[int, ...]
    """A linear model is fitted to chunks of each of these lengths, in tokens."""
    most_tokens: float
    """On a larger shelf this view adds too little for its time, and is switched off."""


def _as_word(token: str, frame: frozenset[str]) -> Sequence[str]:
    return [token]


def _as_shape(token: str, frame: frozenset[str]) -> Sequence[str]:
    """The commonest words frame a sentence; of any other, the ending hints at its grammar."""
    if token in frame or not token[0].isalnum():
        return [token]
    return ["#" if token[0].isdigit() else f"-{token[-2:] if len(token) > 3 else ''}"]


def _as_letters(token: str, frame: frozenset[str]) -> Sequence[str]:
    return [token, " "] if token in MASKS else f"{token[:40]} "


VIEWS = (
    View(_as_word, (1, 2, 3), (1, 2), linear_order=2, chunks=(40, 250), most_tokens=np.inf),
    View(_as_shape, (2, 3), (), linear_order=3, chunks=(80,), most_tokens=3e6),
    View(_as_letters, (3, 5, 7), (), linear_order=5, chunks=(30,), most_tokens=1e6),
)


@dataclass(frozen=True, eq=False)
class Alphabet:
    """The symbols of one view of one shelf."""

    view: View
    frame: frozenset[str]
    numbers: dict[str, int]

    @classmethod
    def of(cls, view: View, texts: MaskedTexts) -> "Alphabet":
        uses = np.bincount(texts.ids, minlength=len(texts.vocabulary))
        ranked = [texts.vocabulary[i] for i in np.argsort(-uses, kind="stable")[: (uses > 0).sum()]]
        frame = frozenset(ranked[:_FRAME_WORDS])
        numbers: dict[str, int] = defaultdict(count().__next__)
        for token in ranked:
            for symbol in view.spell(token, frame):
                numbers[symbol]
        return cls(view, frame, dict(numbers))

    def speller(self, vocabulary: list[str]) -> Callable[[Ints], tuple[Ints, Ints]]:
        """A function from places in `vocabulary` to symbols, and each token's bounds in them.

        A symbol that the shelf lacks is -1.
        """
        spelled = [self.view.spell(token, self.frame) for token in vocabulary]
        flat = np.array([self.numbers.get(s, -1) for word in spelled for s in word], np.int32)
        bounds = bounds_of([len(word) for word in spelled])

        def spell(ids: Ints) -> tuple[Ints, Ints]:
            if len(flat) == len(vocabulary):
                return flat[ids], np.arange(len(ids) + 1)
            return flat[spans(bounds[ids], bounds[ids + 1])], bounds_of(np.diff(bounds)[ids])

        return spell
