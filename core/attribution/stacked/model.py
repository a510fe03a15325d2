"""Stacked generalisation (Wolpert 1992) of each view's n-gram models.

`fit_stacked` fits base models to every fold and to the whole, and then adapts the stacker to the
out-of-fold scores, starting from the weights in `prior.json`.
"""

from dataclasses import dataclass, replace

import numpy as np
from threadpoolctl import threadpool_limits

from quillprint.core.arrays import Floats, softmax
from quillprint.core.attribution.config import WINDOW, Config
from quillprint.core.attribution.masked import MaskedTexts
from quillprint.core.attribution.models import Prediction
from quillprint.core.attribution.sample import SentenceSet
from quillprint.core.attribution.stacked.base_models import BaseModel
from quillprint.core.attribution.stacked.open_set import OpenSetDetector
from quillprint.core.attribution.stacked.out_of_fold import base_scores, cross_val_predict
from quillprint.core.attribution.stacked.prior import load_prior
from quillprint.core.attribution.stacked.profiles import Profiles
from quillprint.core.attribution.stacked.stacker import Stacker, fit_stacker
from quillprint.core.attribution.thresholds import Thresholds, fit_thresholds, prior_log_odds
from quillprint.core.background import load_background
from quillprint.core.progress import Progress

_FLUENCY_MARGIN = 8  # nats that a short text may lose by chance


@dataclass(frozen=True, eq=False)
class StackedModel:
    """The default model: base models, a stacker, an open-set detector and thresholds."""

    config: Config
    """The settings in effect for this shelf."""
    single_work_share: float
    """The share of the authors who are known from one work."""
    base_models: list[BaseModel | Profiles]
    names: list[str]
    """Those of the base models' scores."""
    stacker: Stacker
    detector: OpenSetDetector
    thresholds: tuple[Thresholds, ...]
    least_fluency: float
    """The `_fluency` per token below which words count as shuffled. At most zero."""

    def predict_proba(self, texts: MaskedTexts) -> Prediction:
        scores, lengths = base_scores(self.base_models, texts), texts.lengths
        logits = self.stacker.logits(scores, lengths)
        on_shelf = self.detector.log_odds(
            scores, self.detector.profiles.cosines(texts), lengths, logits
        )
        return Prediction(
            softmax(logits),
            on_shelf + prior_log_odds(lengths, self.config),
            self.detector.profiles.isolation[logits.argmax(axis=1)],
            jumbled=_fluency(scores, self.names) < self.least_fluency * lengths - _FLUENCY_MARGIN,
        )

    def contributions(self, text: MaskedTexts) -> Floats:
        """Tokens by authors: log odds, whose sums give `predict_proba` through the softmax."""
        shares, length = [np.zeros((0, len(self.stacker.bias)), np.float32)], len(text.ids)
        for part in text.chunks(WINDOW).batches(10_000):
            scores = base_scores(self.base_models, part, by_token=True)
            logits = self.stacker.logits(scores, np.full(len(scores), length), share=1 / length)
            shares.append(logits.astype(np.float32))
        return np.concatenate(shares)


def fit_stacked(
    sample: SentenceSet, keep_names: bool, config: Config, progress: Progress
) -> StackedModel:
    """Fit the default model to a sample."""
    config, prior = config.for_size(sample.whole_size), load_prior()
    background = load_background(sample.shelf.language)
    with threadpool_limits(1, "blas"):  # or the last digits would depend on the number of cores
        base_models, oof = cross_val_predict(sample, keep_names, config, background, progress)
        progress("Learning how far to trust the evidence", 0)
        stacker = fit_stacker(oof, config, prior).calibrated(oof, prior)
        detector = OpenSetDetector.fit(oof, stacker, prior)
    logits = stacker.logits(oof.scores, oof.lengths)
    # With its author struck from the shelf a passage is an outsider's, if two others are left.
    struck = np.where(np.arange(logits.shape[1]) == oof.labels[:, None], -np.inf, logits)
    tests = (logits, struck)[: logits.shape[1] - 1]
    odds = np.array([detector.log_odds(oof.scores, oof.cosines, oof.lengths, t) for t in tests])
    odds, probabilities = odds + prior_log_odds(oof.lengths, config), softmax(logits)
    right, weights = probabilities.argmax(axis=1) == oof.labels, oof.sample_weight
    thresholds = tuple(
        fit_thresholds(
            oof.lengths[band],
            probabilities[band],
            right[band],
            weights[band],
            odds[:, band],
            config,
            proven=oof.single_work_share < 0.5,
        )
        for band in oof.bands == np.unique(oof.bands)[:, None]
    )
    fluency = (_fluency(oof.scores, oof.names) / oof.lengths)[oof.bands == oof.bands.max()]
    least_fluency = min(float(np.median(fluency)) - 0.3, 0)
    config = replace(config, views=tuple(model.encoder.view.name for model in base_models))
    return StackedModel(
        config,
        oof.single_work_share,
        [*base_models, oof.profiles],
        oof.names,
        stacker,
        detector,
        thresholds,
        least_fluency,
    )


def _fluency(scores: Floats, names: list[str]) -> Floats:
    """Each text's bigram less its unigram log likelihood: above zero for prose, and below it for
    shuffled words."""
    unigram, bigram = (scores[:, :, names.index(f"words {n}-gram model")] for n in (1, 2))
    return (bigram - unigram).max(axis=1)
