"""Some of a shelf's sentences: what a model learns from, and what is held out to test it."""

from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quillprint.core.arrays import Bools, Ints, bounds_of, owners, spans, stable_order, sums
from quillprint.core.attribution.config import Config
from quillprint.core.attribution.masked import MaskedTexts
from quillprint.core.cache import digest
from quillprint.core.corpus.shelf_tokens import ShelfTokens
from quillprint.core.errors import Refusal
from quillprint.core.model_selection import Folds, GroupBlockKFold, holdout_groups
from quillprint.core.text.chunks import LONGEST_SENTENCE, chunk_bounds, split_long_sentences

FEWEST_WORDS = 50
"""An author with less than this is left out."""
MOST_AUTHORS = 300
_FEWEST_SENTENCES = 10


@dataclass(frozen=True, eq=False)
class SentenceSet:
    """Sentences, work by work. Every array has one item for each.

    Authors and works are ordered by their texts alone, so that neither a name nor the order of the
    files can change a fold, a random draw or a result.
    """

    shelf: ShelfTokens
    authors: tuple[str, ...]
    whole_size: int
    """The tokens in the whole sample. It chooses the model, which is thus the same for any part."""
    starts: Ints
    stops: Ints
    works: Ints
    groups: Ints
    """Sentences that share a number are held out together: a book's, or a regrouped author's."""
    labels: Ints
    """Places in `authors`."""
    words: Ints

    def __getitem__(self, which: Bools | Ints) -> SentenceSet:
        arrays = (self.starts, self.stops, self.works, self.groups, self.labels, self.words)
        return SentenceSet(
            self.shelf, self.authors, self.whole_size, *(array[which] for array in arrays)
        )

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def size(self) -> int:
        """In tokens."""
        return int((self.stops - self.starts).sum())

    @property
    def positions(self) -> Ints:
        """Where on the shelf each of the tokens is."""
        return spans(self.starts, self.stops)

    def take(self, values: NDArray[Any]) -> NDArray[Any]:
        """`values[self.positions]`, copied by whole runs of adjacent sentences."""
        apart = np.flatnonzero(self.starts[1:] != self.stops[:-1])
        starts = np.hstack([self.starts[:1], self.starts[apart + 1]]).tolist()
        stops = np.hstack([self.stops[apart], self.stops[-1:]]).tolist()
        runs = (values[start:stop] for start, stop in zip(starts, stops, strict=True))
        return np.concatenate([values[:0], *runs])

    def folds(self, most: int) -> Folds:
        """Up to that many folds of whole groups, balanced by words."""
        return GroupBlockKFold(most).assign(self.labels, self.groups, self.words)

    def masked(self, keep_names: bool, texts: Ints | None = None) -> MaskedTexts:
        """The tokens as one text, or with the sentences `texts[t]:texts[t + 1]` as text `t`."""
        sentences, tokens = bounds_of(self.stops - self.starts), self.shelf.tokens
        whole = MaskedTexts(
            tokens.vocabulary,
            self.take(tokens.ids),
            self.take(tokens.cases),
            self.take(tokens.gaps),
            sentences,
            sentences[[0, -1] if texts is None else texts],
        )
        return whole if keep_names else whole.masking(self.take(self.shelf.names))

    def gather(self, bounds: Ints, chosen: Ints) -> tuple[SentenceSet, Ints]:
        """The `chosen` of the passages that `bounds` marks out, and their new bounds."""
        starts, stops = bounds[chosen], bounds[chosen + 1]
        return self[spans(starts, stops)], bounds_of(stops - starts)

    def passages(self, words: int, within: Ints | None = None) -> Ints:
        """Bounds that group the sentences into passages of about `words` words, without joining
        sentences that stand apart on the shelf or differ in `within`."""
        if words <= 1 or not len(self):
            return np.arange(len(self) + 1)
        apart = (self.starts[1:] != self.stops[:-1]) | (np.diff(self.works) != 0)
        if within is not None:
            apart |= np.diff(within) != 0
        return chunk_bounds(bounds_of(self.words), words, np.flatnonzero(apart) + 1)

    def spread(self, bounds: Ints, most: int, eligible: Bools | None = None) -> Ints:
        """Choose up to `most` of the passages for each author, evenly from their works."""
        order = np.random.default_rng(0).permutation(len(bounds) - 1)
        order = order if eligible is None else order[eligible[order]]
        firsts = bounds[:-1]
        order = order[stable_order(_turns(self.works[firsts[order]]))]
        return np.sort(order[_turns(self.labels[firsts[order]]) < most])

    def thinned(self, words: int) -> Ints:
        """Sentences that give each author about `words` words, in long stretches of each work."""
        bounds = self.passages(1000)
        typical = max(self.words.sum() / (len(bounds) - 1), 1)
        chosen = self.spread(bounds, int(np.ceil(words / typical)))
        return spans(bounds[chosen], bounds[chosen + 1])


