"""Keeping an edition's spelling and punctuation from passing for an author's.

Spellings of one word share a *skeleton*: "doe" and "do", "haue" and "have", "Thür" and "Tür". So do
some different words, such as "here" and "her". What marks another edition is that, for many
skeletons at once, it prefers a form that the reference texts hardly use.
"""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import compress, pairwise

import numpy as np

from quillprint.core.arrays import Bools, Ints, bounds_of, owners_at, sums
from quillprint.core.attribution.config import Config
from quillprint.core.attribution.sample import SentenceSet
from quillprint.core.corpus.documents import naming
from quillprint.core.corpus.formats.plain import decode
from quillprint.core.errors import Refusal
from quillprint.core.text.chunks import split_evenly
from quillprint.core.text.spelling import LOWER, SPACE
from quillprint.core.text.tokeniser import tokenise
from quillprint.core.text.tokens import Tokens

Counts = Counter[str]

_LETTERS = str.maketrans({"v": "u", "j": "i", "y": "i", "k": "c", "z": "s", "ß": "s", "'": ""})
_OPTIONAL = re.compile(
    r"""(?x) [\u0300-\u036f] | (?<=t)h | (?<=..o)u(?=r) | (?<=.)e(?=[ds]?$)
    | (?: (?<=^.) | (?<=^..) ) ee$  # hee and shee. After a longer word, -ee is a dialect's"""
)
_DOUBLED = re.compile(r"(.)\1+")
_RARER = 10  # a variant is at least this many times rarer in the reference than the usual form
_FEWEST_VARIANTS = 6
_LEAST_SHARE = 0.04  # of the words. Elizabethan spelling reaches 7% or more, and chance about 2%
_DIALECT = 10  # so many more uses of variants may be a few lines of speech, and not an edition
_SAMPLED = 20_000  # tokens from the start of a work, by which its spelling is told
_CLAUSE = 20  # words that stand in for a sentence where punctuation is ignored


@lru_cache(maxsize=2**16)
def skeleton(word: str) -> str:
    """A word without what varies between editions: accents, doubled letters, a final e, u for v.

    >>> skeleton("doe") == skeleton("do"), skeleton("lov'd") == skeleton("loued")
    (True, True)
    """
    letters = unicodedata.normalize("NFD", word).translate(_LETTERS)
    return _DOUBLED.sub(r"\1", _OPTIONAL.sub("", letters))


@dataclass(frozen=True, eq=False)
class Orthography:
    """How some reference texts spell their commoner words."""

    usual: dict[str, str]
    """The commonest form of each skeleton."""
    accepted: frozenset[str]
    """The forms that are too common there to be variants."""

    @classmethod
    def fit(cls, counts: Counts) -> Orthography:
        common = sorted((count, word) for word, count in counts.items() if count >= _RARER)
        usual = {skeleton(word): word for _, word in common}
        least = (counts[usual.get(skeleton(word), "")] / _RARER for word in counts)
        pairs = zip(counts.items(), least, strict=True)
        return cls(usual, frozenset(word for (word, count), bar in pairs if 0 < bar < count))

    def usual_form(self, word: str) -> str | None:
        """The word that this may be a variant of."""
        return None if word in self.accepted else self.usual.get(skeleton(word))

    def variants(self, counts: Counts) -> dict[str, str]:
        """The usual form of each of a text's variants, or nothing if it is spelled as usual."""
        found = {
            word: usual
            for word, count in counts.items()
            if (usual := self.usual_form(word)) and 2 * count > counts[usual]
        }
        share = sum(counts[word] for word in found) / max(counts.total(), 1)
        return found if len(found) >= _FEWEST_VARIANTS and share >= _LEAST_SHARE else {}


@dataclass(frozen=True, eq=False)
class Edition:
    """The spelling and the amount of punctuation in most of a shelf."""

    orthography: Orthography
    spellings: dict[str, str]
    """Variants that are always replaced: the user's, and those of the shelf's odd works."""
    marks_per_word: float
    """Zero if punctuation is ignored."""

    def respell(self, tokens: Tokens) -> tuple[Tokens, Bools]:
        """The texts in the shelf's spelling, and which of them are of another edition."""
        variants, lengths = {}, tokens.word_counts
        # Under a tenth of the usual marks, in a text long enough that this is no accident.
        other = 10 * (np.diff(tokens.bounds) - lengths) <= self.marks_per_word * lengths - 8
        suspect = np.array(list(map(self.orthography.usual_form, tokens.vocabulary)), bool)
        for t in np.flatnonzero(
            sums(suspect[tokens.ids], tokens.bounds) >= _FEWEST_VARIANTS
        ).tolist():
            counts = _count(tokens, np.arange(tokens.bounds[t], tokens.bounds[t + 1]))
            variants[t] = self.orthography.variants(counts)
            uses = sum(counts[word] for word in variants[t])
            other[t] |= uses >= _LEAST_SHARE * lengths[t] + _DIALECT
        return _respelled(tokens, self.spellings, variants), other


