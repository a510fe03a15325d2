"""Every n-gram of a shelf, counted for each author: the one table behind attribution and phrases.

An n-gram is numbered by its place among sorted 64-bit keys, each made of its first symbol and the
number of the shorter n-gram that follows it. Each n-gram then has one *row* for each author who
uses it. Symbols are any small integers: words, word shapes or characters.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Bools, Floats, Ints, bounds_of, owners, shifted, spans


@dataclass(frozen=True, eq=False)
class Order:
    """The n-grams of one length, in dictionary order of their symbols."""

    keys: Ints
    bounds: Ints
    """N-gram `g` has the rows `bounds[g]:bounds[g + 1]`."""
    authors: Ints
    """Whose each row is."""

    def __len__(self) -> int:
        return len(self.keys)


@dataclass(frozen=True, eq=False)
class Ngrams:
    """The n-grams of every length up to some order. `orders[0]` has the single symbols."""

    orders: tuple[Order, ...]
    author_count: int

    @property
    def start(self) -> int:
        """The symbol that stands before every sentence. No n-gram reaches back past it."""
        return len(self.orders[0]) - 1

    def find(self, symbols: Ints, sentences: Ints) -> list[tuple[Ints, Ints]]:
        """For each length, the n-gram that ends at each symbol, and its context: the same n-gram
        without that symbol. Either is -1 if the shelf lacks it; so is an unknown symbol."""
        stream = np.insert(symbols, sentences[:-1], self.start).astype(np.int64)
        real = stream != self.start
        grams = firsts = stream
        found: list[tuple[Ints, Ints]] = [(symbols, np.zeros_like(symbols))]
        for shorter, order in zip(self.orders, self.orders[1:], strict=False):
            contexts, firsts = shifted(grams, fill=-1), shifted(firsts, fill=-1)
            asked = np.flatnonzero((grams >= 0) & (contexts >= 0) & real)
            keys = firsts[asked] * len(shorter) + grams[asked]
            grams = np.full(len(stream), -1)
            grams[asked] = _places(order.keys, keys)
            found.append((grams[real], contexts[real]))
        return found

    def spell(self, n: int, grams: Ints) -> Ints:
        """The symbols of some n-grams of length `n`, one n-gram to a row."""
        columns = []
        for length in range(n, 1, -1):
            keys = self.orders[length - 1].keys[grams]
            first, grams = np.divmod(keys, len(self.orders[length - 2]))
            columns.append(first)
        return np.column_stack([*columns, grams])

    def by_author(self, n: int, grams: Ints, values: Floats, missing: float = 0) -> Floats:
        """Spread values that are kept by row into a table of `grams` by authors."""
        order = self.orders[n - 1]
        distinct, back = np.unique(grams, return_inverse=True)
        starts = order.bounds[distinct]
        stops = np.where(distinct < 0, starts, order.bounds[distinct + 1])
        rows = spans(starts, stops)
        table = np.full((len(distinct), self.author_count), missing, np.float32)
        table[owners(bounds_of(stops - starts)), order.authors[rows]] = values[rows]
        return table.take(back, axis=0)


@dataclass(frozen=True, eq=False)
class Tally:
    """How often each text uses the n-grams of one order: what a model is estimated from."""

    rows: Ints
    texts: Ints
    uses: Ints
    """Text `texts[i]` uses the n-gram of row `rows[i]` this many times."""
    contexts: Ints
    """For each row, the same author's row in the order below without the last symbol."""
    suffixes: Ints
    """Likewise without the first symbol."""
    endings: Ints
    """For each symbol that was counted, the n-gram that ends there, or -1 if it is too early."""

    def counts(self, learned: Bools | None = None, damping: float = 1) -> Floats:
        """Each row's count in the `learned` texts.

        Each text's count is first raised to the power `damping`. Below 1, an n-gram that fills
        one book counts for less than one that is spread over many.
        """
        weights = self.uses.astype(np.float32) ** np.float32(damping)
        if learned is not None:
            weights *= learned[self.texts]
        return np.bincount(self.rows, weights, len(self.contexts)).astype(np.float32)


