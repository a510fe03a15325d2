"""How well a model does on works that it has never read.

The shelf is dealt into folds of whole works. For each fold a model is fitted from nothing on the
others, vocabulary, names and calibration included, and is then handed passages of the fold as
plain text, just as a visitor would paste them. Every model meets the same folds and passages.
"""

import time
from dataclasses import dataclass, field

import numpy as np

from quillprint.core.arrays import Floats, Ints, sums
from quillprint.core.attribution.attributor import Attributor, fit, from_shelf
from quillprint.core.attribution.folds import deal_folds, smallest_folds
from quillprint.core.attribution.models import DEFAULT
from quillprint.core.attribution.sample import Sample
from quillprint.core.attribution.scorecard import Scorecard
from quillprint.core.corpus.shelf import Shelf
from quillprint.core.errors import Refusal
from quillprint.core.progress import Progress, silent
from quillprint.core.text.shelf_tokens import Passage

LENGTHS = {"sentence": 1, "50": 50, "200": 200, "1000": 1000}
_PASSAGES = {"sentence": 2400, "50": 1200, "200": 600, "1000": 200}  # in each fold
_FOLDS = 3
_SHORTEST_SENTENCE = 5


@dataclass(frozen=True, eq=False)
class Evaluation:
    by_length: dict[str, Scorecard]
    """For each of `LENGTHS` that the works are long enough for."""
    fit_seconds: float
    """For one fold, on average."""
    cut_authors: tuple[str, ...]
    losses: Floats | None = field(default=None, repr=False)
    """For the network: training and validation loss by epoch, in the first fold."""

    @property
    def caveat(self) -> str:
        """Why the figures are optimistic, if they are."""
        if not self.cut_authors:
            return ""
        more = len(self.cut_authors) - 5
        who = ", ".join(self.cut_authors[:5]) + (f" and {more} more" if more > 0 else "")
        return (
            f"These figures are optimistic: with only one sizeable work by {who}, "
            "parts of it were tested after learning from the rest of it."
        )


def evaluate(
    shelf: Shelf, keep_names: bool = False, model: str = DEFAULT, progress: Progress = silent
) -> Evaluation:
    """Test one of `models.MODELS` at each passage length. Cached."""
    return from_shelf("evaluation", _evaluate, shelf, keep_names, model, progress)


def examples(
    shelf: Shelf, keep_names: bool = False, model: str = DEFAULT, progress: Progress = silent
) -> tuple[list[Passage], Attributor]:
    """A sentence and a paragraph by each author, drawn blind, and a model that read none of their
    works. Cached."""
    return from_shelf("examples", _examples, shelf, keep_names, model, progress)


def _examples(
    sample: Sample, keep_names: bool, model: str, progress: Progress
) -> tuple[list[Passage], Attributor]:
    unread = smallest_folds(sample)
    held = sample[unread]
    passages: list[Passage] = []
    for words, most in ((80, 120), (1, 40)):
        starts, stops, _, _ = _draw(held, words, range(max(words, 18), most), 1)
        passages += map(sample.shelf.passage, starts.tolist(), stops.tolist())
    return passages, fit(sample[~unread], keep_names, model, progress)


def _evaluate(sample: Sample, keep_names: bool, model: str, progress: Progress) -> Evaluation:
    folds = deal_folds(sample, _FOLDS)
    cards: dict[str, list[Scorecard]] = {length: [] for length in LENGTHS}
    seconds, losses = [], []
    for fold in range(folds.count):
        step = f"Testing on unread works, round {fold + 1} of {folds.count}"
        progress(step, fold / folds.count)
        began = time.perf_counter()
        attributor = fit(sample[folds.of != fold], keep_names, model)
        seconds.append(time.perf_counter() - began)
        losses.append(getattr(attributor.model, "losses", None))
        progress(step, (fold + 0.8) / folds.count)
        for length in LENGTHS:
            cards[length].append(_score(attributor, sample[folds.of == fold], length))
        del attributor  # or it would be in memory beside the next
    joined = {length: Scorecard.joined(parts) for length, parts in cards.items()}
    # A length at which only one author has passages would test nothing.
    by_length = {length: card for length, card in joined.items() if len(set(card.truth)) > 1}
    if not by_length:
        raise Refusal("This shelf has too few whole sentences to hold any out for a test.")
    return Evaluation(by_length, float(np.mean(seconds)), folds.cut_authors, losses[0])


def _score(attributor: Attributor, held: Sample, length: str) -> Scorecard:
    words, most = LENGTHS[length], max(_PASSAGES[length] // len(held.authors), 8)
    sizes = range(max(words, _SHORTEST_SENTENCE), 10 * words + 200)
    starts, stops, truth, counted = _draw(held, words, sizes, most)
    texts = [held.shelf.passage(*span).text for span in zip(starts, stops, strict=True)]
    results = attributor.attribute(texts)
    probabilities = np.array([list(result.probabilities.values()) for result in results])
    named = np.array([result.verdict is not None for result in results], dtype=bool)
    probabilities = probabilities.reshape(-1, len(held.authors))
    return Scorecard(held.authors, starts, stops, counted, truth, probabilities, named)


def _draw(held: Sample, words: int, sizes: range, most: int) -> tuple[Ints, Ints, Ints, Ints]:
    """Up to `most` passages by each author: their first and last tokens, authors and words."""
    bounds = held.passages(words)
    counted = sums(held.words, bounds)
    chosen = held.spread(bounds, most, (counted >= sizes.start) & (counted < sizes.stop))
    firsts, lasts = bounds[chosen], bounds[chosen + 1] - 1
    return held.starts[firsts], held.stops[lasts], held.labels[firsts], counted[chosen]
