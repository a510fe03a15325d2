"""One view's n-gram counts, from which base models are fitted to any subset of the texts."""

from dataclasses import dataclass, replace

import numpy as np

from quillprint.core.arrays import Bools, Floats, Ints, bounds_of, owners_at, spans, sums
from quillprint.core.attribution.config import Config
from quillprint.core.attribution.counting import count_ngrams
from quillprint.core.attribution.kneser_ney import estimate
from quillprint.core.attribution.masked import MaskedTexts
from quillprint.core.attribution.ngrams import Ngrams, Order, Tally
from quillprint.core.attribution.stacked.base_models import LENGTH_EDGES, BaseModel, Rates
from quillprint.core.attribution.stacked.linear import MiniBatch, fit_linear, make_batches
from quillprint.core.attribution.stacked.views import Encoder, View

_PRIOR_SENTENCES = 50


@dataclass(frozen=True, eq=False)
class ViewCounts:
    """The training texts in one view, counted text by text so that folds need no recounting."""

    config: Config
    encoder: Encoder
    authors: Ints
    """Who wrote each text."""
    ngrams: Ngrams
    tallies: list[Tally]
    sizes: list[Floats]
    """For each order, the number of n-grams in each text."""
    features: list[Ints]
    common: Ngrams
    """Just the n-grams that are features."""
    common_tallies: list[Tally]
    """Their `uses`. No language model is estimated from these."""
    batches: dict[str, list[MiniBatch]]
    """For each of the view's linear models."""
    lengths: Ints
    """Sentences counted by text and length bin."""

    @classmethod
    def of(
        cls, view: View, texts: MaskedTexts, authors: Ints, folds: Ints, config: Config
    ) -> ViewCounts:
        """Count the texts, each of which has an item in `authors` and in `folds`."""
        shares = view.most_tokens / np.bincount(authors, texts.lengths)[authors]
        texts = texts.beginnings(shares) if shares.min() < 1 else texts
        encoder = Encoder.fit(view, texts)
        texts = texts.distinct() if view.binary else texts
        symbols, places = encoder.encode(texts)
        runs = texts.bounds if view.across_sentences else texts.sentences
        located = max([spec.order for spec in view.linear_models.values()], default=1)
        ngrams, tallies = count_ngrams(
            symbols,
            places[runs],
            owners_at(texts.bounds, runs[:-1]),
            authors,
            size=len(encoder.numbers),
            order=max([located, *view.language_orders]),
            located=located,
        )
        features = _features(ngrams, tallies[:located], view.most_features)
        table, batches = _feature_table(ngrams, tallies, features), {}
        tallies = [replace(tally, endings=np.empty(0, np.int32)) for tally in tallies]
        for name, spec in view.linear_models.items():
            chunks = texts.chunks(spec.chunk).bounds if spec.chunk > 1 else texts.sentences
            within, unused = owners_at(texts.bounds, chunks[:-1]), int(features[0][-1])
            batches[name] = make_batches(
                table[:, : spec.order], places[chunks], within, folds, unused
            )
        lengths = np.zeros((len(authors), len(LENGTH_EDGES) + 1), np.int64)
        bins = np.digitize(np.diff(texts.sentences), LENGTH_EDGES)
        np.add.at(lengths, (owners_at(texts.bounds, texts.sentences[:-1]), bins), 1)
        sizes = [tally.uses.sum(axis=0).clip(1) for tally in tallies[:located]]
        counted = ngrams, tallies, sizes, features, *_common(ngrams, tallies, features)
        return cls(config, encoder, authors, *counted, batches, lengths)

    def fit(self, learned: Bools) -> BaseModel:
        """The base models of the `learned` texts alone."""
        view, orders = self.encoder.view, self.ngrams.orders
        rates = {
            n: Rates.of(
                orders[n - 1], self.tallies[n - 1], self.sizes[n - 1], self.authors, learned
            )
            for n in view.rate_orders
        }
        needed = self.tallies if view.language_orders else self.tallies[:1]
        counts, language = [tally.counts(learned) for tally in needed], None
        if view.language_orders:
            language = estimate(self.ngrams, self.tallies, counts, [self.config.discount])
        return BaseModel(
            self.encoder,
            self.ngrams,
            language,
            known=np.hstack([sums(counts[0], orders[0].bounds) > 0, False]),
            rates=rates,
            features=self.features,
            linear=self._linear(learned),
            lengths=self._length_odds(learned),
        )

    def _length_odds(self, learned: Bools) -> Floats:
        """Each author's log distribution of sentence lengths, smoothed towards the shelf's."""
        counts = np.zeros((self.ngrams.author_count, self.lengths.shape[1]))
        np.add.at(counts, self.authors[learned], self.lengths[learned])
        pooled = counts.sum(axis=0) + 1
        counts += _PRIOR_SENTENCES * pooled / pooled.sum()
        return np.log(counts.T / counts.sum(axis=1), dtype=np.float32)

    def _scales(self, n: int, learned: Bools) -> dict[str, Floats]:
        """For the features of one order, each `LinearSpec.scaling`."""
        order, config = self.common.orders[n - 1], self.config
        rates = Rates.of(
            order, self.common_tallies[n - 1], self.sizes[n - 1], self.authors, learned
        )
        uses = sums(rates.counts, order.bounds)
        steadiness = rates.dispersion[:-1] ** -config.dispersion_power * (uses > 1)
        idf = np.log1p(rates.totals.sum() / 30 / (uses + 1))
        scales = {
            "rarity": steadiness * idf**config.idf_power,
            "frequency": uses.clip(1) ** -0.25 * (uses > 1),
        }
        if any(spec.scaling == "contrast" for spec in self.encoder.view.linear_models.values()):
            table = self.common.by_author(n, np.arange(len(order)), rates.counts)  # may be large
            scales["contrast"] = steadiness * (rates.log_ratios(table, 1).std(axis=1) + 0.05)
        return scales

    def _linear(self, learned: Bools) -> dict[str, Floats]:
        """Each linear model's weights."""
        by_order = [self._scales(n + 1, learned) for n in range(len(self.features))]
        return {
            name: fit_linear(
                self.batches[name],
                self.authors,
                learned,
                np.hstack([*(scales[spec.scaling] for scales in by_order), np.float32(0)]),
                spec,
                self.config.learning_rate,
            )
            for name, spec in self.encoder.view.linear_models.items()
        }


