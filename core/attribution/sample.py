"""Some of a shelf's sentences: what a model learns from, and what is held out to test it."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from quillprint.core.arrays import Bools, Ints, bounds_of, owners, spans, sums
from quillprint.core.attribution.masked import LONGEST_SENTENCE, MaskedTexts, chop
from quillprint.core.errors import Refusal
from quillprint.core.text.shelf_tokens import ShelfTokens

FEWEST_WORDS = 50
"""An author with less than this is left out."""
MOST_WORDS = 16_000_000
"""A larger shelf is thinned to this, the most prolific authors first, which bounds the memory."""
MOST_AUTHORS = 300
_FEWEST_SENTENCES = 10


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
        run_ends = runs[1:][owners(runs)]
        reach = np.minimum(before.searchsorted(before[:-1] + words), run_ends).tolist()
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


def whole_sample(shelf: ShelfTokens) -> Sample:
    """Everything on the shelf that can be learned from."""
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
    sentences = chop(shelf.sentences, longest.repeat(by_work))
    works = owners(sentences.searchsorted(shelf.tokens.bounds))
    writers, words = shelf.work_authors[works], sums(shelf.tokens.is_word, sentences)
    labels = (np.cumsum(enough) - 1)[writers]
    sample = Sample(shelf, authors, sentences[:-1], sentences[1:], works, labels, words)
    sample = sample[enough[writers]]
    return sample if totals.sum() <= MOST_WORDS else sample[sample.thinned(_allowance(totals))]


def _allowance(totals: Ints) -> int:
    """The most words that any one author may keep if all together are to have `MOST_WORDS`."""
    ascending = np.sort(totals)
    even_shares = (MOST_WORDS - bounds_of(ascending)[:-1]) // np.arange(len(totals), 0, -1)
    return int(even_shares[np.argmax(even_shares < ascending)])


def _turns(kinds: Ints) -> Ints:
    """How many items of the same kind come before each: [7, 3, 7] gives [0, 0, 1]."""
    order = np.argsort(kinds, kind="stable")
    turns = np.empty(len(kinds), np.int64)
    turns[order] = np.arange(len(kinds)) - kinds[order].searchsorted(kinds[order])
    return turns
