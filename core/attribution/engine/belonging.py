"""Whether a text is by anyone on the shelf at all.

Every held-out passage is judged twice: once as it is, and once with its true author struck from
the shelf, which makes it an outsider's. A logistic model learns to tell the two apart by how far
the leader stands out in each cue, and by how far that leader usually does.
"""

from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Floats, Ints
from quillprint.core.attribution.engine.choice import Choice, fit_choice
from quillprint.core.attribution.engine.trials import Trials, profiles
from quillprint.core.attribution.engine.weighing import Weighing

_LIKELIHOODS = slice(3)  # the cues that mean something without a rival to compare with


@dataclass(frozen=True, eq=False)
class Belonging:
    typical: Floats
    """`trials.profiles`."""
    centre: Floats
    choice: Choice

    def odds(self, weighing: Weighing, levelled: Floats, lengths: Ints, scores: Floats) -> Floats:
        """Log odds that each text's author is on the shelf, had that been an even bet."""
        signs = _signs(weighing, self.typical, levelled, lengths, scores)
        return self.choice.scores(_as_options(signs - self.centre), lengths)[:, 1]


def fit_belonging(
    trials: Trials, weighing: Weighing, levelled: Floats, scores: Floats
) -> tuple[Belonging, Floats, Floats]:
    """The model, and the odds that it gives each trial as an insider's and as an outsider's."""
    count, lengths = len(trials.labels), np.tile(trials.lengths, 2)
    struck = np.where(np.arange(scores.shape[1]) == trials.labels[:, None], -np.inf, scores)
    rows, parts = [], []
    for fold in np.unique(trials.folds):
        own = np.flatnonzero(trials.folds == fold)
        typical = profiles(trials, trials.folds != fold)
        for offset, seen in ((0, scores), (count, struck)):
            rows.append(own + offset)
            parts.append(_signs(weighing, typical, levelled[own], lengths[own], seen[own]))
    signs = np.concatenate(parts)[np.argsort(np.concatenate(rows))]
    options = _as_options(signs - signs.mean(axis=0))
    inside, importance = np.repeat([1, 0], count), np.tile(trials.importance, 2)
    choice = fit_choice(options, lengths, inside, importance)
    odds = choice.scores(options, lengths)[:, 1]
    belonging = Belonging(profiles(trials, trials.folds >= 0), signs.mean(axis=0), choice)
    return belonging, odds[:count], odds[count:]


def _signs(
    weighing: Weighing, typical: Floats, levelled: Floats, lengths: Ints, scores: Floats
) -> Floats:
    """What there is to go on for each text. An author whose score is minus infinity is absent."""
    texts, leaders = np.arange(len(scores)), scores.argmax(axis=1)
    usual = weighing.level(
        typical[leaders] * lengths[:, None, None].astype(np.float32), lengths, lengths
    )
    if scores.shape[1] == 2:  # with one author struck, nobody is left to stand out from
        return (levelled - usual)[texts, leaders, _LIKELIHOODS]
    rest = np.isfinite(scores).astype(np.float32)
    rest[texts, leaders] = 0
    contrast = -rest / rest.sum(axis=1, keepdims=True)
    contrast[texts, leaders] = 1
    usual_lead = (contrast * weighing.scores(usual, lengths)).sum(axis=1)
    return np.column_stack([np.einsum("ta,tac->tc", contrast, levelled), usual_lead])


def _as_options(signs: Floats) -> Floats:
    """Logistic regression is a choice between nothing and the signs with an intercept."""
    inside = np.column_stack([signs, np.ones(len(signs), np.float32)])
    return np.stack([np.zeros_like(inside), inside], axis=1)
