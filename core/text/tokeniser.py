"""Splitting texts into words and punctuation.

>>> tokens = tokenise(["‘Don’t--_please_!’"])
>>> [tokens.vocabulary[i] for i in tokens.ids]
['"', "don't", '—', 'please', '!', '"']
"""

import string
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence, Sized
from itertools import count
from typing import TypeVar

import numpy as np
import pyarrow as pa

from quillprint.core.arrays import Bools, Ints, bounds_of, owners, spans, sums
from quillprint.core.corpus.packed import Text
from quillprint.core.parallel import each
from quillprint.core.progress import Progress, silent
from quillprint.core.text.spelling import PARAGRAPH, read_pieces
from quillprint.core.text.tokens import Tokens

AnyText = TypeVar("AnyText", bound=Sized)

_BATCH = 1_000_000  # characters


def _bytes_among(characters: str) -> Bools:
    return np.isin(np.arange(256), list(characters.encode()))


# A token certainly ends between two bytes whose flags have a bit in common: after a plain letter
# and before a space or mark, or after a comma or anything beyond ASCII and before a space.
_ENDS = (
    _bytes_among(string.ascii_letters) + 2 * (_bytes_among(",;") | (np.arange(256) > 127))
).astype(np.uint8)
_BEGINS = (_bytes_among(' \n\r,;.!?"-') + 2 * _bytes_among(" \n\r")).astype(np.uint8)


def tokenise(texts: Sequence[Text], progress: Progress = silent) -> Tokens:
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
    edges = bounds_of(each(lambda job: int(glossary.sizes[job[0]].take(job[1]).sum()), jobs))
    types = np.int32, np.uint8, np.uint8, np.int32, np.min_scalar_type(glossary.longest)
    ids, cases, gaps, starts, lengths = arrays = [np.empty(edges[-1], kind) for kind in types]

    def fill(batch: int) -> Ints:
        new, own, bounds = jobs[batch]
        *columns, counts = glossary.expand(new.take(own), bounds)
        for array, column in zip(arrays, columns, strict=True):
            array[edges[batch] : edges[batch + 1]] = column
        return counts

    bounds = bounds_of(np.concatenate(each(fill, range(len(jobs)))))
    return Tokens(glossary.vocabulary, ids, cases, gaps, starts, lengths, bounds)


def as_tokens(typed: str, known: Container[str]) -> list[str]:
    """What someone looks for, as a vocabulary spells it. A `known` word is taken whole: with
    nothing after it, l' would be read as a letter and a quotation mark."""
    words = typed.lower().split()
    parts = words if all(word[0].isalnum() for word in words) else [typed]
    tokens = tokenise(parts)
    spelled: list[str] = []
    for part, ids in zip(parts, np.split(tokens.ids, tokens.bounds[1:-1]), strict=False):
        whole = part in known and part[0].isalnum()
        spelled += [part] if whole else [tokens.vocabulary[i] for i in ids]
    return spelled


def batched(texts: Sequence[AnyText], characters: int) -> Iterator[list[AnyText]]:
    """The texts in order, in groups that end once they have reached a size."""
    batch: list[AnyText] = []
    size = 0
    for text in texts:
        batch.append(text)
        size += len(text) + 1
        if size >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _snippets(texts: Sequence[Text]) -> tuple[pa.Array, Ints, Ints]:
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
    smallest = np.min_scalar_type(len(encoded.dictionary))
    return encoded.dictionary, np.from_dlpack(encoded.indices).astype(smallest)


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
        self.sizes = sums(self.pieces[0] >= 0, self.bounds)  # in tokens
        self.longest = self.pieces[3].max(initial=0)

    def expand(self, snippets: Ints, bounds: Ints) -> tuple[Ints, ...]:
        """The arrays of `Tokens` for texts made of these snippets, and then the texts' lengths."""
        ids, cases, gaps, lengths, widths = self.pieces
        firsts, lasts = self.bounds[snippets], self.bounds[snippets + 1]
        pieces, bounds = spans(firsts, lasts), bounds_of(lasts - firsts)[bounds]
        offsets = bounds_of(widths[pieces])
        ends = (offsets[1:] - offsets[bounds[:-1]][owners(bounds)]).astype(np.int32)
        real = ids[pieces] >= 0
        pieces, ends, counts = pieces[real], ends[real], sums(real, bounds)
        before, lengths = gaps[pieces], lengths[pieces]
        before[bounds_of(counts)[:-1][counts > 0]] = PARAGRAPH
        return ids[pieces], cases[pieces], before, ends - lengths, lengths, counts
