"""A Kneser-Ney model read forwards: given what came before, what may come next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quillprint.core.arrays import Floats, Ints, bounds_of, owners
from quillprint.core.attribution.counting import count_ngrams
from quillprint.core.attribution.kneser_ney import estimate

# From counts of 1, 2 and more. The usual 0.75 trusts a phrase seen once too much for a best guess.
DISCOUNTS = (0.92, 1.5, 2.0)


class _Level(NamedTuple):
    """The n-grams of one length. They are in dictionary order, so a context's lie together."""

    bounds: Ints
    """Context `c`, an n-gram one shorter, goes on as the n-grams `bounds[c]:bounds[c + 1]`."""
    backoffs: Floats
    symbols: Ints
    """Each n-gram's last."""
    shares: Floats


@dataclass(frozen=True, eq=False)
class Followers:
    singles: Floats
    levels: tuple[_Level, ...]
    stride: int
    """With 2, a symbol is predicted from the one before last, and so on."""

    def everything_after(self, history: Sequence[int], novelty: float = 1) -> Floats:
        """The probability of each symbol after a paragraph's last few, in which -1 is unknown.

        With `novelty` below 1 these are mere odds, which lean towards what has really followed.
        """
        probabilities = self.singles.copy()
        for backoff, symbols, shares in self._contexts(history):
            probabilities *= backoff * novelty
            probabilities[symbols] += shares
        return probabilities

    def by_order(self, history: Sequence[int], asked: Ints) -> list[Floats]:
        """A few symbols' probabilities given no history, then its last symbol, and so on."""
        orders = [self.singles[asked]]
        for backoff, symbols, shares in self._contexts(history):
            places = symbols[:-1].searchsorted(asked)
            orders.append(orders[-1] * backoff + shares[places] * (symbols[places] == asked))
        return orders + [orders[-1]] * (1 + len(self.levels) - len(orders))

    def _contexts(self, history: Sequence[int]) -> Iterator[tuple[float, Ints, Floats]]:
        """For each ending of the history that something has followed: those symbols, weighed."""
        # A skip that lands before the start would only vote for the usual opening words.
        start = [len(self.singles)] if self.stride == 1 else []
        seen = [*start, *history[len(history) % self.stride :: self.stride]]
        for length, level in enumerate(self.levels[: len(seen)], 1):
            context = self._find(seen[-length:])
            if context < 0 or level.bounds[context] == level.bounds[context + 1]:
                return
            following = slice(level.bounds[context], level.bounds[context + 1])
            yield level.backoffs[context], level.symbols[following], level.shares[following]

    def _find(self, symbols: list[int]) -> int:
        gram = symbols[0]
        for level, symbol in zip(self.levels, symbols[1:], strict=False):
            if gram < 0:
                break
            start, stop = level.bounds[gram], level.bounds[gram + 1]
            place = start + level.symbols[start:stop].searchsorted(np.int32(symbol))
            gram = place if place < stop and level.symbols[place] == symbol else -1
        return gram


def learn_followers(symbols: Ints, paragraphs: Ints, order: int, stride: int = 1) -> Followers:
    """Every symbol from 0 to the largest must occur. No n-gram crosses the bounds `paragraphs`."""
    if stride > 1:  # deal each paragraph out into `stride` thinner ones
        paragraph = owners(paragraphs)
        hands = (np.arange(len(symbols)) % stride).astype(np.uint8)
        dealt = np.argsort(hands, kind="stable")
        lengths = np.bincount(paragraph + hands * np.int64(len(paragraphs)))
        symbols, paragraphs = symbols[dealt], bounds_of(lengths[lengths > 0])
    size, nobody = int(symbols.max()) + 1, np.zeros(len(paragraphs) - 1, np.int32)
    ngrams, tallies = count_ngrams(symbols, paragraphs, nobody, nobody[:1], size=size, order=order)
    model = estimate(ngrams, tallies, [tally.counts() for tally in tallies], DISCOUNTS)
    levels, last = [], np.arange(size + 1, dtype=np.int32)
    for n in range(1, order):  # with one author, rows and n-grams are the same
        bounds = bounds_of(np.bincount(tallies[n].contexts, minlength=len(last))).astype(np.int32)
        last = last[tallies[n].suffixes]
        levels.append(_Level(bounds, model.backoffs[n], last, model.shares[n]))
    singles = model.shares[0][:size] + model.backoffs[0][0] / size
    return Followers(singles, tuple(levels), stride)
