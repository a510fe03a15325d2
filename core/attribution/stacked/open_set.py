"""Open-set detection: whether a text is by anyone on the shelf.

Being nearer than the rivals is not enough. The text must lead by as much as the leader's own
held-out passages do, and its scores must not fall far short of theirs. It must also depart from the
language's background as the leader does, and as much as their own passages do if no rival writes in
their genre. Linear functions weigh these conditions, and the most doubtful decides. They were
learned across shelves, on real outsiders.
"""

from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Floats, Ints
from quillprint.core.attribution.config import WINDOW
from quillprint.core.attribution.stacked.out_of_fold import OutOfFold
from quillprint.core.attribution.stacked.prior import Prior
from quillprint.core.attribution.stacked.profiles import Profiles
from quillprint.core.attribution.stacked.stacker import Stacker, shelf_features
from quillprint.core.calibration import Calibration, soft_minimum

_MOST_LEAD = 20  # the prior has seen too few greater ones to extrapolate
_MOST_SHORTFALL = 6  # likewise, in standard deviations
_OWN_BACKGROUND = (100_000, 1_000_000)  # words on the shelf
_PRIOR_WORDS = 500  # 300 and 700 did as well on held-out shelves
_PRIOR_PASSAGES = 10  # shrinks a band's variances towards those of all the bands


@dataclass(frozen=True, eq=False)
class OpenSetDetector:
    shelf: dict[str, float]
    """The features that are the same for every text."""
    leads: Floats
    """How far each author leads on their own passages, for the square root of a token."""
    lengths: Floats
    """The median of each band of passages."""
    means: Floats
    """Bands by authors by scores: what a token of their own passages gets."""
    deviations: Floats
    """Bands by scores: the standard deviation about those means, times the root of the length."""
    profiles: Profiles
    cosines: Floats
    """Bands by authors: the mean cosine of their own passages."""
    calibrations: tuple[Calibration, Calibration]
    """The weights with a background, and without."""
    shares: Floats
    """For each leader: the second's share in the log odds. Many rivals with much text each are
    their own background, if any is of the leader's genre."""
    shrinkage: float
    """The factor on the log odds. A page by each author says next to nothing about outsiders."""

    @classmethod
    def fit(cls, oof: OutOfFold, stacker: Stacker, prior: Prior) -> OpenSetDetector:
        """Measure what is usual for each author's held-out passages."""
        leads = _leads(stacker.logits(oof.scores, oof.lengths), oof.labels)
        own, bands = _per_token(oof.scores, oof.lengths, oof.labels), np.unique(oof.bands)[1:]
        in_band = oof.bands == bands[:, None]
        cells = in_band[:, None] & (oof.labels == np.unique(oof.labels)[:, None])
        means = (cells * oof.lengths) @ own / (cells @ oof.lengths)[:, :, None]
        residuals = own - means[bands.searchsorted(oof.bands), oof.labels]
        squares = (in_band * oof.lengths) @ residuals**2
        freedom = in_band.sum(axis=1, keepdims=True) - cells.shape[1]
        pooled = squares.sum(axis=0) / max(freedom.sum(), 1) + 1e-6
        cosines = oof.cosines[np.arange(len(oof.labels)), oof.labels]
        words, profiles = oof.author_words * oof.scores.shape[1], oof.profiles
        share = np.interp(words, _OWN_BACKGROUND, (0, 0.7)) if profiles.vectors.size else 1
        return cls(
            shelf_features(oof),
            (cells[-1] @ leads / (cells[-1] @ np.sqrt(oof.lengths))).clip(0),
            np.array([np.median(oof.lengths[oof.bands == band]) for band in bands]),
            means,
            np.sqrt((squares + _PRIOR_PASSAGES * pooled) / (freedom + _PRIOR_PASSAGES)),
            profiles,
            cells @ cosines / cells.sum(axis=2),
            (prior.open_set, prior.open_set_without_background),
            share * (1 - profiles.isolation),
            oof.author_words / (oof.author_words + _PRIOR_WORDS),
        )

    def features(
        self, scores: Floats, cosines: Floats, lengths: Ints, logits: Floats
    ) -> dict[str, Floats | float]:
        """What there is to go on. An author whose logit is minus infinity is absent."""
        leaders, tokens = logits.argmax(axis=1), lengths.clip(1)
        root, ranked = np.sqrt(tokens.clip(max=WINDOW)), np.sort(logits)
        bands = np.abs(np.log(tokens[:, None] / self.lengths)).argmin(axis=1)
        shortfalls = self.means[bands, leaders] - _per_token(scores, tokens, leaders)
        shortfalls = (shortfalls / self.deviations[bands]).clip(0) * root[:, None]
        worst, overall = np.log1p(shortfalls.max(axis=1)), np.sqrt((shortfalls**2).mean(axis=1))
        lead, margin = _leads(logits, leaders).clip(0), ranked[:, -1] - ranked[:, -2]
        usual = (self.leads[leaders] + self.leads.mean()) / 2 * root
        ratio = np.log1p(lead) - np.log1p(usual)
        excess = (np.maximum(lead, usual) / _MOST_LEAD).clip(1)
        rivals = np.isfinite(logits) & (np.arange(logits.shape[1]) != leaders[:, None])
        cosine = 10 * cosines[np.arange(len(cosines)), leaders]
        usual_cosine = 10 * self.cosines[bands, leaders]
        isolated = self.profiles.isolation[leaders]
        return {
            **self.shelf,
            "worst shortfall": worst,
            "worst shortfall by log words": worst * self.shelf["log words"],
            "shortfall by lead": overall.clip(max=_MOST_SHORTFALL) * lead / excess,
            **{f"log ratio by {name}": ratio * value for name, value in self.shelf.items()},
            "lead": lead / excess,
            "margin": margin / excess,
            "usual lead": usual / excess,
            "log length": np.log(root / 20),
            "cosine": cosine,
            "rival cosine": 10 * cosines.max(axis=1, where=rivals, initial=-1),
            "usual cosine": usual_cosine,
            "isolated": isolated,
            "cosine by isolated": cosine * isolated,
            "usual cosine by isolated": usual_cosine * isolated,
            "worst shortfall by isolated": worst * isolated,
        }

    def log_odds(self, scores: Floats, cosines: Floats, lengths: Ints, logits: Floats) -> Floats:
        """Log odds that each text's author is on the shelf, had that been an even bet."""
        features = self.features(scores, cosines, lengths, logits)
        first, second = (soft_minimum(features, weights) for weights in self.calibrations)
        return self.shrinkage * (first + self.shares[logits.argmax(axis=1)] * (second - first))


def _per_token(scores: Floats, lengths: Ints, authors: Ints) -> Floats:
    """Texts by scores: what an author of each text gets for a token."""
    return scores[np.arange(len(scores)), authors] / lengths[:, None]


def _leads(logits: Floats, authors: Ints) -> Floats:
    """How far an author of each text is ahead of the mean of the others who are present."""
    present = np.isfinite(logits)
    own, count = logits[np.arange(len(logits)), authors], present.sum(axis=1)
    return (own * count - logits.sum(axis=1, where=present)) / (count - 1)
