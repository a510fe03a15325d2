"""Texts as hashed n-grams in three views, none of which depends on a shelf or shows a name.

1. Token 1-3-grams after text distortion (Stamatatos 2017): content words become `*`.
2. Character 1-3-grams.
3. Function words and punctuation marks.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from zlib import crc32

import numpy as np

from quillprint.core.arrays import Floats, Ints, sums
from quillprint.core.background import load_background
from quillprint.core.text.chunks import split_evenly
from quillprint.core.text.languages import stop_words
from quillprint.core.text.names import find_names
from quillprint.core.text.sentences import sentence_bounds
from quillprint.core.text.spelling import LOWER
from quillprint.core.text.tokeniser import tokenise

HASH_BITS = 20
CHUNK_TOKENS = 1500
_LONGEST_KEPT = 3  # letters: so short a word is kept even where the language has no stop list
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing: 2**64 over the golden ratio


@dataclass(frozen=True, eq=False)
class HashedNgrams:
    """A text's n-grams."""

    chunks: list[tuple[Ints, Ints, Ints]]
    """For each chunk of about `CHUNK_TOKENS` and each view, the hash of every n-gram in it."""
    common: Floats
    """Its row of `Background.count`, in the background of its language."""
    words: int
    """Numbers are not counted."""
    stop_words: int


def encode(texts: Sequence[str], language: str | None) -> list[HashedNgrams]:
    tokens = tokenise(texts)
    names = find_names(tokens, sentence_bounds(tokens), language)
    listed, size = stop_words(language), len(tokens.vocabulary)
    plain = [*("0" if t[0].isdigit() else t for t in tokens.vocabulary), "§"]
    ids, capital = np.where(names, size, tokens.ids), tokens.cases != LOWER
    distorted = _numbers([t if t in listed or len(t) <= _LONGEST_KEPT else "*" for t in plain])[ids]
    spaced = [" " * t[0].isalnum() + spelling for t in plain for spelling in (t, t.capitalize())]
    spelled = np.array(spaced, object)[2 * ids + capital]

    def chunk(span: slice) -> tuple[Ints, Ints, Ints]:
        characters = np.frombuffer("".join(spelled[span]).encode("utf-32-le"), np.uint32)
        cased = 2 * distorted[span] + capital[span]
        return _hashes(cased, 3), _hashes(characters, 3), _hashes(distorted[span], 1)

    alphabetic = np.array([t[0].isalpha() for t in tokens.vocabulary], bool)[tokens.ids]
    words, stops = (sums(which, tokens.bounds) for which in (alphabetic, tokens.among(listed)))
    documents, common = [], load_background(language).count(plain, ids, tokens.bounds)
    for t, (start, stop) in enumerate(pairwise(tokens.bounds)):
        bounds = split_evenly(np.array([start, stop]), round((stop - start) / CHUNK_TOKENS))
        chunks = [chunk(slice(*span)) for span in pairwise(bounds)]
        documents.append(HashedNgrams(chunks, common[t], int(words[t]), int(stops[t])))
    return documents


def word_hashes(words: Sequence[str]) -> Ints:
    """How the third view hashes these words."""
    return _hashes(_numbers(words), 1)


def _numbers(words: Sequence[str]) -> Ints:
    return np.array([crc32(word.encode()) for word in words], np.uint64)


def _hashes(symbols: Ints, longest: int) -> Ints:
    """The hashes of the n-grams of every length up to `longest`."""
    found, running = [], np.zeros(len(symbols), np.uint64)
    for n in range(longest):
        last = symbols[n:].astype(np.uint64)
        running = (running[: len(last)] + last + 1) * _MIXER
        running ^= running >> 29
        found.append(running >> (64 - HASH_BITS))
    return np.concatenate(found).astype(np.int32)
