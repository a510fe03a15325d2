"""Nested cross-validation of a model on whole works.

The shelf is split into folds of whole works. For each fold a model is fitted from nothing on the
others, vocabulary, names and calibration included, and is then handed passages of the fold as
plain text, just as a visitor would paste them. Every model meets the same folds and passages.
"""

import time
from dataclasses import dataclass, field
from itertools import compress, islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from quillprint.core.arrays import Floats, Ints, sums
from quillprint.core.attribution.attributor import Attributor, cached_fit, fit
from quillprint.core.attribution.config import DEFAULT_CONFIG, Config
from quillprint.core.attribution.models import DEFAULT
from quillprint.core.attribution.sample import SentenceSet
from quillprint.core.attribution.scorecard import Scorecard
from quillprint.core.attribution.thresholds import FEWEST_WORDS_NAMED
from quillprint.core.corpus.shelf import Shelf
from quillprint.core.corpus.shelf_tokens import Passage
from quillprint.core.corpus.sources import Corpus
from quillprint.core.errors import Refusal
from quillprint.core.model_selection import spans_authors
from quillprint.core.parallel import fork_map
from quillprint.core.plots.theme import Theme
from quillprint.core.progress import Progress, silent
from quillprint.core.result import Result

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

LENGTHS = {"sentence": 1, "50": 50, "200": 200, "1000": 1000}
_PASSAGES = {"sentence": 2400, "50": 1200, "200": 600, "1000": 200}  # in each fold
_FOLDS = 3
_FORKED_TOKENS = 2_000_000  # past this, fitting the folds side by side takes gigabytes
_UNDER, _OVER = 0.8, 1.5  # of a length: a shorter passage is not used, and a longer is cut to it
_LONGEST_UNSTOPPED = 40  # words: more, with no closing mark, is a paragraph and no sentence


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Result):
    """A model's held-out results at each passage length."""

    by_length: dict[str, Scorecard]
    """For each of `LENGTHS` that the works are long enough for."""
    fit_seconds: float
    """For one fold, on average. On a small shelf the folds may be sharing the cores."""
    cut_authors: tuple[str, ...]
    """Those tested on blocks of a work that was partly learned."""
    settings: dict[str, object]
    """`Attributor.settings`."""
    losses: Floats | None = field(default=None, repr=False)
    """For the network: training and validation loss by epoch, in the first fold."""

    def to_frame(self) -> pd.DataFrame:
        """A row for each length: its passages, accuracy, log loss and calibration error."""
        import pandas as pd

        return pd.DataFrame({"length": n} | card.summary for n, card in self.by_length.items())

    def plot(self, theme: Theme | None = None) -> go.Figure:
        """Accuracy by length. Each of `by_length` plots its own confusion matrix."""
        from quillprint.core.plots.accuracy import accuracy_lines

        authors = next(iter(self.by_length.values())).authors
        return accuracy_lines(
            self.to_frame().assign(model=str(self.settings["model"])), 1 / len(authors)
        )

    @property
    def caveat(self) -> str:
        """Why the figures are optimistic, if they are."""
        if not self.cut_authors:
            return ""
        return (
            "These figures are optimistic: with only one sizeable work by "
            f"{_listed(self.cut_authors)}, parts of it were tested after learning from the rest."
        )


def evaluate(
    shelf: Corpus,
    keep_names: bool = False,
    model: str = DEFAULT,
    progress: Progress = silent,
    config: Config = DEFAULT_CONFIG,
) -> Evaluation:
    """Test a model on works that it has not read, at each passage length. The result is cached.

    Where several authors were regrouped by decade, translator or tag, whole authors are held out,
    and a shelf that does not allow that is refused.

    Parameters
    ----------
    shelf, keep_names, model, config
        As for `learn`.

    Examples
    --------
    >>> evaluate("federalist", model="cosine").to_frame()["length"].tolist()
    ['sentence', '50', '200', '1000']
    """
    return cached_fit("evaluation", _evaluate, shelf, keep_names, model, progress, config)


def examples(
    shelf: Shelf,
    keep_names: bool = False,
    model: str = DEFAULT,
    progress: Progress = silent,
    config: Config = DEFAULT_CONFIG,
) -> tuple[list[Passage], Attributor]:
    """A sentence and a paragraph by each author, drawn blind, and a model that read none of their
    works. Cached."""
    return cached_fit("examples", _examples, shelf, keep_names, model, progress, config)


