"""Counting a shelf's n-grams.

The places in the text are dealt into piles by their symbol. For each order, every pile is then
sorted by one more symbol to the right, as a radix sort would. A pile is small enough to stay in the
processor's cache, and piles are sorted side by side. Every sort is stable, so within an n-gram the
places stay in order of author and then of text.
"""

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from quillprint.core.arrays import Floats, Ints, bounds_of, changes, spans
from quillprint.core.attribution.ngrams import Ngrams, Order, Tally
from quillprint.core.parallel import each

_PILE = 2**17


def count_ngrams(
    symbols: Ints,
    sentences: Ints,
    texts: Ints,
    authors: Ints,
    *,
    size: int,
    order: int,
    located: int = 0,
) -> tuple[Ngrams, list[Tally]]:
    """Count the n-grams of up to `order` symbols, each symbol being less than `size`.

    `sentences` are the bounds that no n-gram crosses, `texts` says which text each sentence is
    in, and `authors` who wrote each text. The first `located` tallies get their `endings`.

    >>> symbols, one = np.array([0, 1, 0, 1]), np.array([0])
    >>> ngrams, tallies = count_ngrams(symbols, np.array([0, 4]), one, one, size=2, order=2)
    >>> ngrams.spell(2, np.arange(3)).tolist(), tallies[1].counts().tolist()
    ([[0, 1], [1, 0], [2, 0]], [2.0, 1.0, 1.0])
    """
    from scipy.sparse import csr_array  # using a model needs no SciPy

    stream = np.insert(symbols.astype(np.int32, copy=False), sentences, size)
    piles = _deal(stream, sentences + np.arange(len(sentences)), texts, authors)
    authors = authors.astype(np.min_scalar_type(authors.max()))
    row_at = np.zeros(len(stream), np.int32)
    orders, tallies, openings = [], [], size
    for n in range(1, order + 1):
        found = _joined(piles, each(partial(_extend, stream, row_at, authors, n), piles), n)
        if n < order or n <= located:
            row_at.fill(-1)
            each(lambda pile: row_at.put(pile.ends, pile.rows), piles)
        keys, bounds = found.keys, np.append(found.first_rows, np.int32(len(found.authors)))
        if n == 1:  # a symbol is its own number, whether or not it occurs
            keys, bounds = np.arange(size + 1), bounds[keys.searchsorted(np.arange(size + 2))]
        else:
            openings = int(keys.searchsorted(openings * (size + 1)))
        orders.append(Order(keys, bounds, found.authors, openings))
        layout = found.uses, found.texts, np.append(found.first_uses, np.int32(len(found.uses)))
        uses = csr_array(layout, shape=(len(found.authors), len(authors)))
        endings = row_at[stream != size] if n <= located else row_at[:0].copy()
        tallies.append(Tally(uses, found.contexts, found.suffixes, endings))
    return Ngrams(tuple(orders), int(authors.max()) + 1), tallies


@dataclass
class _Pile:
    """Places where an n-gram ends, with the text, the n-gram and the row of each."""

    ends: Ints
    texts: Ints
    grams: Ints = field(init=False)
    rows: Ints = field(init=False)

    def __post_init__(self) -> None:
        self.grams = self.rows = np.zeros(len(self.ends), np.int32)


class _Found(NamedTuple):
    """A pile's share of an `Order` and of its `Tally`."""

    keys: Ints
    first_rows: Ints
    authors: Ints
    first_uses: Ints
    texts: Ints
    uses: Floats
    contexts: Ints
    suffixes: Ints


def _deal(stream: Ints, sentences: Ints, texts: Ints, authors: Ints) -> list[_Pile]:
    """Piles of places, in order of their symbols, with each symbol's places all in one pile."""
    uses = np.bincount(stream)
    pile_of = np.unique(bounds_of(uses)[:-1] // _PILE, return_inverse=True)[1].astype(np.uint16)
    by_author = np.lexsort((texts, authors[texts]))
    texts = texts.astype(np.min_scalar_type(len(authors)))

    def deal(some: Ints) -> list[tuple[Ints, Ints]]:
        starts, stops = sentences[some], sentences[some + 1]
        places = spans(starts, stops)
        piles = pile_of[stream[places]]
        order = np.argsort(piles, kind="stable")
        edges = np.cumsum(np.bincount(piles, minlength=int(pile_of[-1]) + 1))[:-1]
        columns = (places[order] - 1).astype(np.int32), texts[some].repeat(stops - starts)[order]
        return list(zip(*(np.split(column, edges) for column in columns), strict=True))

    hands = each(deal, np.array_split(by_author, 1 + len(stream) // (4 * _PILE)))
    return [
        _Pile(*map(np.concatenate, zip(*pile, strict=True))) for pile in zip(*hands, strict=True)
    ]


def _extend(stream: Ints, row_at: Ints, authors: Ints, n: int, pile: _Pile) -> _Found:
    """Add a symbol to each of a pile's n-grams, and count them. Numbers are the pile's own."""
    start = int(stream[0])
    lasts = stream.take(pile.ends + 1)
    order = _stable_order(pile.grams, lasts, start, np.flatnonzero((lasts != start) | (n == 1)))
    contexts, lasts = pile.grams.take(order), lasts.take(order)
    pile.ends, pile.texts = pile.ends.take(order) + 1, pile.texts.take(order)
    writers = authors.take(pile.texts)
    new_gram = changes(contexts) | changes(lasts)
    new_row = new_gram | changes(writers)
    grams, rows, uses = map(np.flatnonzero, (new_gram, new_row, new_row | changes(pile.texts)))
    context_rows = pile.rows.take(order.take(rows))
    pile.grams = lasts if n == 1 else np.cumsum(new_gram, dtype=np.int32) - 1
    pile.rows = np.cumsum(new_row, dtype=np.int32) - 1
    return _Found(
        keys=contexts.take(grams) * np.int64(start + 1) + lasts.take(grams),
        first_rows=pile.rows.take(grams),
        authors=writers.take(rows),
        first_uses=np.flatnonzero(new_row.take(uses)).astype(np.int32),
        texts=pile.texts.take(uses).astype(np.int32),
        uses=np.diff(uses, append=len(order)).astype(np.float32),
        contexts=context_rows,
        suffixes=row_at.take(pile.ends.take(rows)),
    )


def _joined(piles: list[_Pile], parts: list[_Found], n: int) -> _Found:
    """Turn each pile's own numbers into the table's, and put what they found end to end."""
    grams = rows = uses = 0
    for pile, part in zip(piles, parts, strict=True):
        pile.grams += grams if n > 1 else 0
        pile.rows += rows
        part.first_rows[:] += rows
        part.first_uses[:] += uses
        grams, rows, uses = grams + len(part.keys), rows + len(part.authors), uses + len(part.uses)
    return _Found(*map(np.concatenate, zip(*parts, strict=True)))


def _stable_order(grams: Ints, lasts: Ints, largest: int, kept: Ints) -> Ints:
    """`kept`, sorted by n-gram and last symbol. Sorting packed keys beats `argsort` severalfold."""
    shift = len(grams).bit_length()
    packed = ((grams - grams[:1]) * np.int64(largest + 1) + lasts).take(kept) << shift
    packed |= kept
    packed.sort()
    return packed & ((1 << shift) - 1)
