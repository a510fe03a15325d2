"""The base models of one view, which give each token several scores for each author.

The scores are the token's log probability in the author's Kneser-Ney models; the same mixed half
and half with the authors' average, which limits the harm of one odd word; its n-grams' log rate
ratios; its weights in the linear models; and, on the mark that ends a sentence, the log probability
of that sentence's length. In rates and linear models, n uses of an n-gram in one text count as the
square root of n, since repetition is mostly the subject's doing. Every score adds up over tokens,
which makes the evidence exact.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from quillprint.core.arrays import (
    Bools,
    Floats,
    Ints,
    factorize,
    occurrences,
    owners,
    row_means,
    sums,
)
from quillprint.core.attribution.kneser_ney import KneserNey
from quillprint.core.attribution.masked import MaskedTexts
from quillprint.core.attribution.ngrams import Ngrams, Order, Tally
from quillprint.core.attribution.stacked.views import Encoder
from quillprint.core.text.chunks import chunk_bounds


@dataclass(frozen=True, eq=False)
class Rates:
    """One order's n-gram counts, for log ratios of an author's rate to the authors' mean."""

    counts: Floats
    """By row."""
    totals: Floats
    """By author."""
    dispersion: Floats
    """By n-gram: how much more it varies among one author's works than chance would have it.
    This is the dispersion of a quasi-Poisson model, and is high for the words of a plot."""

    @classmethod
    def of(
        cls, order: Order, tally: Tally, lengths: Floats, authors: Ints, learned: Bools
    ) -> Rates:
        """From the tally of the order's rows, and each text's number of n-grams."""
        counts = tally.counts(learned)
        totals = np.maximum(np.bincount(authors, lengths * learned), 1).astype(np.float32)
        # Pearson's chi-squared of each row's uses against an even rate in all the author's texts.
        squares = tally.uses.power(2) @ (learned / lengths)
        chi_squared = squares * totals[order.authors] / np.maximum(counts, 1) - counts
        freedom = (np.bincount(authors, learned) - 1).astype(np.float32)[order.authors] * (
            counts > 0
        )
        dispersion = (sums(chi_squared, order.bounds) + 2) / (sums(freedom, order.bounds) + 2)
        return cls(counts, totals, np.hstack([dispersion.clip(1), 1]).astype(np.float32))

    def log_ratios(self, table: Floats, pseudocount: Floats | float) -> Floats:
        """For counts by n-gram and author. `pseudocount` is a count that is added to both sides."""
        expected = row_means(table / self.totals) * self.totals
        return np.log((table + 0.1 * expected + pseudocount) / (1.1 * expected + pseudocount))


LENGTH_EDGES = np.round(1.5 ** np.arange(3, 16))
"""Sentences are counted in bins of length, parted at these numbers of symbols."""
_CELLS_AT_ONCE = 400_000  # tokens times authors: tables that stay in the processor's cache


@dataclass(frozen=True, eq=False)
class BaseModel:
    """One view's language models, rates, linear models and sentence lengths."""

    encoder: Encoder
    ngrams: Ngrams
    language: KneserNey | None
    known: Bools
    """Which symbols were learned. The last item, for the unknown symbol, is false."""
    rates: dict[int, Rates]
    """By order."""
    features: list[Ints]
    """For each order, each n-gram's row in `linear`. The last item is for an unknown n-gram."""
    linear: dict[str, Floats]
    lengths: Floats
    """Log shares of each author's sentences: length bins by authors."""

    def scores(self, texts: MaskedTexts, by_token: bool = False) -> Floats:
        """Texts, or tokens, by authors by the view's `score_names`. No text may be empty."""
        symbols, places = self.encoder.encode(texts)
        view, authors = self.encoder.view, self.ngrams.author_count
        parts = [np.zeros((0, authors, len(view.score_names)), np.float32)]
        lasts = texts.ids[texts.sentences[1:] - 1].tolist()
        ended = np.array([not texts.vocabulary[last][-1].isalnum() for last in lasts], bool)
        edges = texts.sentence_bounds
        for first, last in pairwise(chunk_bounds(places[texts.bounds], _CELLS_AT_ONCE // authors)):
            own = places[texts.bounds[first] : texts.bounds[last] + 1]
            bounds = places[texts.bounds[first : last + 1]] - own[0]
            sentences = places[texts.sentences[edges[first] : edges[last] + 1]] - own[0]
            some = symbols[own[0] : own[-1]]
            found = self.ngrams.find(some, bounds if view.across_sentences else sentences)
            scores = chain(
                self._language_scores(found, unknown=~self.known[some]),
                self._count_scores([grams for grams, _ in found], bounds),
                self._length_scores(sentences, ended[edges[first] : edges[last]]),
            )
            rows = own - own[0] if by_token else bounds
            parts.append(np.stack([sums(score, rows) for score in scores], axis=2))
        return np.concatenate(parts)

    def _language_scores(self, found: list[tuple[Ints, Ints]], unknown: Bools) -> Iterator[Floats]:
        every = self.language.probabilities(found) if self.language else []
        for n in self.encoder.view.language_orders:
            table, average = every[n - 1], row_means(every[n - 1])
            table[unknown] = average[unknown]  # a word that nobody used favours nobody
            yield np.log(table)
            yield np.log(0.5 + table * (0.5 / average))

    def _count_scores(self, grams: list[Ints], bounds: Ints) -> Iterator[Floats]:
        texts = owners(bounds)
        uses = (occurrences(texts, own) for own in grams[: len(self.features)])
        damping = [1 / np.sqrt(count[:, None], dtype=np.float32) for count in uses]
        for n, rates in self.rates.items():
            distinct, back = factorize(grams[n - 1])
            table = self.ngrams.by_author(n, distinct, rates.counts)
            for pseudocount in (0.3, 2):
                ratios = rates.log_ratios(table, pseudocount * rates.dispersion[distinct, None])
                yield ratios.take(back, axis=0) * damping[n - 1]
        for name, weights in self.linear.items():
            total = np.zeros((len(grams[0]), weights.shape[1]), np.float32)
            for n in range(self.encoder.view.linear_models[name].order):
                total += weights.take(self.features[n][grams[n]], axis=0) * damping[n]
            yield total

    def _length_scores(self, sentences: Ints, ended: Bools) -> Iterator[Floats]:
        if self.encoder.view.sentence_lengths:
            endings = np.zeros((sentences[-1], self.lengths.shape[1]), np.float32)
            bins = np.digitize(np.diff(sentences), LENGTH_EDGES)
            endings[sentences[1:][ended] - 1] = self.lengths[bins[ended]]
            yield endings