def _examples(
    sample: SentenceSet, keep_names: bool, model: str, progress: Progress, config: Config
) -> tuple[list[Passage], Attributor]:
    folds = sample.folds(10)
    sizes = np.zeros((len(sample.authors), folds.count))
    np.add.at(sizes, (sample.labels, folds.of), sample.words)
    unread = folds.of == np.where(sizes > 0, sizes, np.inf).argmin(axis=1)[sample.labels]
    held = sample[unread]
    passages: list[Passage] = []
    for words, most in ((80, 120), (1, 40)):
        starts, stops, _, _ = _draw(held, words, range(max(words, 18), most), 1)
        drawn = map(sample.shelf.passage, starts.tolist(), stops.tolist(), strict=True)
        passages += sorted(drawn, key=lambda passage: passage.author)
    return passages, fit(sample[~unread], keep_names, model, progress, config).stored()


class _Fold(NamedTuple):
    """What is kept of one fold's model."""

    cards: dict[str, Scorecard]
    seconds: float
    settings: dict[str, object]
    losses: Floats | None


def _evaluate(
    sample: SentenceSet, keep_names: bool, model: str, progress: Progress, config: Config
) -> Evaluation:
    folds = sample.folds(_FOLDS)
    cut_authors = tuple(sorted(compress(sample.authors, folds.blocked)))
    if cut_authors and spans_authors(sample.shelf.works):
        raise Refusal(
            f"This shelf cannot tell these groups from their authors: {_listed(cut_authors)} "
            "would be known by one author's style. Each group needs two authors, so that one can "
            "be held out. Or keep to one author's works."
        )

    def test(fold: int) -> _Fold:
        began = time.perf_counter()
        attributor = fit(sample[folds.of != fold], keep_names, model, config=config)
        seconds, losses = time.perf_counter() - began, getattr(attributor.model, "losses", None)
        cards = _score(attributor, sample[folds.of == fold])
        return _Fold(cards, seconds, attributor.settings, losses)

    # The baselines' OpenMP does not survive a fork.
    together = model == DEFAULT and sample.size <= _FORKED_TOKENS
    tested = fork_map(test, range(folds.count), together, "Testing on unread works", progress)
    joined = {n: Scorecard.joined([fold.cards[n] for fold in tested]) for n in LENGTHS}
    # A length at which only one author has passages would test nothing.
    by_length = {length: card for length, card in joined.items() if len(set(card.truth)) > 1}
    if not by_length:
        raise Refusal("This shelf has too few whole sentences to hold any out for a test.")
    assert all(card.summary for card in by_length.values())  # kept, as scikit-learn loads slowly
    seconds = float(np.mean([fold.seconds for fold in tested]))
    return Evaluation(by_length, seconds, cut_authors, tested[0].settings, tested[0].losses)


def _listed(names: tuple[str, ...]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


def _score(attributor: Attributor, held: SentenceSet) -> dict[str, Scorecard]:
    """A scorecard for each length. All are attributed in one call, which keeps the cores busy."""
    drawn, texts = {}, []
    for length, words in LENGTHS.items():
        most = max(_PASSAGES[length] // len(held.authors), 8)
        sizes = range(max(int(_UNDER * words), FEWEST_WORDS_NAMED), 10 * words + 200)
        starts, stops, _, _ = drawn[length] = _draw(held, words, sizes, most)
        texts += [held.shelf.passage(*span).text for span in zip(starts, stops, strict=True)]
    cards, results = {}, iter(attributor.attribute(texts))
    for length, (starts, stops, labels, counted) in drawn.items():
        own = list(islice(results, len(starts)))
        rows = [list(result.probabilities.values()) for result in own]
        probabilities = np.reshape(rows, (-1, len(held.authors)))
        named = np.array([result.verdict is not None for result in own], dtype=bool)
        truth = np.argsort(attributor.columns)[labels]
        cards[length] = Scorecard(
            attributor.authors, starts, stops, counted, truth, probabilities, named
        )
    return cards


def _draw(held: SentenceSet, words: int, sizes: range, most: int) -> tuple[Ints, Ints, Ints, Ints]:
    """Up to `most` passages by each author: their token bounds, authors and numbers of words."""
    bounds, is_word = held.passages(words), held.shelf.tokens.is_word
    starts, stops = held.starts[bounds[:-1]], held.stops[bounds[1:] - 1]
    counted = sums(held.words, bounds)
    if words == 1:
        whole = np.isin(starts, held.shelf.sentences) & np.isin(stops, held.shelf.sentences)
        counted *= whole & (~is_word[stops - 1] | (counted <= _LONGEST_UNSTOPPED))
    else:
        for p in np.flatnonzero(counted > _OVER * words):
            stops[p] = starts[p] + np.flatnonzero(is_word[starts[p] : stops[p]])[words]
            counted[p] = words
    chosen = held.spread(bounds, most, (counted >= sizes.start) & (counted < sizes.stop))
    return starts[chosen], stops[chosen], held.labels[bounds[chosen]], counted[chosen]
