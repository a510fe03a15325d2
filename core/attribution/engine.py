"""Quillprint's own model: the witnesses' cues, weighed by how they fared on held-out works."""

from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Floats, Ints, shifted
from quillprint.core.attribution.belonging import Belonging, fit_belonging
from quillprint.core.attribution.choice import softmax
from quillprint.core.attribution.masked import MaskedTexts
from quillprint.core.attribution.models import Judgement
from quillprint.core.attribution.sample import Sample
from quillprint.core.attribution.standards import Standard, set_standards
from quillprint.core.attribution.trials import Trials, make_trials
from quillprint.core.attribution.views import VIEWS
from quillprint.core.attribution.weighing import Weighing, fit_weighing
from quillprint.core.attribution.witness import Study, Witness
from quillprint.core.parallel import each
from quillprint.core.progress import Progress

_TESTED_WORDS = 600_000
_JUMBLED = -8  # nats lost by reading words in context, where prose gains


@dataclass(frozen=True, eq=False)
class Engine:
    witnesses: list[Witness]
    weighing: Weighing
    belonging: Belonging
    standards: tuple[Standard, ...]

    def judge(self, texts: MaskedTexts) -> Judgement:
        cues, lengths = _cues(self.witnesses, texts, texts.bounds), texts.lengths
        levelled = self.weighing.level(cues, lengths, lengths)
        scores = self.weighing.scores(levelled, lengths)
        from_context = (cues[:, :, 1] - cues[:, :, 0]).max(axis=1)  # word pairs over single words
        return Judgement(
            softmax(scores.astype(np.float64)),
            self.belonging.odds(self.weighing, levelled, lengths),
            jumbled=from_context < _JUMBLED,
        )

    def contributions(self, text: MaskedTexts) -> Floats:
        """Log odds. Their sum over the tokens is exactly what `judge` takes the softmax of."""
        shares = [np.zeros((0, len(self.weighing.favour)), np.float32)]
        for part in text.parts(20_000):
            cues = _cues(self.witnesses, part, np.arange(len(part.ids) + 1))
            lengths = np.full(len(part.ids), len(text.ids))
            shares.append(self.weighing.scores(self.weighing.level(cues, lengths, 1), lengths))
        return np.concatenate(shares)


def fit_engine(sample: Sample, keep_names: bool, progress: Progress) -> Engine:
    witnesses, trials = _cross_examine(sample, keep_names, progress)
    progress("Learning how far to trust the evidence", 0)
    weighing = fit_weighing(trials)
    belonging, *odds = fit_belonging(trials, weighing)
    levelled = weighing.level(trials.cues, trials.lengths, trials.lengths)
    probabilities = softmax(weighing.scores(levelled, trials.lengths))
    return Engine(witnesses, weighing, belonging, set_standards(trials, probabilities, *odds))


def _cross_examine(
    sample: Sample, keep_names: bool, progress: Progress
) -> tuple[list[Witness], Trials]:
    """Witnesses that know the whole sample, and what others said of the folds they had not read."""
    tokens = len(sample.positions)
    folds = sample.folds(8 if tokens < 5e5 else 5 if tokens < 1e6 else 3)
    changes = (sample.works != shifted(sample.works, fill=-1)) | (folds.of != shifted(folds.of))
    firsts = np.flatnonzero(changes)
    texts = sample.masked(keep_names, np.append(firsts, len(sample)))
    studies = each(
        lambda view: Study.of(view, texts, sample.labels[firsts]),
        [view for view in VIEWS if tokens <= view.most_tokens],
        step="Counting each author's words and phrases",
        progress=progress,
    )
    tested = sample.thinned(max(_TESTED_WORDS // len(sample.authors), 8000))
    tested = tested[np.argsort(folds.of[tested], kind="stable")]

    def examine(fold: int | None) -> tuple[list[Witness], Floats]:
        witnesses = [study.witness(folds.of[firsts] != fold) for study in studies]
        unread = sample[tested[folds.of[tested] == fold]].masked(keep_names)
        return witnesses if fold is None else [], _cues(witnesses, unread, unread.sentences)

    step = "Learning each author's manner, and testing it on unread works"
    results = each(examine, [*range(folds.count), None], step=step, progress=progress)
    cues = np.concatenate([cues for _, cues in results])
    return results[-1][0], make_trials(sample[tested], folds.of[tested], cues)


def _cues(witnesses: list[Witness], texts: MaskedTexts, bounds: Ints) -> Floats:
    return np.concatenate([witness.cues(texts, bounds) for witness in witnesses], axis=2)