def _features(ngrams: Ngrams, tallies: list[Tally], most: int) -> list[Ints]:
    """Number the n-grams that are common enough for a linear model. The rest share a last number,
    which also ends each order's array."""
    by_order = [
        np.hstack([sums(tally.counts(), order.bounds), 0])
        for tally, order in zip(tallies, ngrams.orders, strict=False)
    ]
    uses = np.concatenate(by_order)
    kept = uses > np.sort(uses)[-most:][0].clip(1)
    numbers = np.where(kept, np.cumsum(kept) - 1, kept.sum()).astype(np.int32)
    return list(np.split(numbers, bounds_of([len(order) for order in by_order])[1:-1]))


def _common(
    ngrams: Ngrams, tallies: list[Tally], features: list[Ints]
) -> tuple[Ngrams, list[Tally]]:
    """The table of just the n-grams that are features, and tallies with just their `uses`."""
    orders, kept = [], []
    for order, tally, numbers in zip(ngrams.orders, tallies, features, strict=False):
        grams = np.flatnonzero(numbers != numbers[-1])
        starts, stops = order.bounds[grams], order.bounds[grams + 1]
        rows, openings = spans(starts, stops), int(grams.searchsorted(order.openings))
        bounds = bounds_of(stops - starts)
        orders.append(Order(order.keys[grams], bounds, order.authors[rows], openings))
        kept.append(replace(tally, uses=tally.uses[rows]))
    return Ngrams(tuple(orders), ngrams.author_count), kept


def _feature_table(ngrams: Ngrams, tallies: list[Tally], features: list[Ints]) -> Ints:
    """The features that end at each symbol, a column for each order."""
    table = np.empty((len(tallies[0].endings), len(features)), np.int32)
    for n, numbers in enumerate(features):
        by_row = numbers.repeat(np.hstack([np.diff(ngrams.orders[n].bounds), 1]))
        table[:, n] = by_row[tallies[n].endings]
    return table
