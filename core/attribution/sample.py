"""Some of a shelf's sentences: what a model learns from, and what is held out to test it."""

from dataclasses import dataclass, replace

import numpy as np

from quillprint.core.arrays import Bools, Ints, bounds_of, owners, spans, sums
from quillprint.core.attribution.masked import MaskedTexts, chop
from quillprint.core.corpus.shelf import COLLECTED
from quillprint.core.errors import Refusal
from quillprint.core.text.shelf_tokens import ShelfTokens

FEWEST_WORDS = 50
"""An author with less than this is left out."""
MOST_WORDS = 20_000_000
"""A larger shelf is thinned to this, the most prolific authors first, which bounds the memory."""
_DOMINANT = 0.9


@dataclass(frozen=True, eq=False)
class Sample:
    """Sentences in the shelf's order. Every array has one item for each."""

    shelf: ShelfTokens
    authors: tuple[str, ...]
    starts: Ints
    stops: Ints
    works: Ints
    labels: Ints
    """Places in `authors`."""
    words: Ints

    def __getitem__(self, which: Bools | Ints) -> "Sample":
        arrays = (self.starts, self.stops, self.works, self.labels, self.words)
        return Sample(self.shelf, self.authors, *(array[which] for array in arrays))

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

    def masked(self, keep_names: bool, texts: Ints | None = None) -> MaskedTexts:
        """The tokens as one text, or with the sentences `texts[t]:texts[t + 1]` as text `t`."""
        sentences, positions = bounds_of(self.stops - self.starts), self.positions
        tokens = self.shelf.tokens
        whole = MaskedTexts(
            tokens.vocabulary,
            tokens.ids[positions],
            tokens.cases[positions],
            sentences,
            sentences[[0, -1] if texts is None else texts],
        )
        return whole if keep_names else whole.masking(self.shelf.names[positions])

    def gather(self, bounds: Ints, chosen: Ints) -> tuple["Sample", Ints]:
        """The `chosen` of the passages that `bounds` marks out, and their new bounds."""
        starts, stops = bounds[chosen], bounds[chosen + 1]
        return self[spans(starts, stops)], bounds_of(stops - starts)

    def folds(self, most: int) -> "Folds":
        """Deal each author's works into folds of like size, keeping a novel's volumes together.

        An author with one work, or next to nothing besides it, is cut into contiguous blocks.
        """
        groups = self.shelf.work_groups[self.works]
        members = [np.flatnonzero(self.labels == label) for label in range(len(self.authors))]
        sizes = [np.bincount(groups[own], self.words[own], minlength=1) for own in members]
        single = [size.max() >= _DOMINANT * size.sum() for size in sizes]
        # With more folds than works, an author would be poorer than the rest just when tested.
        possible = [
            most if one else int((s > 0).sum()) for s, one in zip(sizes, single, strict=True)
        ]
        count = int(np.clip(np.median(possible), 2, most))
        folds = np.zeros(len(self), np.int32)
        for label, own in enumerate(members):
            if single[label]:
                folds[own] = np.arange(len(own)) * count // max(len(own), 1)
            else:
                folds[own] = _deal(sizes[label], count, first=label)[groups[own]]
        cut = tuple(author for author, one in zip(self.authors, single, strict=True) if one)
        titles = [self.shelf.works[self.works[own[0]]].title if len(own) else "" for own in members]
        one_plot = np.mean(np.array(single) & (np.array(titles) != COLLECTED))
        return Folds(folds, count, cut, float(one_plot))

    def smallest_folds(self) -> Bools:
        """The least that can be held out: each author's smallest fold, of works or of a block."""
        folds = self.folds(most=10)
        sizes = np.zeros((len(self.authors), folds.count))
        np.add.at(sizes, (self.labels, folds.of), self.words)
        return folds.of == np.where(sizes > 0, sizes, np.inf).argmin(axis=1)[self.labels]

    def passages(self, words: int, within: Ints | None = None) -> Ints:
        """Bounds that group the sentences into passages of at least `words` words, as far as they
        can without joining sentences that stand apart on the shelf or differ in `within`."""
        if words <= 1 or not len(self):
            return np.arange(len(self) + 1)
        apart = (self.starts[1:] != self.stops[:-1]) | (np.diff(self.works) != 0)
        if within is not None:
            apart |= np.diff(within) != 0
        runs = np.concatenate([[0], np.flatnonzero(apart) + 1, [len(self)]])
        before = bounds_of(self.words)
        reach = np.minimum(
            before.searchsorted(before[:-1] + words), runs[1:][owners(runs)]
        ).tolist()
        bounds = [0]
        while bounds[-1] < len(self):
            bounds.append(reach[bounds[-1]])
        return np.array(bounds)

    def spread(self, bounds: Ints, most: int, eligible: Bools | None = None) -> Ints:
        """Choose up to `most` of the passages for each author, evenly from their works."""
        order = np.random.default_rng(0).permutation(len(bounds) - 1)
        order = order if eligible is None else order[eligible[order]]
        firsts = bounds[:-1]
        order = order[np.argsort(_turns(self.works[firsts[order]]), kind="stable")]
        return np.sort(order[_turns(self.labels[firsts[order]]) < most])

    def thinned(self, words: int) -> Ints:
        """Sentences that give each author about `words` words, in long stretches of each work."""
        bounds = self.passages(1000)
        typical = max(self.words.sum() / (len(bounds) - 1), 1)
        chosen = self.spread(bounds, int(np.ceil(words / typical)))
        return spans(bounds[chosen], bounds[chosen + 1])


