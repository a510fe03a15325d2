"""From a text's cues to each author's log odds, calibrated by length on held-out works."""

from dataclasses import dataclass, replace

import numpy as np

from quillprint.core.arrays import Floats, Ints
from quillprint.core.attribution.engine.choice import Choice, fit_choice
from quillprint.core.attribution.engine.trials import Trials, profiles

_HALF_CORRECTED = 50  # tokens


@dataclass(frozen=True, eq=False)
class Weighing:
    favour: Floats
    """Authors by cues: what each gains a token from *other* people's writing. A prolific or bland
    author fits everything a little too well, which adds up over a long text, so it is taken off."""
    longest: float
    """Beyond the length that was tested, more of the same text brings no more confidence."""
    choice: Choice

    def level(self, cues: Floats, lengths: Ints, tokens: Ints | int) -> Floats:
        """Put cues that were summed over `tokens` tokens, of texts of `lengths`, on one scale.

        Chance evidence grows with the square root of the length, so that is divided out.
        """
        lengths = np.maximum(lengths, 1)
        corrected = (tokens * lengths / (lengths + _HALF_CORRECTED)).astype(np.float32)
        scale = (np.sqrt(np.minimum(lengths, self.longest)) / lengths).astype(np.float32)
        return (cues - corrected[:, None, None] * self.favour) * scale[:, None, None]

    def scores(self, levelled: Floats, lengths: Ints) -> Floats:
        return self.choice.scores(centred(levelled), lengths)


def fit_weighing(trials: Trials) -> Weighing:
    typical = centred(profiles(trials, np.ones(len(trials.labels), dtype=bool)))
    favour = (typical.sum(axis=0) - typical.diagonal().T) / (len(typical) - 1)
    longest = float(np.quantile(trials.lengths[trials.bands == trials.bands.max()], 0.9))
    weighing = Weighing(favour, longest, Choice(np.empty(0)))
    levelled = centred(weighing.level(trials.cues, trials.lengths, trials.lengths))
    choice = fit_choice(levelled, trials.lengths, trials.labels, trials.importance)
    return replace(weighing, choice=choice)


def centred(cues: Floats) -> Floats:
    """Cues less their mean over the authors, since only differences decide."""
    return cues - cues.mean(axis=1, keepdims=True)
