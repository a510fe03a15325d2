"""Views: ways to turn the same tokens into symbols, each with the base models that suit it.

To add one, write a function from a token to its symbols, give it a `View` in `make_views`, name it
in `config.VIEWS`, and run `benchmarks/prior.py` to learn what its scores are worth.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from quillprint.core.arrays import Ints, bounds_of, spans
from quillprint.core.attribution.config import Config
from quillprint.core.attribution.masked import MASKS, MaskedTexts
from quillprint.core.attribution.stacked.linear import LinearSpec, logistic

_MOST_WEIGHTS = 5_000_000  # features times authors, in one linear model: bounds a crowded shelf


@dataclass(frozen=True)
class View:
    """A way to turn tokens into symbols, and the base models that are fitted to those."""

    name: str
    symbols: Callable[[str, frozenset[str]], Sequence[str]]
    """From a token, and the shelf's `frequent` commonest tokens, to symbols."""
    linear_models: dict[str, LinearSpec]
    language_orders: tuple[int, ...] = ()
    rate_orders: tuple[int, ...] = ()
    sentence_lengths: bool = False
    """Whether the length of each sentence is scored too."""
    frequent: int = 0
    respell: Callable[[MaskedTexts], MaskedTexts] = replace
    """What is done to the texts first, to bring back case or typing habits."""
    across_sentences: bool = False
    """Whether an n-gram may span the end of a sentence."""
    binary: bool = False
    """Whether a token is learned from only once in each text."""
    most_features: int = 250_000
    most_tokens: float = np.inf
    """From each author. A view with few symbols needs less text."""

    @property
    def score_names(self) -> list[str]:
        """The scores that its base models give, in order."""
        names = [f"{n}-gram {kind}" for n in self.language_orders for kind in ("model", "mixture")]
        names += [f"{n}-gram {kind}rates" for n in self.rate_orders for kind in ("", "smoothed ")]
        names += [*self.linear_models, *["per sentence"] * self.sentence_lengths]
        return [f"{self.name} {name}" for name in names]


def score_names(views: Iterable[View]) -> list[str]:
    """The names along the last axis of these views' scores."""
    return [name for view in views for name in view.score_names]


def _word(token: str, frequent: frozenset[str]) -> Sequence[str]:
    return [token]


def _characters(token: str, frequent: frozenset[str]) -> Sequence[str]:
    return [token, " "] if token.lower() in MASKS else f"{token[:40]} "


def _subwords(token: str, frequent: frozenset[str]) -> Sequence[str]:
    """A rarer word's character 5-grams, which it shares with its inflections and compounds."""
    padded = f" {token[:40]} " if token[0].isalpha() and token not in frequent else ""
    return [padded[start : start + 5] for start in range(len(padded) - 4)]


def _distorted(token: str, frequent: frozenset[str]) -> Sequence[str]:
    """Text distortion (Stamatatos 2017): every word but the commonest becomes a star."""
    return [token if token in frequent or not token[0].isalnum() else "*"]


def _suffix(token: str, frequent: frozenset[str]) -> Sequence[str]:
    """The same, keeping a rarer word's ending as a hint of its grammar."""
    if token in frequent or not token[0].isalnum():
        return [token]
    return ["#" if token[0].isdigit() else f"-{token[-2:] if len(token) > 3 else ''}"]


def _punctuation(token: str, frequent: frozenset[str]) -> Sequence[str]:
    """Every word and name becomes a star. What `as_typed` put after a space stays."""
    spelled, space, form = token.partition(" ")
    return [f"*{space}{form}" if token[0].isalnum() or spelled in MASKS else token]


def make_views(
    config: Config, tokens: int, authors: int, keep_names: bool, rows: bool = False
) -> list[View]:
    """The views that `config` names, for a shelf of that many tokens and authors.

    A table's `rows` get more base models, whose gain does not carry from one book to another.
    """
    large = tokens > config.large_shelf
    epochs = 4 if tokens <= config.medium_shelf else 2
    chunks = LinearSpec(2, 250 if large else 100, epochs)
    sentences = LinearSpec(2, 1, 1 if large else 2, logistic, "contrast")
    words = {"by sentence": sentences, "by chunk": chunks}
    marks = {"linear": LinearSpec(4, 100, epochs, scaling="frequency")}
    characters, typing = {"linear": LinearSpec(5)}, dict(marks)
    if rows and tokens <= config.medium_shelf:
        words["by row"] = LinearSpec(3, 1, 4, logistic)
        characters["by row"] = sentences._replace(order=5)
        typing["by row"] = sentences._replace(order=3)
    views = [
        View(
            "words",
            _word,
            words,
            language_orders=(1, 2, 3),
            rate_orders=(1,),
            sentence_lengths=True,
            most_features=100_000 if large else 250_000,
        ),
        View(
            "characters",
            _characters,
            characters,
            language_orders=(3, 5, 7) if rows else (7,),
            rate_orders=(4,),
            respell=MaskedTexts.with_capitals if keep_names else replace,
        ),
        View("subwords", _subwords, {}, rate_orders=(1,), frequent=5000, binary=True),
        View(
            "suffixes",
            _suffix,
            {"linear": LinearSpec(3, 40, 2)},
            frequent=config.function_words // 2,
            most_features=60_000,
            most_tokens=min(250_000 if large else 400_000, 10_000_000 / authors),
        ),
        View(
            "function words",
            _distorted,
            {"linear": LinearSpec(3, 100, epochs)},
            frequent=config.function_words,
            across_sentences=True,
        ),
        View("punctuation", _punctuation, marks, across_sentences=True, most_tokens=1e6 / authors),
        View(
            "typing",
            _punctuation,
            typing,
            language_orders=(4,) if rows else (),
            respell=MaskedTexts.as_typed,
            across_sentences=True,
        ),
    ]
    return [
        replace(view, most_features=min(view.most_features, _MOST_WEIGHTS // authors))
        for view in views
        if view.name in config.views
    ]


@dataclass(frozen=True, eq=False)
class Encoder:
    """Numbers the symbols of one view of one shelf."""

    view: View
    frequent: frozenset[str]
    numbers: dict[str, int]

    @classmethod
    def fit(cls, view: View, texts: MaskedTexts) -> Encoder:
        ranked = view.respell(texts).commonest()
        frequent = frozenset(ranked[: view.frequent])
        symbols = dict.fromkeys(chain.from_iterable(view.symbols(t, frequent) for t in ranked))
        return cls(view, frequent, {symbol: number for number, symbol in enumerate(symbols)})

    def encode(self, texts: MaskedTexts) -> tuple[Ints, Ints]:
        """The texts as symbols, with -1 for any that the shelf lacks, and each token's bounds."""
        texts = self.view.respell(texts)
        used = np.bincount(texts.ids) > 0
        entries = [texts.vocabulary[i] for i in np.flatnonzero(used).tolist()]
        spelled = [self.view.symbols(token, self.frequent) for token in entries]
        flat = np.array([self.numbers.get(s, -1) for word in spelled for s in word], np.int32)
        places = np.cumsum(used) - 1
        sizes = [len(word) for word in spelled]
        if set(sizes) <= {1}:
            return flat[places][texts.ids], np.arange(len(texts.ids) + 1, dtype=np.int32)
        bounds, own = bounds_of(sizes), places[texts.ids]
        return flat[spans(bounds[own], bounds[own + 1])], bounds_of(np.diff(bounds)[own])