def fit_edition(sample: SentenceSet, config: Config) -> tuple[Edition, SentenceSet]:
    """The shelf's main edition, and the sample with every work respelled to match it."""
    spellings = _single_words(config.spellings)
    tokens, positions = _respelled(sample.shelf.tokens, spellings, {}), sample.positions
    firsts = np.flatnonzero(np.diff(sample.works, prepend=-1))
    edges = bounds_of(sample.stops - sample.starts)[np.hstack([firsts, len(sample)])]
    whole = [positions[start:stop] for start, stop in pairwise(edges)]
    parts = [work[:_SAMPLED] for work in whole]
    openings = [_count(tokens, part) for part in parts]
    usual = set(Orthography.fit(_count(tokens, np.concatenate(parts))).usual.values())
    anchor = max(openings, key=lambda counts: sum(counts[word] for word in counts.keys() & usual))
    odd = np.array(list(map(bool, map(Orthography.fit(anchor).variants, openings))))
    main = _count(tokens, np.concatenate(list(compress(parts, ~odd))))
    orthography = Orthography.fit(main)
    variants = {
        work: orthography.variants(_count(tokens, part))
        for work, part in compress(zip(sample.works[firsts].tolist(), whole, strict=True), odd)
    }
    foreign = {v: word for found in variants.values() for v, word in found.items() if not main[v]}
    sample = replace(sample, shelf=replace(sample.shelf, tokens=_respelled(tokens, {}, variants)))
    marks = sample.size / sample.words.sum() - 1
    if config.ignore_punctuation or marks < 0.01:  # it could only mislead on a shelf that has none
        return Edition(orthography, foreign | spellings, 0), _unpunctuated(sample)
    return Edition(orthography, foreign | spellings, marks), sample


def words_only(tokens: Tokens) -> Tokens:
    """The tokens without punctuation, and without the capitals and spacing that follow from it."""
    kept = np.flatnonzero(tokens.is_word)
    cases, gaps = np.full_like(tokens.cases[kept], LOWER), np.full_like(tokens.gaps[kept], SPACE)
    places = tokens.starts[kept], tokens.lengths[kept], kept.searchsorted(tokens.bounds)
    return Tokens(tokens.vocabulary, tokens.ids[kept], cases, gaps, *places)


def clauses(bounds: Ints) -> Ints:
    """Bounds that cut unpunctuated texts into even pieces, a short text into several."""
    lengths = np.diff(bounds)
    return np.unique(
        split_evenly(bounds, np.maximum(lengths // _CLAUSE, (lengths // 5).clip(0, 10)))
    )


def read_spellings(name: str, data: bytes) -> tuple[tuple[str, str], ...]:
    """`Config.spellings` from a file with a variant and its word on each line.

    A comma, a semicolon, a tab or spaces may separate the two.

    >>> read_spellings("old.csv", b"Doe,do\\nhaue have")
    (('doe', 'do'), ('haue', 'have'))
    """
    with naming(name):
        lines = (re.sub(r"\s*[,;\s]\s*", ",", line.strip()) for line in decode(data).splitlines())
        rows = [cells for row in csv.reader(lines) if (cells := list(filter(None, row)))]
        if wrong := [row for row in rows if len(row) != 2]:
            raise Refusal(
                f"each line needs a variant and a word, unlike “{' '.join(wrong[0]):.60}”"
            )
        if not rows:
            raise Refusal("it lists no spellings")
        return tuple(_single_words([(variant, word) for variant, word in rows]).items())


def _single_words(pairs: Sequence[tuple[str, str]]) -> dict[str, str]:
    """The pairs as the tokeniser spells them."""
    if not pairs:
        return {}
    written = [word for pair in pairs for word in pair]
    tokens = tokenise(written)
    if wrong := list(compress(written, tokens.word_counts != 1)):
        raise Refusal(f"A spelling must be one word, and “{wrong[0]:.60}” is not")
    words = [tokens.vocabulary[i] for i in tokens.ids[tokens.is_word]]
    return dict(zip(words[::2], words[1::2], strict=True))


def _count(tokens: Tokens, positions: Ints) -> Counts:
    ids = tokens.ids[positions]
    ids, counts = np.unique_counts(ids[tokens.wordlike[ids]])
    return Counter(
        dict(zip(map(tokens.vocabulary.__getitem__, ids.tolist()), counts.tolist(), strict=True))
    )


def _respelled(
    tokens: Tokens, everywhere: Mapping[str, str], by_text: Mapping[int, Mapping[str, str]]
) -> Tokens:
    """The tokens with words replaced, first in all the texts and then in single ones."""
    if not everywhere and not any(by_text.values()):
        return tokens
    index, ids = dict(tokens.index), tokens.ids.copy()
    spans = [slice(tokens.bounds[t], tokens.bounds[t + 1]) for t in by_text]
    for span, spellings in zip([slice(None), *spans], [everywhere, *by_text.values()], strict=True):
        if found := [variant for variant in spellings if variant in index]:
            words = [index.setdefault(spellings[variant], len(index)) for variant in found]
            table = np.arange(len(index), dtype=ids.dtype)
            table[[index[variant] for variant in found]] = words
            ids[span] = table[ids[span]]
    return replace(tokens, vocabulary=list(index), ids=ids)


def _unpunctuated(sample: SentenceSet) -> SentenceSet:
    """The sample's words alone, in `clauses` rather than in sentences."""
    shelf, runs = sample.shelf, sample.passages(sample.size)
    kept, firsts = np.flatnonzero(shelf.tokens.is_word), runs[:-1]
    starts, stops = kept.searchsorted([sample.starts[firsts], sample.stops[runs[1:] - 1]])
    bounds = bounds_of(stops - starts)
    cuts = clauses(bounds)
    within, words = owners_at(bounds, cuts[:-1]), np.diff(cuts)
    starts = cuts[:-1] + (starts - bounds[:-1])[within]
    sentences = np.unique(kept.searchsorted(shelf.sentences))
    shelf = replace(
        shelf, tokens=words_only(shelf.tokens), names=shelf.names[kept], sentences=sentences
    )
    return replace(
        sample[firsts[within]], shelf=shelf, starts=starts, stops=starts + words, words=words
    )
