"""Held-out passages with their cues: the experience that calibration and verdicts rest on."""

from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Bools, Floats, Ints, bounds_of, spans, sums
from quillprint.core.attribution.sample import Sample

_WORDS = (1, 40, 160, 450, 1000)
_PASSAGES = (8000, 3000, 2000, 1000, 700)
"""At most, for ten authors. Each costs a row for every author, so more authors get fewer."""
_OVERLAP = 0.3  # the bands are cut from the same sentences, which must not count in full each time


@dataclass(frozen=True, eq=False)
class Trials:
    cues: Floats
    """Passages by authors by cues."""
    lengths: Ints
    """In tokens."""
    labels: Ints
    folds: Ints
    bands: Ints
    """Passages that were cut to the same length share a band."""
    importance: Floats
    """Weights under which every author counts alike in a band. They add up to the number of
    passages that the band is then worth."""


def make_trials(held_out: Sample, folds: Ints, cues: Floats) -> Trials:
    """Group sentences, given with their folds and cues, into passages of several lengths."""
    authors = len(held_out.authors)
    columns: list[tuple[Floats, Ints, Ints, Ints, Ints, Floats]] = []
    for band, (words, most) in enumerate(zip(_WORDS, _PASSAGES, strict=True)):
        bounds = held_out.passages(words, within=folds)
        chosen = held_out.spread(bounds, int(most * (10 / authors) ** 0.3 / authors) + 1)
        starts, stops = bounds[chosen], bounds[chosen + 1]
        taken, runs = spans(starts, stops), bounds_of(stops - starts)
        labels = held_out.labels[starts]
        lengths = sums((held_out.stops - held_out.starts)[taken], runs)
        importance = 1 / np.bincount(labels)[labels]
        importance *= (
            _OVERLAP * importance.sum() / (importance**2).sum()
        )  # Kish's effective sample size
        columns.append(
            (
                sums(cues[taken], runs),
                lengths,
                labels,
                folds[starts],
                np.full(len(chosen), band),
                importance,
            )
        )
    return Trials(*(np.concatenate(column) for column in zip(*columns, strict=True)))


def profiles(trials: Trials, among: Bools) -> Floats:
    """What a token by each author typically gives: true authors by authors by cues.

    Taken from the long passages `among` those given, or from all for an author with none there.
    """
    long = trials.bands == trials.bands.max()
    typical = []
    for label in range(trials.cues.shape[1]):
        own = long & (trials.labels == label)
        own = own & among if (own & among).any() else own
        typical.append(trials.cues[own].sum(axis=0) / trials.lengths[own].sum())
    return np.array(typical, np.float32)
