"""One author against the rest: screening the lemmas, and weighing them on bags of words."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.feature_selection import SelectKBest, chi2

from quillprint.core.arrays import Bools, Floats, Ints
from quillprint.core.signature.bags import bag_size_for, draw_bags, share_out
from quillprint.core.signature.forest import fit_forest, mean_contributions
from quillprint.core.signature.recipe import Recipe
from quillprint.core.signature.table import WordTable

_OWN_BAGS = (24, 96)
_OTHER_BAGS = (96, 384)  # on a large shelf the others are sampled, so that a fit costs the same
_CANDIDATES_FOR_EACH_K = {"forest": 1, "kbest": 4}


@dataclass(frozen=True, eq=False)
class Bags:
    """A row of counts for each bag, with its book and whether that is the author's."""

    counts: Ints
    books: Ints
    own: Bools


class OneVsRest:
    """The problem of telling one author's books from everyone else's.

    It is fitted on the rows `books` of the table alone, so the other rows can test it.

    Attributes
    ----------
    words : the columns of the table that passed screening.
    rate, others : for each of those, the author's relative frequency and the others' mean.
    """

    def __init__(self, table: WordTable, author: str, recipe: Recipe, books: Ints) -> None:
        self._table, self._recipe, self._author = table, recipe, table.place_of(author)
        self._size = recipe.bag_size or bag_size_for(np.bincount(table.book_authors, table.lengths))
        self._own, self._rest = (books[self._is_own(books) == side] for side in (True, False))
        rate, others = self.mean_rates(table.counts)
        mine, theirs = (
            sparse.diags_array(1 / table.lengths[side]) @ table.counts[side]
            for side in (self._own, self._rest)
        )
        consistency = np.where(
            rate > others,
            _consistency(mine, rate, theirs, others),
            _consistency(theirs, others, mine, rate),
        )
        cast = table.names & (rate > others)  # which need not recur from book to book
        consistency[cast] = 1
        # Square roots even out the variance of counts.
        gap = np.abs(np.sqrt(rate) - np.sqrt(others)) * consistency
        most = min(recipe.k * _CANDIDATES_FOR_EACH_K[recipe.method], np.count_nonzero(gap))
        self.words = np.argsort(-gap, kind="stable")[:most]
        self.rate, self.others = rate[self.words], others[self.words]
        self._consistency, self._cast = consistency[self.words], cast[self.words]
        self._own_rates = mine[:, self.words].tocsc()
        self._rng = np.random.default_rng(recipe.seed)
        self._bags = self.draw(books)

    def mean_rates(self, counts: sparse.csr_array) -> list[Floats]:
        """Each column's relative frequency in the author's books, and in the others', where every
        author counts the same however prolific."""
        rates = []
        for side in (self._own, self._rest):
            authors = self._table.book_authors[side]
            totals = np.bincount(authors, self._table.lengths[side])
            rates.append(counts[side].T @ (1 / totals[authors] / np.count_nonzero(totals)))
        return rates

    def draw(self, books: Ints) -> Bags:
        """Bags of the screened words, from these books."""
        lengths, own = self._table.lengths[books], self._is_own(books)
        numbers = np.zeros(len(books), np.int64)
        for side, (fewest, most) in ((own, _OWN_BAGS), (~own, _OTHER_BAGS)):
            if len(chosen := self._rng.permutation(np.flatnonzero(side))[:most]):
                numbers[chosen] = share_out(lengths[chosen], self._size, fewest, most)
        counts = self._table.counts[books][:, self.words].toarray()
        drawn = draw_bags(counts, lengths, numbers, self._size, self._rng)
        return Bags(drawn, books.repeat(numbers), own.repeat(numbers))

    def weights(self) -> Floats:
        """Each word's importance times its consistency, in either direction.

        A favoured word with nine tenths of its use in one book is a subject and not a habit, so it
        ranks below all those that are in every book.
        """
        weights, rates = self._importances() * self._consistency, self._own_rates
        favoured = self.rate > self.others
        topical = favoured & ~self._cast & (rates.max(axis=0).toarray() > 0.9 * rates.sum(axis=0))
        habitual = favoured & ~topical & (weights > 0) & (np.diff(rates.indptr) == len(self._own))
        floor, ceiling = weights[habitual].min(initial=np.inf), weights[topical].max(initial=0)
        weights[topical] *= 0.9 * floor / ceiling if ceiling >= floor else 1
        return weights

    def predict_proba(self, bags: Bags) -> Floats:
        """The forest's probability that each bag is the author's."""
        return self._forest().predict_proba(self._tfidf(bags))[:, 1]

    def _importances(self) -> Floats:
        features, own = self._tfidf(self._bags), self._bags.own
        if self._recipe.method == "kbest":
            best = SelectKBest(chi2, k=min(self._recipe.k, len(self.words))).fit(features, own)
            return np.nan_to_num(best.scores_) * best.get_support()
        _, book, bags = np.unique(self._bags.books[own], return_inverse=True, return_counts=True)
        return np.maximum(mean_contributions(self._forest(), features[own], 1 / bags[book]), 0)

    def _is_own(self, books: Ints) -> Bools:
        return self._table.book_authors[books] == self._author

    def _tfidf(self, bags: Bags) -> Floats:
        # Bags are all one size. Normalising would only let a common word stand in for the norm.
        tfidf = TfidfTransformer(norm=None).fit(self._bags.counts)
        return tfidf.transform(bags.counts).toarray().astype(np.float32)

    def _forest(self) -> RandomForestClassifier:
        features = self._tfidf(self._bags)
        return fit_forest(features, self._bags.own, self._recipe.trees, self._recipe.seed)


def _consistency(
    high: sparse.csr_array, high_mean: Floats, low: sparse.csr_array, low_mean: Floats
) -> Floats:
    """How steadily each word is commoner in the books `high` than in the books `low`, from 0 to 1.

    It is the squared share of `high` above the other side's mean, times their evenness (the
    dispersion S of Rosengren, 1971), times the share of `low` that is not above their mean.
    """

    def share_above(rates: sparse.csr_array, mean: Floats) -> Floats:
        above = rates.indices[rates.data > mean[rates.indices]]
        return np.bincount(above, minlength=len(mean)) / rates.shape[0]

    evenness = high.sqrt().mean(axis=0) ** 2 / np.maximum(high.mean(axis=0), 1e-30)
    return share_above(high, low_mean) ** 2 * evenness * (1 - share_above(low, high_mean))