@dataclass(frozen=True, eq=False)
class Folds:
    of: Ints
    """Each sentence's fold."""
    count: int
    cut_authors: tuple[str, ...]
    """Those tested on blocks of a work that was partly learned, which flatters a model."""
    one_plot: float
    """The share of authors known from one story, whose style no test can tell from its plot."""


def whole_sample(shelf: ShelfTokens) -> Sample:
    """Everything on the shelf that can be learned from."""
    totals = np.bincount(shelf.work_authors, shelf.tokens.word_counts)
    enough = totals >= FEWEST_WORDS
    if enough.sum() < 2:
        scant = ", ".join(a for a, fine in zip(shelf.authors, enough, strict=True) if not fine)
        raise Refusal(
            f"Telling authors apart takes two with at least {FEWEST_WORDS} words each."
            + (f" There is too little text by {scant}." if scant else "")
        )
    sentences = chop(shelf.sentences)
    works = shelf.tokens.bounds.searchsorted(sentences[:-1], "right") - 1
    labels = shelf.work_authors[works]
    words = sums(shelf.tokens.is_word, sentences)
    sample = Sample(shelf, shelf.authors, sentences[:-1], sentences[1:], works, labels, words)
    sample = sample[enough[labels]]
    authors = tuple(a for a, fine in zip(shelf.authors, enough, strict=True) if fine)
    sample = replace(sample, authors=authors, labels=(np.cumsum(enough) - 1)[sample.labels])
    if totals.sum() <= MOST_WORDS:
        return sample
    ascending = np.sort(totals)
    shares = (MOST_WORDS - bounds_of(ascending.astype(np.int64))[:-1]) / np.arange(
        len(totals), 0, -1
    )
    return sample[sample.thinned(int(shares[np.argmax(shares < ascending)]))]


def _deal(sizes: Ints, count: int, first: int) -> Ints:
    """A fold for each size: the largest first, each to the fold that is lightest so far."""
    loads = np.roll(np.arange(count) / count, first)
    folds = np.zeros(len(sizes), np.int32)
    for group in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]:
        folds[group] = loads.argmin()
        loads[folds[group]] += sizes[group]
    return folds


def _turns(kinds: Ints) -> Ints:
    """How many items of the same kind come before each: [7, 3, 7] gives [0, 0, 1]."""
    order = np.argsort(kinds, kind="stable")
    turns = np.empty(len(kinds), np.int64)
    turns[order] = np.arange(len(kinds)) - kinds[order].searchsorted(kinds[order])
    return turns