def whole_sample(shelf: ShelfTokens, most_words: int = Config.most_words) -> SentenceSet:
    """Everything on the shelf that can be learned from, thinned to about `most_words`."""
    totals = np.bincount(shelf.work_authors, shelf.tokens.word_counts).astype(np.int64)
    enough = totals >= FEWEST_WORDS
    authors = tuple(compress(shelf.authors, enough))
    if len(authors) < 2:
        scant = ", ".join(compress(shelf.authors, ~enough))
        raise Refusal(
            f"Telling authors apart takes two with at least {FEWEST_WORDS} words each."
            + (f" There is too little text by {scant}." if scant else "")
        )
    if len(authors) > MOST_AUTHORS:
        raise Refusal(f"Up to {MOST_AUTHORS} authors can be told apart, not {len(authors):,}.")
    # Even the author of one breathless sentence needs several, to have some held out.
    longest = np.clip(totals // _FEWEST_SENTENCES, 1, LONGEST_SENTENCE)[shelf.work_authors]
    by_work = np.diff(shelf.sentences.searchsorted(shelf.tokens.bounds))
    sentences = split_long_sentences(shelf.sentences, longest.repeat(by_work))
    works = owners(sentences.searchsorted(shelf.tokens.bounds))
    words = sums(shelf.tokens.is_word, sentences)
    order = [w for w in _content_order(shelf) if enough[shelf.work_authors[w]]]
    edges = sentences.searchsorted(shelf.tokens.bounds)
    kept = spans(edges[:-1][order], edges[1:][order])
    starts, stops, works = sentences[kept], sentences[kept + 1], works[kept]
    authors = tuple(dict.fromkeys(shelf.works[w].author for w in order))
    groups, labels = (
        _renumbered(n[works]) for n in (holdout_groups(shelf.works), shelf.work_authors)
    )
    size = int((stops - starts).sum())
    sample = SentenceSet(shelf, authors, size, starts, stops, works, groups, labels, words[kept])
    if totals.sum() <= most_words:
        return sample
    sample = sample[sample.thinned(_allowance(totals, most_words))]
    return replace(sample, whole_size=sample.size)


def _content_order(shelf: ShelfTokens) -> list[int]:
    """The works' places, author by author, ordered by length and then by a hash of the text."""
    texts = (digest(work.content.encode(errors="replace")) for work in shelf.works)
    keys = list(zip(shelf.tokens.word_counts.tolist(), texts, strict=True))
    order = np.array(sorted(range(len(keys)), key=keys.__getitem__))
    return list(order[np.argsort(_renumbered(shelf.work_authors[order]), kind="stable")])


def _renumbered(values: Ints) -> Ints:
    """Numbered in order of first appearance: [7, 3, 7] gives [0, 1, 0]."""
    _, firsts, back = np.unique(values, return_index=True, return_inverse=True)
    return firsts.argsort().argsort()[back]


def _allowance(totals: Ints, most_words: int) -> int:
    """The most words that any one author may keep if all together are to have `most_words`."""
    ascending = np.sort(totals)
    even_shares = (most_words - bounds_of(ascending)[:-1]) // np.arange(len(totals), 0, -1)
    return int(even_shares[np.argmax(even_shares < ascending)])


def _turns(kinds: Ints) -> Ints:
    """How many items of the same kind come before each: [7, 3, 7] gives [0, 0, 1]."""
    uses, turns = np.bincount(kinds), np.empty(len(kinds), np.int64)
    turns[stable_order(kinds)] = spans(0 * uses, uses)
    return turns
