"""When to name an author, set at each length by what proved right on held-out passages."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Bools, Floats
from quillprint.core.attribution.trials import Trials

_NAMED_RIGHT = 0.9
_OUTSIDER_RIGHT = 0.85
_OUTSIDERS_CAUGHT = 0.98
_FEWEST_CASES = 10
_SHORTEST_OUTSIDER = 120  # tokens: in less, an odd passage and a stranger's look alike


@dataclass(frozen=True)
class Standard:
    """The thresholds for texts of about one length, and how often each verdict proved right."""

    tokens: float
    sure: float
    """The least probability at which the leader is named."""
    outsider: float = -np.inf
    """The log odds of being on the shelf below which a text is called an outsider's."""
    named_right: float | None = None
    unsure_right: float | None = None
    """How often the leader was the author all the same."""
    outsider_right: float | None = None
    """Among as many outsiders' passages as insiders'."""
    proven: bool = True
    """If not, a text that seems an outsider's may only be a new story, and is called "unsure"."""

    def unproven(self) -> "Standard":
        """The same thresholds without the record, for trials that were too easy to vouch for it."""
        return Standard(self.tokens, max(self.sure, _NAMED_RIGHT), self.outsider, proven=False)


def clear_lead(authors: int) -> float:
    """The probability below which nobody is named, whatever the record."""
    return max(0.5, 1 / authors + 0.2)


def nearest(standards: Sequence[Standard], tokens: int) -> Standard:
    return min(standards, key=lambda s: max(s.tokens / max(tokens, 1), tokens / s.tokens))


def set_standards(
    trials: Trials, probabilities: Floats, as_insider: Floats, as_outsider: Floats
) -> tuple[Standard, ...]:
    confidence = probabilities.max(axis=1)
    right = probabilities.argmax(axis=1) == trials.labels
    standards = []
    for band in np.unique(trials.bands):
        own = trials.bands == band
        standard = _standard(
            float(np.median(trials.lengths[own])),
            clear_lead(probabilities.shape[1]),
            confidence[own],
            right[own],
            trials.importance[own],
            np.stack([as_outsider[own], as_insider[own]]),
        )
        standards.append(standard)
    return tuple(standards)


def _standard(
    tokens: float, least: float, confidence: Floats, right: Bools, weights: Floats, odds: Floats
) -> Standard:
    """`odds` has two rows: the passages as outsiders', and as insiders'."""

    def share(truth: Bools, among: Bools) -> float | None:
        if among.sum() < _FEWEST_CASES:
            return None
        return float((truth * weights)[among].sum() / (among * weights).sum())

    strangers = np.array([[True], [False]])
    enough = max(float(np.quantile(odds[0], _OUTSIDERS_CAUGHT)), 0)
    bars = np.linspace(enough, min(float(odds.min()), 0), 100)
    reliable = (b for b in bars if (share(strangers, odds < b) or 0) >= _OUTSIDER_RIGHT)
    outsider = float(next(reliable, -np.inf)) if tokens >= _SHORTEST_OUTSIDER else -np.inf
    inside = odds[1] >= outsider
    bars = np.linspace(least, 0.99, 50)
    reliable = (b for b in bars if (share(right, inside & (confidence >= b)) or 0) >= _NAMED_RIGHT)
    sure = float(next(reliable, 0.99))
    return Standard(
        tokens,
        sure,
        outsider,
        named_right=share(right, inside & (confidence >= sure)),
        unsure_right=share(right, inside & (confidence < sure)),
        outsider_right=share(strangers, odds < outsider),
    )
