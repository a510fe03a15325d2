"""The models of one view, which give each token a row of *cues* for each author.

The cues are of four kinds: the token's log probability in the author's Kneser-Ney model; the same
mixed half and half with the authors' average, which limits the harm of one odd word; the log ratio
of an n-gram's count to what the other authors' rates lead one to expect; and the linear models'
weights. Every cue adds up over tokens, which is what makes the evidence exact.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Bools, Floats, Ints, bounds_of, shifted, sums
from quillprint.core.attribution.kneser_ney import KneserNey, estimate
from quillprint.core.attribution.linear import Chunks, make_chunks
from quillprint.core.attribution.masked import MaskedTexts
from quillprint.core.attribution.ngrams import Ngrams, Order, Tally, count_ngrams
from quillprint.core.attribution.views import Alphabet, View

_CELLS_AT_ONCE = 400_000  # symbols times authors: tables that stay in the processor's cache
_MOST_FEATURES = 250_000


@dataclass(frozen=True, eq=False)
class Rates:
    """One order's counts, and how far to believe them."""

    counts: Floats
    """By row."""
    totals: Floats
    """By author."""
    burstiness: Floats
    """By n-gram: how much more it varies among one author's works than chance would have it.
    This is the dispersion of a quasi-Poisson model, and is high for words of the plot."""

    def cues(self, counts: Floats, grams: Ints) -> Iterator[Floats]:
        expected = (counts @ (1 / self.totals / len(self.totals)))[:, None] * self.totals
        burstiness = self.burstiness[grams, None]
        for doubt in (0.3 * burstiness, 2 * burstiness):
            ratio = np.log((counts + 0.1 * expected + doubt) / (1.1 * expected + doubt))
            yield ratio
        yield ratio / np.sqrt(burstiness)


