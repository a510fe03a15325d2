"""How often each author uses an n-gram, against what the authors' mean rate leads one to expect."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Bools, Floats, Ints, row_means, sums
from quillprint.core.attribution.ngrams import Order, Tally

CUES = 3


@dataclass(frozen=True, eq=False)
class Rates:
    """One order's counts, and how far to believe them."""

    counts: Floats
    """By row."""
    totals: Floats
    """By author."""
    burstiness: Floats
    """By n-gram: how much more it varies among one author's works than chance would have it.
    This is the dispersion of a quasi-Poisson model, and is high for the words of a plot."""

    @classmethod
    def of(
        cls, order: Order, tally: Tally, counts: Floats, authors: Ints, learned: Bools
    ) -> "Rates":
        lengths = np.maximum(tally.uses.sum(axis=0), 1)
        totals = np.maximum(np.bincount(authors, lengths * learned), 1).astype(np.float32)
        # Pearson's chi-squared of each row's uses against an even rate in all the author's texts.
        squares = tally.uses.power(2) @ (learned / lengths)
        chi_squared = squares * totals[order.authors] / np.maximum(counts, 1) - counts
        freedom = (np.bincount(authors, learned) - 1).astype(np.float32)[order.authors] * (
            counts > 0
        )
        burstiness = (sums(chi_squared, order.bounds) + 2) / (sums(freedom, order.bounds) + 2)
        return cls(counts, totals, np.append(burstiness.clip(1), 1).astype(np.float32))

    def log_ratios(self, table: Floats, doubt: Floats | float) -> Floats:
        """For counts by n-gram and author. `doubt` is a count that is added to both sides."""
        expected = row_means(table / self.totals) * self.totals
        return np.log((table + 0.1 * expected + doubt) / (1.1 * expected + doubt))

    def cues(self, table: Floats, grams: Ints) -> Iterator[Floats]:
        """A bold reading of the counts, a wary one, and one that discounts bursty words."""
        burstiness = self.burstiness[grams, None]
        yield self.log_ratios(table, 0.3 * burstiness)
        yield (wary := self.log_ratios(table, 2 * burstiness))
        yield wary / np.sqrt(burstiness)
