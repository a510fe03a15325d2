"""A text cut between sentences into stretches of about one length."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from quillprint.core.arrays import Ints, bounds_of, sums
from quillprint.core.attribution.masked import chop
from quillprint.core.corpus.shelf import Work
from quillprint.core.errors import Refusal
from quillprint.core.text.sentences import sentence_bounds
from quillprint.core.text.tokeniser import tokenise


@dataclass(frozen=True, eq=False)
class Stretches:
    """Stretch `s` has the characters `characters[s]:characters[s + 1]`, and likewise the words."""

    work: Work
    characters: Ints
    words: Ints

    def texts(self) -> list[str]:
        return [self.work.text[start:stop] for start, stop in pairwise(self.characters)]

    def joined(self, words: int) -> "Stretches":
        """Neighbours put together until they have about this many words."""
        count = max(1, round(self.words[-1] / words))
        inner = self.words.searchsorted(np.arange(1, count) * self.words[-1] / count)
        kept = np.union1d(inner, [0, len(self.words) - 1])
        return Stretches(self.work, self.characters[kept], self.words[kept])


def sentences(work: Work) -> Stretches:
    tokens = tokenise([work.text])
    if not tokens.word_counts[0]:
        raise Refusal(f"{work.title} has no words.")
    bounds = chop(sentence_bounds(tokens))
    characters = np.append(tokens.starts, len(work.text))[bounds]
    return Stretches(work, characters, bounds_of(sums(tokens.is_word, bounds)))