def count_ngrams(
    symbols: Ints, sentences: Ints, texts: Ints, authors: Ints, *, size: int, order: int
) -> tuple[Ngrams, list[Tally]]:
    """Count the n-grams of up to `order` symbols, each symbol being less than `size`.

    `sentences` are the bounds that no n-gram crosses, `texts` says which text each sentence is
    in, and `authors` who wrote each text.

    >>> symbols, one = np.array([0, 1, 0, 1]), np.array([0])
    >>> ngrams, tallies = count_ngrams(symbols, np.array([0, 4]), one, one, size=2, order=2)
    >>> ngrams.spell(2, np.arange(3)).tolist(), tallies[1].counts().tolist()
    ([[0, 1], [1, 0], [2, 0]], [2.0, 1.0, 1.0])
    """
    stream = np.insert(symbols, sentences[:-1], size).astype(np.int32, copy=False)
    stream_texts = np.repeat(texts.astype(np.min_scalar_type(len(authors))), np.diff(sentences) + 1)
    by_author = np.lexsort((texts, authors[texts]))
    padded = sentences + np.arange(len(sentences))
    positions = spans(padded[:-1][by_author], padded[1:][by_author]).astype(np.int32)
    orders, tallies = zip(
        *_climb(stream, positions, stream_texts, authors, size, order), strict=True
    )
    return Ngrams(orders, int(authors.max()) + 1), list(tallies)


def _climb(
    stream: Ints, positions: Ints, stream_texts: Ints, authors: Ints, start: int, top: int
) -> Iterator[tuple[Order, Tally]]:
    """Sort the positions by one more symbol to their left for each order, as a radix sort would.

    Every sort is stable, so within an n-gram they stay in order of author and then of text.
    """
    authors = authors.astype(np.min_scalar_type(authors.max()))
    grams: Ints = np.zeros(len(positions), np.int32)
    row_at = np.zeros(len(stream), np.int32)
    shorter = 1
    for n in range(top):
        firsts, ranks = _stable_sort(stream[positions - n])
        positions, grams = positions[ranks], grams[ranks]
        del ranks
        texts = stream_texts[positions]
        new_gram = _changes(firsts) | _changes(grams)
        new_row = new_gram | _changes(authors[texts])
        gram_starts, row_starts = np.flatnonzero(new_gram), np.flatnonzero(new_row)
        keys = firsts[gram_starts] * np.int64(shorter) + grams[gram_starts]
        bounds = np.append(np.flatnonzero(new_gram[row_starts]), len(row_starts)).astype(np.int32)
        grams = np.cumsum(new_gram, dtype=np.int32) - 1
        if n == 0:  # a symbol is its own number, whether or not it occurs
            every = np.arange(start + 2)
            keys, bounds, grams = every[:-1], bounds[keys.searchsorted(every)], firsts
        rows = np.cumsum(new_row, dtype=np.int32) - 1
        use_starts = np.flatnonzero(new_row | _changes(texts))
        uses = np.diff(use_starts, append=len(rows)).astype(np.int32)
        examples = positions[row_starts]
        endings = np.full(len(stream), -1, np.int32)
        endings[positions] = grams
        yield (
            Order(keys, bounds, authors[texts[row_starts]]),
            Tally(
                rows[use_starts],
                texts[use_starts],
                uses,
                contexts=row_at[examples - 1],
                suffixes=row_at[examples],
                endings=endings[stream != start],
            ),
        )
        if n + 1 < top:
            row_at[positions] = rows
            extensible = firsts.searchsorted(start)
            positions, grams, shorter = positions[:extensible], grams[:extensible], len(keys)


def _stable_sort(values: Ints) -> tuple[Ints, Ints]:
    """The values in order, and where each came from. Several times faster than `argsort`."""
    packed = values.astype("<i8") << 32
    packed |= np.arange(len(values), dtype=np.int32)
    packed.sort()
    halves = packed.view("<i4").reshape(-1, 2)
    return halves[:, 1].copy(), halves[:, 0].copy()


def _changes(values: Ints) -> Bools:
    changed = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return changed


def _places(keys: Ints, asked: Ints) -> Ints:
    if not len(keys):
        return np.full(len(asked), -1)
    distinct, back = np.unique(asked, return_inverse=True)  # sorted look-ups stay in the CPU cache
    places = np.minimum(keys.searchsorted(distinct), len(keys) - 1)
    return np.where(keys[places] == distinct, places, -1)[back]
