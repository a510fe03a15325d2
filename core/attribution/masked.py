"""Texts as the models see them: sentences of tokens, with a mask in place of each name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from quillprint.core.arrays import Bools, Floats, Ints, bounds_of, distinct, owners, spans
from quillprint.core.text.chunks import chunk_bounds
from quillprint.core.text.spelling import LINE, LOWER, SPACE
from quillprint.core.text.tokens import Tokens

MASKS = ("<name>", "<name>'s")
_MARKS = [*map(ord, "\"'`‘’‚‛“”„‟«»‹›ʼ-‐‑–—―.…")]  # those that the tokeniser spells alike
_MARK_CODES = np.zeros(max(_MARKS) + 2, np.uint16)
_MARK_CODES[_MARKS] = 101 + 7 * np.arange(len(_MARKS))


@dataclass(frozen=True, eq=False)
class MaskedTexts:
    """Texts end to end. `ids`, `cases` and `habits` have an item for each token."""

    vocabulary: list[str]
    ids: Ints
    cases: Ints
    habits: Ints
    """`typing_habits`, or just the gaps where no model reads those."""
    sentences: Ints
    bounds: Ints
    """Text `t` has the tokens `bounds[t]:bounds[t + 1]`, which are whole sentences."""

    @property
    def lengths(self) -> Ints:
        return np.diff(self.bounds)

    @property
    def sentence_bounds(self) -> Ints:
        """Text `t` has the sentences `sentence_bounds[t]:sentence_bounds[t + 1]`."""
        return self.sentences.searchsorted(self.bounds)

    def commonest(self) -> list[str]:
        """The tokens that occur, the most frequent first and ties in alphabetical order."""
        return by_frequency(self.vocabulary, np.bincount(self.ids))[0]

    def masking(self, names: Bools) -> MaskedTexts:
        """The same texts with one of the `MASKS` in place of each of these tokens."""
        named, back = np.unique(self.ids[names], return_inverse=True)
        possessive = np.array([self.vocabulary[i].endswith("'s") for i in named], dtype=bool)
        ids = self.ids.copy()
        ids[names] = len(self.vocabulary) + possessive[back]
        return replace(self, vocabulary=[*self.vocabulary, *MASKS], ids=ids)

    def with_capitals(self) -> MaskedTexts:
        """The same texts with "The" and "the" as different entries."""
        vocabulary = [*self.vocabulary, *map(str.capitalize, self.vocabulary)]
        ids = self.ids + np.int32(len(self.vocabulary)) * (self.cases != LOWER)
        return replace(self, vocabulary=vocabulary, ids=ids)

    def spelled(self) -> list[str]:
        """Each text as a string, with a space between its tokens."""
        tokens = np.array(self.vocabulary, dtype=object)[self.ids]
        return [" ".join(text) for text in np.split(tokens, self.bounds[1:-1])]

    def as_typed(self) -> MaskedTexts:
        """The same texts with an entry for each way in which a token was typed. It is the token,
        a space, and a number that stands for its case and its `habits`."""
        glyphs, gaps = np.divmod(self.habits.astype(np.int64), 4)
        gaps[self.bounds[:-1]] = gaps[gaps == LINE] = SPACE  # wrapping is never the writer's
        forms = 16 * glyphs + 4 * gaps + self.cases
        keys, ids = np.unique(self.ids * np.int64(2**18) + forms, return_inverse=True)
        entries = [f"{self.vocabulary[key >> 18]} {key % 2**18}" for key in keys.tolist()]
        return replace(self, vocabulary=entries, ids=ids)

    def select(self, firsts: Ints, lasts: Ints) -> MaskedTexts:
        """New texts, each made of the sentences `firsts[t]:lasts[t]`."""
        kept = spans(self.sentences[firsts], self.sentences[lasts])
        sentences = bounds_of(np.diff(self.sentences)[spans(firsts, lasts)])
        arrays = self.ids[kept], self.cases[kept], self.habits[kept]
        return MaskedTexts(
            self.vocabulary, *arrays, sentences, sentences[bounds_of(lasts - firsts)]
        )

    def beginnings(self, shares: Floats) -> MaskedTexts:
        """That share of each text's sentences, from its start."""
        edges = self.sentence_bounds
        counts = np.ceil(np.diff(edges) * shares.clip(0, 1)).astype(int)
        return self.select(edges[:-1], edges[:-1] + counts)

    def distinct(self) -> MaskedTexts:
        """Each text as one sentence, which has each of its tokens once."""
        kinds = [distinct(ids) for ids in np.split(self.ids, self.bounds[1:-1])]
        ids, bounds = np.concatenate(kinds), bounds_of([*map(len, kinds)])
        return MaskedTexts(self.vocabulary, ids, 0 * ids, 0 * ids, bounds, bounds)

    def chunks(self, size: int) -> MaskedTexts:
        """The same tokens, with each text cut into texts of about `size` tokens."""
        edges = chunk_bounds(self.sentences, size, self.sentence_bounds)
        return replace(self, bounds=self.sentences[edges])

    def batches(self, size: int) -> Iterator[MaskedTexts]:
        """The texts in order, about `size` tokens at a time."""
        edges = self.sentence_bounds
        for first, last in pairwise(chunk_bounds(self.bounds, size)):
            yield self.select(edges[first:last], edges[first + 1 : last + 1])


def typing_habits(tokens: Tokens, texts: Sequence[str]) -> Ints:
    """For each token, its gap plus four times a checksum of the marks that it was typed with. So
    `"`, `“` and `«` differ, as do `--` and `—`, and `don't` and `don’t`."""
    characters = np.frombuffer("".join(texts).encode("utf-32-le", "replace"), np.uint32)
    before = bounds_of(_MARK_CODES.take(characters, mode="clip"))
    starts = bounds_of([*map(len, texts)])[owners(tokens.bounds)] + tokens.starts
    return (4 * (before[starts + tokens.lengths] - before[starts]) + tokens.gaps).astype(np.uint16)


def by_frequency(vocabulary: list[str], counts: Ints) -> tuple[list[str], Ints]:
    """The tokens that occur and their counts: most frequent first, ties in alphabetical order."""
    used = np.array(sorted(np.flatnonzero(counts).tolist(), key=vocabulary.__getitem__), int)
    ranked = used[np.argsort(-counts[used], kind="stable")]
    return [vocabulary[i] for i in ranked.tolist()], counts[ranked]
