"""Text that a shelf holds twice, as a second edition or a story reprinted in a collection.

Texts are fingerprinted by the shingles of eight words whose hashes are 0 mod 8 (Broder, 1997).
A span in which most of those have been seen before is a repeat, even if misprints or an editor
changed some words.
"""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from quillprint.core.arrays import Ints, bounds_of, owners, owners_at, sums, true_runs
from quillprint.core.text.spelling import PARAGRAPH
from quillprint.core.text.tokens import Tokens

SHORTEST_REPEAT = 100
"""In tokens. Anything shorter is a quotation or a turn of phrase."""
SHORTEST_SELF_REPEAT = 500
"""The same within one text, where an author may well give a song or a letter twice."""
WHOLE = 0.9
"""A text with this share repeated is a copy, and what remains of it is the edition's."""
JOIN = "\n\n"

Spans = tuple[tuple[int, int], ...]

_RUN = 8
_ONE_IN = 8
_LONGEST_GAP = 150
_FEWEST_MATCHES = 6
_NEAREST_REPEAT = 2000  # tokens: within a text, anything closer is a refrain
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Repeat(NamedTuple):
    """The tokens `start:stop` are in `text`, and say again what is in the text `source`."""

    text: int
    source: int
    start: int
    stop: int


def find_repeats(tokens: Tokens, sentences: Ints) -> list[Repeat]:
    """The repeated spans, as whole sentences. Of two copies, that in the shorter text is kept, so
    that a story stays whole.
    """
    # Hashed from the spelling, so that nothing depends on the order of the texts.
    codes = (
        np.array([crc32(token.encode()) for token in tokens.vocabulary], np.uint64) * _MULTIPLIER
    )
    hashes = [codes[tokens.ids[a:b]].sum() for a, b in pairwise(tokens.bounds)]
    order = np.lexsort((hashes, np.diff(tokens.bounds))).tolist()
    copies = _exact_copies(tokens, order)
    texts = [text for text in order if text not in copies]
    parts: dict[int, list[Repeat]] = {}
    for text, source, start, stop in _repeated_spans(tokens, texts, codes):
        start = int(sentences[owners_at(sentences, start)])
        stop = int(sentences[sentences.searchsorted(stop)])
        parts.setdefault(text, []).append(Repeat(text, source, start, stop))
    for text, found in parts.items():
        sources: Counter[int] = Counter()
        for repeat in found:
            sources[repeat.source] += repeat.stop - repeat.start
        if sources.total() - sources[text] >= WHOLE * np.diff(tokens.bounds[text : text + 2])[0]:
            del sources[text]
            copies[text] = sources.most_common(1)[0][0]
    whole = [Repeat(t, s, *map(int, tokens.bounds[t : t + 2])) for t, s in copies.items()]
    return sorted(whole + [r for text in parts.keys() - copies for r in parts[text]])


def remove_in_place(tokens: Tokens, repeats: list[Repeat]) -> tuple[Tokens, dict[int, Spans]]:
    """The tokens that are left, and the texts that still have words.

    A text that lost some comes with the characters to keep. Joined by `JOIN`, they fit the tokens.
    The arrays of `tokens` are overwritten, since a copy would set a large shelf's peak of memory.
    """
    keep = np.ones(len(tokens.ids), dtype=bool)
    for repeat in repeats:
        keep[repeat.start : repeat.stop] = False
    worded = sums(keep & tokens.is_word, tokens.bounds) > 0
    keep &= np.repeat(worded, np.diff(tokens.bounds))
    kept: dict[int, Spans] = dict.fromkeys(np.flatnonzero(worded).tolist(), ())
    arrays = (tokens.ids, tokens.cases, tokens.gaps, tokens.starts, tokens.lengths)
    bounds = bounds_of(sums(keep, tokens.bounds))
    for array in arrays:
        array[: bounds[-1]] = array[keep]
    ids, cases, gaps, starts, lengths = (array[: bounds[-1]] for array in arrays)
    left = Tokens(tokens.vocabulary, ids, cases, gaps, starts, lengths, np.unique(bounds))
    for text in kept.keys() & {repeat.text for repeat in repeats}:
        runs = true_runs(keep[slice(*tokens.bounds[text : text + 2])])
        edges = bounds[text] + bounds_of(runs[:, 1] - runs[:, 0])
        spans = [(int(starts[first]), int(left.ends(last - 1))) for first, last in pairwise(edges)]
        length = 0
        for (first, last), (start, stop) in zip(pairwise(edges), spans, strict=True):
            starts[first:last] += length - start
            gaps[first] = PARAGRAPH
            length += stop - start + len(JOIN)
        kept[text] = tuple(spans)
    return _compacted(left), kept


