"""Decision thresholds by length: when to name an author, and when to call a text an outsider's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Bools, Floats, Ints
from quillprint.core.attribution.config import FEWEST_TOKENS_OUTSIDER, Config
from quillprint.core.attribution.results import Attribution

FEWEST_WORDS_NAMED = 5
"""No shorter text is tested, so none gets an author."""
_SHORT_TEXT = (300, 600)  # tokens between which the benefit of the doubt fades
_FEWEST_CASES = 10  # for a precision to be measured


@dataclass(frozen=True)
class Thresholds:
    """The thresholds, and how often each verdict proved right on texts of about one length."""

    tokens: float
    sure: float
    """The least probability at which the leader is named."""
    min_on_shelf_log_odds: float = -math.inf
    """The log odds of being on the shelf below which a text is called an outsider's."""
    named_right: float | None = None
    unsure_right: float | None = None
    """How often the leader was the author all the same."""
    outsider_right: float | None = None
    """Among as many outsiders' passages as insiders'."""
    proven: bool = True
    """If not, a text that seems an outsider's may only be a new story, and is called "unsure"."""

    def decide(
        self,
        words: int,
        probabilities: dict[str, float],
        on_shelf: float | None,
        isolation: float = 0,
    ) -> Attribution:
        """The verdict on a text of prose, given any log odds that its writer is on the shelf.

        This is the only rule for outsiders: past even odds nobody is named, and past the threshold
        the text is called an outsider's. A leader in `isolation` attracts their whole genre, so
        they are named only if an outsider is as unlikely as a rival must be.
        """
        found, outsider = (words, probabilities), None
        if words < FEWEST_WORDS_NAMED:
            return Attribution(*found, "unsure")
        if on_shelf is not None:
            outsider = 0.5 - 0.5 * math.tanh(on_shelf / 2)
            if on_shelf < self.min_on_shelf_log_odds and self.proven:
                return Attribution(*found, "outsider", self.outsider_right, outsider)
            if outsider > np.interp(isolation, (0, 1), (0.5, 1 - self.sure)):
                return Attribution(*found, "unsure", None, outsider)
        if max(probabilities.values()) < self.sure:
            return Attribution(*found, "unsure", self.unsure_right, outsider)
        return Attribution(*found, None, self.named_right, outsider)


def prior_log_odds(lengths: Ints, config: Config) -> Floats:
    """The log odds of being on the shelf before a text is read: even, unless it is short."""
    return np.interp(lengths, _SHORT_TEXT, (math.log(config.short_text_odds), 0))


def clear_lead(authors: int) -> float:
    """The probability below which nobody is named, whatever the record."""
    return max(0.5, 1 / authors + 0.2)


def nearest(thresholds: Sequence[Thresholds], tokens: int) -> Thresholds:
    """The thresholds that were fitted nearest to a length, by ratio."""
    return min(thresholds, key=lambda s: max(s.tokens / max(tokens, 1), tokens / s.tokens))


def fit_thresholds(
    lengths: Ints,
    probabilities: Floats,
    right: Bools,
    weights: Floats,
    odds: Floats,
    config: Config,
    proven: bool,
) -> Thresholds:
    """`config`'s thresholds, with the record of each verdict on held-out passages of one length.

    `odds` are the open-set detector's, with a row for the passages as insiders' and, past two
    authors, one for them as outsiders'. Passages that are not `proven` came from works that were
    partly learned, and set no record.
    """

    def share(truth: Bools, among: Bools) -> float | None:
        if not proven or among.sum() < _FEWEST_CASES:
            return None
        return float((truth * weights)[among].sum() / (among * weights).sum())

    tokens, outsider = float(np.median(lengths)), math.log(1 / config.min_outsider_probability - 1)
    inside = (odds[0] >= 0) | (lengths < FEWEST_TOKENS_OUTSIDER)
    sure = probabilities.max(axis=1) >= config.sure
    return Thresholds(
        tokens,
        config.sure,
        outsider,
        named_right=share(right, inside & sure),
        unsure_right=share(right, inside & ~sure),
        outsider_right=share(np.array([[False], [True]]), odds < outsider)
        if odds[1:].size
        else None,
        proven=proven,
    )