@dataclass(frozen=True, eq=False)
class Witness:
    alphabet: Alphabet
    language: KneserNey
    known: Bools
    """Which symbols were learned. The last item, for the unknown symbol, is false."""
    rates: list[Rates]
    features: list[Ints]
    """For each order, each n-gram's row in `linear`. The last item is for an unknown n-gram."""
    linear: list[Floats]

    def cues(self, texts: MaskedTexts, bounds: Ints) -> Floats:
        """The cues summed between `bounds`, as runs of tokens by authors by cues."""
        spell = self.alphabet.speller(texts.vocabulary)
        authors = self.language.ngrams.author_count
        totals = np.zeros((len(bounds) - 1, self.cue_count, authors), np.float32)
        for sentences in texts.blocks(max(_CELLS_AT_ONCE // authors, 5000)):
            start, stop = sentences[0], sentences[-1]
            symbols, places = spell(texts.ids[start:stop])
            first, last = bounds.searchsorted(start, "right") - 1, bounds.searchsorted(stop)
            runs = places[np.clip(bounds[first : last + 1], start, stop) - start]
            for c, cue in enumerate(self._cues(symbols, places[sentences - start])):
                totals[first:last, c] += sums(cue, runs)
        return totals.transpose(0, 2, 1)

    @property
    def cue_count(self) -> int:
        view = self.alphabet.view
        return 2 * len(view.orders) + 3 * len(view.rate_orders) + len(view.chunks)

    def _cues(self, symbols: Ints, sentences: Ints) -> Iterator[Floats]:
        view, ngrams = self.alphabet.view, self.language.ngrams
        found = ngrams.find(symbols, sentences)
        tables = self.language.probabilities(found)
        unknown = ~self.known[symbols]
        even = np.full(ngrams.author_count, 1 / ngrams.author_count, np.float32)
        averages = [(tables[n - 1] @ even)[:, None] for n in view.orders]
        for n, average in zip(view.orders, averages, strict=True):
            tables[n - 1][unknown] = average[unknown]  # a word that nobody used favours nobody
            yield np.log(tables[n - 1])
        for n, average in zip(view.orders, averages, strict=True):
            yield np.log(0.5 + tables[n - 1] * (0.5 / average))
        for n in view.rate_orders:
            grams, back = np.unique(found[n - 1][0], return_inverse=True)
            rates = self.rates[n - 1]
            for cue in rates.cues(ngrams.by_author(n, grams, rates.counts), grams):
                yield cue.take(back, axis=0)
        rows = [features[grams] for features, (grams, _) in zip(self.features, found, strict=False)]
        for weights in self.linear:
            yield np.add.reduce([weights.take(row, axis=0) for row in rows])


@dataclass(frozen=True, eq=False)
class Study:
    """One view of the training texts, counted once. Any subset of them then makes a witness."""

    alphabet: Alphabet
    authors: Ints
    ngrams: Ngrams
    tallies: list[Tally]
    features: list[Ints]
    chunks: list[Chunks]

    @classmethod
    def of(cls, view: View, texts: MaskedTexts, authors: Ints) -> "Study":
        alphabet = Alphabet.of(view, texts)
        symbols, places = alphabet.speller(texts.vocabulary)(texts.ids)
        owners = texts.bounds.searchsorted(texts.sentences[:-1], "right") - 1
        size, order = len(alphabet.numbers), max(view.orders)
        ngrams, tallies = count_ngrams(
            symbols, places[texts.sentences], owners, authors, size=size, order=order
        )
        linear = tallies[: view.linear_order]
        features, uses = _features(ngrams, linear)
        table = np.column_stack([f[t.endings] for f, t in zip(features, linear, strict=True)])
        chunks = []
        for length in view.chunks:
            stretch = texts.sentences[:-1] // length
            firsts = np.flatnonzero(
                (stretch != shifted(stretch, fill=-1)) | (owners != shifted(owners))
            )
            bounds = places[texts.sentences[np.append(firsts, len(owners))]]
            chunks.append(make_chunks(table, bounds, owners[firsts], uses))
        return cls(alphabet, authors, ngrams, tallies, features, chunks)

    def witness(self, learned: Bools) -> Witness:
        """The models as they would be if only the `learned` texts had been read."""
        counts = [tally.counts(learned) for tally in self.tallies]
        orders = self.ngrams.orders
        rates = [
            _rates(orders[n], self.tallies[n], counts[n], self.authors, learned)
            for n in range(len(self.features))
        ]
        trust = np.ones(len(self.chunks[0].idf), np.float32)
        for features, rate in zip(self.features, rates, strict=True):
            trust[features] = rate.burstiness**-0.25
        return Witness(
            self.alphabet,
            estimate(self.ngrams, self.tallies, counts),
            known=np.append(sums(counts[0], orders[0].bounds) > 0, False),
            rates=rates[: len(self.alphabet.view.rate_orders)],
            features=self.features,
            linear=[chunks.weights(self.authors, learned, trust) for chunks in self.chunks],
        )


def _features(ngrams: Ngrams, tallies: list[Tally]) -> tuple[list[Ints], Floats]:
    """Number the n-grams that are common enough for a linear model, and count each one's uses."""
    by_order = [
        np.append(sums(tally.counts(), order.bounds), 0)
        for tally, order in zip(tallies, ngrams.orders, strict=False)
    ]
    uses = np.concatenate(by_order)
    kept = uses > np.sort(uses)[-_MOST_FEATURES:][0].clip(1)
    numbers = np.where(kept, np.cumsum(kept) - 1, kept.sum()).astype(np.int32)
    edges = bounds_of([len(order) for order in by_order])[1:-1]
    return list(np.split(numbers, edges)), np.append(uses[kept], 0)


def _rates(order: Order, tally: Tally, counts: Floats, authors: Ints, learned: Bools) -> Rates:
    uses = tally.uses.astype(np.float32) * learned[tally.texts]
    lengths = np.maximum(np.bincount(tally.texts, uses, len(authors)), 1).astype(np.float32)
    totals = np.maximum(np.bincount(authors, lengths * learned), 1).astype(np.float32)
    # Pearson's chi-squared of each row's uses against an even rate in all the author's texts.
    squares = np.bincount(tally.rows, uses**2 / lengths[tally.texts], len(counts))
    chi_squared = squares * totals[order.authors] / np.maximum(counts, 1) - counts
    freedom = (np.bincount(authors, learned) - 1)[order.authors] * (counts > 0)
    burstiness = (sums(chi_squared, order.bounds) + 2) / (sums(freedom, order.bounds) + 2)
    return Rates(counts, totals, np.append(burstiness.clip(1), 1).astype(np.float32))
