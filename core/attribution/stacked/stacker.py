"""The stacker: from the base models' scores to each author's log odds.

A small shelf has too few held-out passages to learn its own weights. So the weights start from a
prior that was learned across many shelves, and move only as far as the passages' evidence goes.
"""

from dataclasses import dataclass, replace

import numpy as np

from quillprint.core.arrays import Floats, Ints, softmax
from quillprint.core.attribution.config import WINDOW, Config
from quillprint.core.attribution.stacked.logit import (
    Choices,
    fit_logit,
    interpolation,
    logits,
    roughness,
)
from quillprint.core.attribution.stacked.out_of_fold import OutOfFold
from quillprint.core.attribution.stacked.prior import LENGTH_KNOTS, SIZE_KNOTS, Prior
from quillprint.core.attribution.stacked.profiles import SCORE_NAME

_MOST_AUTHORS = 20  # the prior has seen too few larger shelves to extrapolate
_PRIOR_SENTENCES = 10  # for each author, so that a few real ones cannot set an offset


@dataclass(frozen=True, eq=False)
class Stacker:
    """Turns a text's scores into each author's log odds, with weights that depend on length."""

    bias: Floats
    """Authors by scores: what each gains a token from *other* people's writing. A prolific or bland
    author fits everything a little too well, which adds up over a long text, so it is taken off."""
    shortest: float
    """Below this many tokens, few texts were tested, so a token counts for no more than at it."""
    weights: Floats
    """`LENGTH_KNOTS` by scores."""
    offsets: Floats
    """Log odds that are taken from each author, so that on sentences by all alike none is picked
    more than the rest."""

    @classmethod
    def unfitted(cls, oof: OutOfFold) -> Stacker:
        """One that can `normalise`, and has no weights yet."""
        typical = _centred(oof.mean_scores())
        bias = (typical.sum(axis=0) - typical.diagonal().T) / (len(typical) - 1)
        bias *= np.not_equal(oof.names, SCORE_NAME)  # which is centred on other people already
        shortest = float(np.quantile(oof.lengths[oof.bands == 1], 0.25))
        return cls(bias, shortest, np.empty(0), np.zeros(len(bias)))

    def normalise(self, scores: Floats, lengths: Ints, share: float = 1) -> Floats:
        """Put the scores of texts of `lengths`, or of that `share` of each, on one scale.

        `scores` and the result are texts by authors by scores, and `lengths` has each text's
        tokens. Chance evidence grows with the square root of the length, so that is divided out.
        """
        tokens = np.maximum(lengths, 1).astype(np.float32)[:, None, None]
        padded = np.maximum(tokens, self.shortest)
        unbiased = _centred(scores - share * tokens * self.bias)
        return unbiased * (np.sqrt(padded.clip(max=WINDOW)) / padded)

    def logits(self, scores: Floats, lengths: Ints, share: float = 1) -> Floats:
        """Texts by authors: log odds, from `normalise`'s arguments. Those of a text's shares add up
        to its own."""
        normalised = self.normalise(scores, lengths, share)
        basis = interpolation(lengths, LENGTH_KNOTS)
        return logits(normalised, basis, self.weights) - share * self.offsets

    def calibrated(self, oof: OutOfFold, prior: Prior) -> Stacker:
        """The same with the inverse temperature that suits new works on a shelf of this kind."""
        factor = sum(prior.scale[name] * value for name, value in shelf_features(oof).items())
        return replace(self, weights=factor * self.weights, offsets=factor * self.offsets)


def fit_stacker(oof: OutOfFold, config: Config, prior: Prior) -> Stacker:
    """The stacker that suits the held-out passages. `calibrated` adjusts it to new works."""
    stacker = Stacker.unfitted(oof)
    features, knots = stacker.normalise(oof.scores, oof.lengths), len(LENGTH_KNOTS)
    mean = prior.stacker_weights(oof.names, oof.author_words)
    spread = np.mean(features**2, axis=(0, 1)) + 1e-4
    # A background may have read the held-out works, so they have next to no say in its weight.
    spread[np.equal(oof.names, SCORE_NAME)] *= 1000
    precision = np.kron(
        np.eye(knots) + 3 * roughness(knots), np.diag(config.prior_strength * spread)
    )
    worth = np.interp(oof.table_share, (0, 1), (config.passage_weight, config.row_weight))
    sample_weight = worth * oof.sample_weight
    choices = Choices(features, interpolation(oof.lengths, LENGTH_KNOTS), oof.labels, sample_weight)
    # Authors who are hard to part shrink the prior. Easy ones never enlarge it.
    alone = logits(features, choices.basis, mean)[:, :, None]
    whole = choices._replace(features=alone, basis=np.ones((len(alone), 1)))
    scale = fit_logit([whole], np.ones((1, 1)), np.array([[config.scale_strength]])).clip(0.01, 1)
    stacker = replace(stacker, weights=fit_logit([choices], scale * mean, precision))
    short = oof.bands == 1
    odds = stacker.logits(oof.scores[short], oof.lengths[short])
    return replace(stacker, offsets=_offsets(odds, sample_weight[short]))


def shelf_features(oof: OutOfFold) -> dict[str, float]:
    """What tells how a new work will fare beside the held-out passages. Those mislead most on a
    shelf of few authors, works and words."""
    words = np.clip(oof.author_words, SIZE_KNOTS[0], SIZE_KNOTS[-1])
    return {
        "constant": 1,
        "held-out works": oof.works / (oof.works + 20) * words / (words + 3000),
        "single works": oof.single_work_share,
        "tables": oof.table_share,
        "log authors": np.log(min(oof.scores.shape[1], _MOST_AUTHORS) / 5),
        "log words": np.log(words / 8000),
    }


def _offsets(odds: Floats, sample_weight: Floats) -> Floats:
    """An offset for each author, from log odds as passages by authors. By iterative scaling, until
    the authors have equal shares of the probability."""
    offsets = np.zeros(odds.shape[1])
    for _ in range(10):
        shares = sample_weight @ softmax(odds - offsets) + _PRIOR_SENTENCES * np.exp(-offsets)
        offsets += np.log(shares / shares.mean())
    return offsets


def _centred(scores: Floats) -> Floats:
    """Scores less their mean over the authors, on the second axis. Only differences decide."""
    return scores - scores.mean(axis=1, keepdims=True)
