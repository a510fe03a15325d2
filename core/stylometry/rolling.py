"""Attribution along a long text, and the places where the hand changes."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from quillprint.core.arrays import Floats, Ints
from quillprint.core.attribution.attributor import Attributor, learn
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.progress import Progress, silent
from quillprint.core.stylometry.questions import opening
from quillprint.core.stylometry.seams import FEWEST_STRETCHES, STRETCH_WORDS, leaders, means, seams
from quillprint.core.stylometry.stretches import Stretches, sentences
from quillprint.core.text.shelf_tokens import Passage

_REACH = 2  # stretches on either side in which a seam's sentence is looked for
_CONTEXT_WORDS = 50
_HANDS_NAMED = 4
_NOT_PROSE = 1 - 1e-9


@dataclass(frozen=True, eq=False)
class Rolling:
    authors: tuple[str, ...]
    sentences: Stretches
    stretches: Stretches
    probabilities: Floats
    """Stretches by authors, supposing that the writer is on the shelf."""
    hands: pd.DataFrame
    """Each hand's first `word` (counting from 0), its length in `words`, the `author` that it is
    most like, that author's mean `probability`, and the mean chance of an `outsider`."""

    @property
    def seams(self) -> list[int]:
        """The words at which a new hand begins."""
        return self.hands["word"].tolist()[1:]

    @property
    def summary(self) -> str:
        """What was found, in a reader's words."""
        names = [
            f"someone who may not be on the shelf (nearest {hand.author})"
            if hand.outsider > 0.5
            else hand.author
            for hand in self.hands.itertuples()
        ]
        if len(names) > _HANDS_NAMED:
            return f"The hand seems to change {len(self.seams)} times."
        if self.seams:
            changes = zip(names[1:], self.seams, strict=True)
            later = ", ".join(f"to {name} after word {word:,}" for name, word in changes)
            return f"The hand changes from {names[0]} {later}."
        if self.hands["outsider"][0] > _NOT_PROSE:
            return "This is nothing like the prose on this shelf, so no hand can be told in it."
        if len(self.probabilities) < FEWEST_STRETCHES:
            return "This text is too short for a change of hand to show."
        return f"No change of hand shows. As a whole it reads most like {names[0]}."

    def window_table(self) -> pd.DataFrame:
        """Every stretch's probabilities."""
        return self.windows(len(self.probabilities)).reset_index(allow_duplicates=True)

    def windows(self, most: int) -> pd.DataFrame:
        """Each author's probability along the text, with neighbouring stretches averaged to give
        at most that many rows. The index is each row's first `word` and its length in `words`."""
        count = len(self.probabilities)
        bounds = np.linspace(0, count, min(most, count) + 1).astype(int)
        words = self.stretches.words[bounds]
        index = pd.MultiIndex.from_arrays([words[:-1], np.diff(words)], names=["word", "words"])
        return pd.DataFrame(means(self.probabilities, bounds), index, self.authors)

    def passage(self, word: int) -> Passage:
        """The text from the sentence that holds a word."""
        return opening(self.sentences.work, self.sentences.characters[self._sentence(word)])

    def across(self, hand: int) -> list[Passage]:
        """The last sentences before a hand begins, and its first, each under its likely author."""
        work, seam = self.sentences.work, self.hands["word"][hand]
        words = max(seam - _CONTEXT_WORDS, 0), seam, seam + _CONTEXT_WORDS
        start, middle, stop = (self._sentence(word) for word in words)
        edges = self.sentences.characters[[start, middle, max(stop, middle + 1)]]
        sides = zip(self.hands["author"][hand - 1 : hand + 1], pairwise(edges), strict=True)
        return [Passage(author, work.title, work.text[a:b].strip()) for author, (a, b) in sides]

    def _sentence(self, word: int) -> int:
        return int(self.sentences.words[:-1].searchsorted(word, "right")) - 1


def rolling(shelf: Shelf, text: Work, progress: Progress = silent) -> Rolling:
    """Judge a text in stretches of about 200 words, and divide it into hands."""
    model = learn(shelf, progress=progress)
    progress("Reading along the text", 0)
    fine = sentences(text)
    stretches = fine.joined(STRETCH_WORDS)
    chances = model.verify(stretches.texts()) + np.finfo(float).tiny  # even odds if not prose
    on_shelf = chances.sum(axis=1)
    probabilities = chances / on_shelf[:, None]
    bounds: Ints = np.array([0, *seams(probabilities), len(chances)])
    places = leaders(probabilities, bounds)
    authors = [model.authors[place] for place in places]
    edges = stretches.characters
    words = [0]
    for hand, (before, seam, after) in enumerate(zip(bounds, bounds[1:], bounds[2:], strict=False)):
        start = edges[max(seam - _REACH, (before + seam + 1) // 2)]
        stop = edges[min(seam + _REACH, (seam + after) // 2)]
        words.append(_turning_word(model, fine, start, stop, *authors[hand : hand + 2]))
    hands = {
        "word": words,
        "words": np.diff(words, append=fine.words[-1]),
        "author": authors,
        "probability": means(probabilities, bounds)[np.arange(len(places)), places],
        "outsider": 1 - means(on_shelf[:, None], bounds)[:, 0],
    }
    return Rolling(model.authors, fine, stretches, probabilities, pd.DataFrame(hands))


def _turning_word(
    model: Attributor, fine: Stretches, start: int, stop: int, outgoing: str, incoming: str
) -> int:
    """The first word of the sentence, between two characters, at which the running total of the
    evidence for the outgoing author peaks."""
    evidence = model.explain(fine.work.text[start:stop])
    totals = np.append(0, evidence.weights(outgoing, incoming).cumsum())
    choices = np.flatnonzero((fine.characters >= start) & (fine.characters <= stop))
    peak = totals[evidence.starts.searchsorted(fine.characters[choices] - start)].argmax()
    return int(fine.words[choices[peak]])
