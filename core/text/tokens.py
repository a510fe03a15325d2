"""Texts as arrays of words and punctuation.

>>> tokens = tokenise(["‘Don’t--_please_!’"])
>>> [tokens.vocabulary[i] for i in tokens.ids]
['"', "don't", '—', 'please', '!', '"']
"""

import string
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
import pyarrow as pa

from quillprint.core.arrays import Bools, Ints, bounds_of, owners, spans, sums
from quillprint.core.parallel import each
from quillprint.core.progress import Progress, silent
from quillprint.core.text.spelling import PARAGRAPH, read_pieces

_BATCH = 1_000_000  # characters


def _bytes_among(characters: str) -> Bools:
    return np.isin(np.arange(256), list(characters.encode()))


# A token certainly ends between two bytes whose flags have a bit in common: after a plain letter
# and before a space or mark, or after a comma or anything beyond ASCII and before a space.
_ENDS = (
    _bytes_among(string.ascii_letters) + 2 * (_bytes_among(",;") | (np.arange(256) > 127))
).astype(np.uint8)
_BEGINS = (_bytes_among(' \n\r,;.!?"-') + 2 * _bytes_among(" \n\r")).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Tokens:
    """Some texts, end to end. Every array but `bounds` has one item for each token."""

    vocabulary: list[str]
    """The distinct tokens, in lower case."""
    ids: Ints
    """Places in the vocabulary."""
    cases: Ints
    gaps: Ints
    starts: Ints
    """With `ends`, the token's characters within its own text."""
    ends: Ints
    bounds: Ints
    """Text `t` has the tokens `bounds[t]:bounds[t + 1]`."""

    @cached_property
    def index(self) -> dict[str, int]:
        """Each token's place in the vocabulary."""
        return {token: i for i, token in enumerate(self.vocabulary)}

    @cached_property
    def wordlike(self) -> Bools:
        """For each vocabulary entry, whether it is a word or number rather than punctuation."""
        return np.array([token[0].isalnum() for token in self.vocabulary], dtype=bool)

    @cached_property
    def is_word(self) -> Bools:
        return self.wordlike[self.ids]

    @cached_property
    def word_counts(self) -> Ints:
        """The number of words in each text."""
        marks = np.flatnonzero(~self.is_word)  # far fewer than the words
        return np.diff(self.bounds - marks.searchsorted(self.bounds))

    def among(self, wanted: Collection[str]) -> Bools:
        """Which tokens are any of these."""
        table = np.zeros(len(self.vocabulary), dtype=bool)
        table[[self.index[token] for token in wanted if token in self.index]] = True
        return table[self.ids]

    def ids_in(self, index: dict[str, int]) -> Ints:
        """The tokens as places in another vocabulary, or -1 where it lacks them."""
        return np.array([index.get(token, -1) for token in self.vocabulary], np.int32)[self.ids]

    def take(self, positions: Ints, bounds: Ints) -> "Tokens":
        """Some of the tokens, regrouped into texts by `bounds`, with the same vocabulary."""
        arrays = (self.ids, self.cases, self.gaps, self.starts, self.ends)
        ids, cases, gaps, starts, ends = (array[positions] for array in arrays)
        return Tokens(self.vocabulary, ids, cases, gaps, starts, ends, bounds)


def tokenise(texts: Sequence[str], progress: Progress = silent) -> Tokens:
    """Split the texts into tokens that share one vocabulary, in order of first use.

    They are first cut into *snippets* wherever a token is sure to end. Few snippets are distinct,
    and only those need be read by Python.
    """
    batches = list(batched(texts, _BATCH)) or [[]]
    cut = each(_snippets, batches, step="Reading the words", progress=progress)
    distinct, numbers = _numbered(pa.concat_arrays([distinct for distinct, _, _ in cut]))
    glossary = _Glossary(distinct.to_pylist())
    renumbered = np.split(numbers, bounds_of([len(distinct) for distinct, _, _ in cut])[1:-1])
    jobs = [(new, *own[1:]) for new, own in zip(renumbered, cut, strict=True)]
    parts = each(lambda job: glossary.expand(job[0].take(job[1]), job[2]), jobs)
    ids, cases, gaps, starts, ends, lengths = map(np.concatenate, zip(*parts, strict=True))
    return Tokens(glossary.vocabulary, ids, cases, gaps, starts, ends, bounds_of(lengths))


def batched(texts: Sequence[str], characters: int) -> Iterator[list[str]]:
    """The texts in order, in groups that end once they have reached a size."""
    batch: list[str] = []
    size = 0
    for text in texts:
        batch.append(text)
        size += len(text) + 1
        if size >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _snippets(texts: Sequence[str]) -> tuple[pa.Array, Ints, Ints]:
    """Some texts' distinct snippets, the texts as places among those, and each text's bounds."""
    encoded = [text.encode(errors="replace") for text in texts]
    data, bounds = np.frombuffer(b"".join(encoded), np.uint8), bounds_of([*map(len, encoded)])
    cuts = np.zeros(len(data) + 1, dtype=bool)
    cuts[1:-1] = _ENDS.take(data[:-1]) & _BEGINS.take(data[1:])
    cuts[bounds] = True
    offsets = np.flatnonzero(cuts).astype(np.int64, copy=False)
    buffers = pa.py_buffer(offsets), pa.py_buffer(data)
    snippets = pa.LargeStringArray.from_buffers(len(offsets) - 1, *buffers)
    return *_numbered(snippets), offsets.searchsorted(bounds)


def _numbered(strings: pa.Array) -> tuple[pa.Array, Ints]:
    """The distinct strings in order of first use, and each string's place among them."""
    encoded = strings.dictionary_encode()
    return encoded.dictionary, np.from_dlpack(encoded.indices).view(np.int32)


class _Glossary:
    """The pieces of each distinct snippet, as arrays."""

    def __init__(self, snippets: list[str]) -> None:
        index: dict[str, int] = defaultdict(count().__next__, {"": -1})
        rows: list[int] = []
        bounds = [0]
        for snippet in snippets:
            for token, *rest in read_pieces(snippet):
                rows.append(index[token])
                rows += rest
            bounds.append(len(rows))
        self.vocabulary = list(index)[1:]
        self.pieces = np.array(rows, np.int32).reshape(-1, 5).T.copy()
        self.bounds = np.array(bounds) // 5

    def expand(self, snippets: Ints, bounds: Ints) -> tuple[Ints, ...]:
        """The arrays of `Tokens` for texts made of these snippets, and then the texts' lengths."""
        ids, cases, gaps, lengths, widths = self.pieces
        firsts, lasts = self.bounds[snippets], self.bounds[snippets + 1]
        pieces, bounds = spans(firsts, lasts), bounds_of(lasts - firsts)[bounds]
        offsets = bounds_of(widths[pieces])
        ends = (offsets[1:] - offsets[bounds[:-1]][owners(bounds)]).astype(np.int32)
        real = ids[pieces] >= 0
        pieces, ends, counts = pieces[real], ends[real], sums(real, bounds)
        before = gaps[pieces].astype(np.uint8)
        before[bounds_of(counts)[:-1][counts > 0]] = PARAGRAPH
        cased = cases[pieces].astype(np.uint8)
        return ids[pieces], cased, before, ends - lengths[pieces], ends, counts
