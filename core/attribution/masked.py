"""Texts as the models see them: sentences of tokens, with a mask in place of each name."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from quillprint.core.arrays import Bools, Ints, sums
from quillprint.core.text.tokens import LOWER, Tokens

MASKS = ("<name>", "<name>'s")
_LONGEST_SENTENCE = 200


@dataclass(frozen=True, eq=False)
class MaskedTexts:
    vocabulary: list[str]
    """Ends with the `MASKS`."""
    ids: Ints
    cases: Ints
    sentences: Ints
    bounds: Ints
    """Text `t` has the tokens `bounds[t]:bounds[t + 1]`, which are whole sentences."""

    @property
    def lengths(self) -> Ints:
        return np.diff(self.bounds)

    def spelled(self, cased: bool = False) -> list[str]:
        """Each text as a string, with a space between its tokens."""
        tokens = np.array(self.vocabulary, dtype=object)[self.ids]
        if cased:
            capital = self.cases != LOWER
            tokens[capital] = [token.capitalize() for token in tokens[capital]]
        return [" ".join(text) for text in np.split(tokens, self.bounds[1:-1])]

    def parts(self, size: int) -> Iterator["MaskedTexts"]:
        """Stretches of about `size` tokens, cut between sentences, each as a single text."""
        for sentences in self.blocks(size):
            own, sentences = slice(sentences[0], sentences[-1]), sentences - sentences[0]
            ids, cases = self.ids[own], self.cases[own]
            yield MaskedTexts(self.vocabulary, ids, cases, sentences, sentences[[0, -1]])

    def blocks(self, size: int) -> Iterator[Ints]:
        """The sentence bounds in consecutive stretches of about `size` tokens."""
        edges = self.sentences.searchsorted(
            np.append(np.arange(0, len(self.ids), size), len(self.ids))
        )
        for first, last in pairwise(np.unique(edges)):
            yield self.sentences[first : last + 1]

    def count(self, which: Bools) -> Ints:
        """How many tokens of each text are among the vocabulary entries `which`."""
        return sums(which[self.ids], self.bounds)


def mask_names(tokens: Tokens, names: Bools, sentences: Ints) -> MaskedTexts:
    possessive = np.array([token.endswith("'s") for token in tokens.vocabulary], dtype=bool)
    ids = tokens.ids.copy()
    ids[names] = len(tokens.vocabulary) + possessive[ids[names]]
    return MaskedTexts([*tokens.vocabulary, *MASKS], ids, tokens.cases, sentences, tokens.bounds)


def chop(sentences: Ints) -> Ints:
    """Sentence bounds with any endless sentence cut up, so that work can be done in blocks."""
    long = np.flatnonzero(np.diff(sentences) > _LONGEST_SENTENCE)
    cuts = [np.arange(sentences[s], sentences[s + 1], _LONGEST_SENTENCE) for s in long]
    return np.union1d(sentences, np.concatenate(cuts)) if cuts else sentences