def _compacted(tokens: Tokens) -> Tokens:
    """The same tokens, renumbered in place without the entries that no longer occur."""
    used = np.zeros(len(tokens.vocabulary), dtype=bool)
    used[tokens.ids] = True
    places = np.cumsum(used, dtype=tokens.ids.dtype) - 1
    vocabulary = [tokens.vocabulary[i] for i in np.flatnonzero(used)]
    tokens.ids[:] = places[tokens.ids]
    return replace(tokens, vocabulary=vocabulary)


def _exact_copies(tokens: Tokens, order: list[int]) -> dict[int, int]:
    """Each text whose tokens equal an earlier one's, however short, with that earlier text."""
    lengths = np.diff(tokens.bounds)
    equally_long = Counter(lengths.tolist())
    firsts: dict[bytes, int] = {}
    sources = {
        text: firsts.setdefault(tokens.ids[slice(*tokens.bounds[text : text + 2])].tobytes(), text)
        for text in order
        if lengths[text] and equally_long[int(lengths[text])] > 1
    }
    return {text: source for text, source in sources.items() if source != text}


def _fingerprints(tokens: Tokens, text: int, codes: Ints) -> tuple[Ints, Ints, Ints]:
    """The hashes of a text's chosen runs of words, and the tokens where those start and stop."""
    first, last = tokens.bounds[text : text + 2]
    words = np.flatnonzero(tokens.is_word[first:last])
    hashes = codes[tokens.ids[first:last][words]]
    for step in (1, 2, 4):  # hashes of two words, then of four, then of eight
        hashes = (hashes[:-step] ^ (hashes[:-step] >> 29)) * _MULTIPLIER + hashes[step:]
    chosen = np.flatnonzero(hashes & (_ONE_IN - 1) == 0)
    return hashes[chosen], words[chosen] + first, words[chosen + _RUN - 1] + first + 1


def _repeated_spans(tokens: Tokens, texts: list[int], codes: Ints) -> list[Repeat]:
    """Where most fingerprints are among those of earlier `texts`, or far earlier in the same."""
    if not texts:
        return []
    prints = [_fingerprints(tokens, text, codes) for text in texts]
    holders = np.array(texts)[owners(bounds_of([len(found[0]) for found in prints]))]
    hashes, starts, stops = map(np.concatenate, zip(*prints, strict=True))
    later, previous, earlier = _recurrences(hashes)
    far = (holders[later] != holders[earlier]) | (
        starts[later] - starts[previous] > _NEAREST_REPEAT
    )
    later, earlier = later[far], earlier[far]
    apart = (np.diff(holders[later]) != 0) | (np.diff(starts[later]) > _LONGEST_GAP)
    bounds = np.concatenate([[0], np.flatnonzero(apart) + 1, [len(later)]])
    repeats = []
    for run in np.flatnonzero(np.diff(bounds) >= _FEWEST_MATCHES):
        matches = slice(*bounds[run : run + 2])
        first, last = later[matches][[0, -1]]
        dense = 2 * len(later[matches]) > last - first
        text, source = int(holders[first]), int(np.bincount(holders[earlier[matches]]).argmax())
        shortest = SHORTEST_SELF_REPEAT if text == source else SHORTEST_REPEAT
        if dense and stops[last] - starts[first] >= shortest:
            repeats.append(Repeat(text, source, starts[first], stops[last]))
    return repeats


def _recurrences(hashes: Ints) -> tuple[Ints, Ints, Ints]:
    """In order, each place whose hash has come before, with where it did so last and first."""
    # With its place in its low bits, a plain sort does what a stable argsort would, much faster.
    bits = np.uint64(len(hashes).bit_length())
    keys = np.sort(hashes >> bits << bits | np.arange(len(hashes), dtype=np.uint64))
    places = (keys - (keys >> bits << bits)).astype(np.int64)
    seen = np.concatenate([[False], keys[1:] >> bits == keys[:-1] >> bits])
    again, firsts = np.flatnonzero(seen), np.flatnonzero(~seen)
    again = again[np.argsort(places[again])]
    return places[again], places[again - 1], places[firsts[firsts.searchsorted(again) - 1]]
