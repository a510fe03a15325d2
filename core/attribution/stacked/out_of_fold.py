"""Fitting the base models, and scoring held-out passages as `cross_val_predict` would."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from quillprint.core.arrays import Floats, Ints, changes, sums
from quillprint.core.attribution.config import WINDOW, Config
from quillprint.core.attribution.masked import MaskedTexts, typing_habits
from quillprint.core.attribution.sample import SentenceSet
from quillprint.core.attribution.stacked.base_models import BaseModel
from quillprint.core.attribution.stacked.counts import ViewCounts
from quillprint.core.attribution.stacked.profiles import SCORE_NAME, Profiles
from quillprint.core.attribution.stacked.views import make_views, score_names
from quillprint.core.background import Background
from quillprint.core.corpus.shelf import COLLECTED
from quillprint.core.memory import shrink_resident_set
from quillprint.core.model_selection import Folds
from quillprint.core.parallel import parallel_map
from quillprint.core.progress import Progress

_PASSAGES = {1: 8000, 50: 1500, 200: 600, 1000: 240}
"""By words: the most that are held out for ten authors. More authors get fewer each."""
_MOST_CELLS = 175_000  # passages of one length times authors: bounds a crowded shelf


@dataclass(frozen=True, eq=False)
class OutOfFold:
    """Passages of several lengths, scored by base models that had not read their works.

    `lengths`, `labels` and `bands` have an item for each passage.
    """

    names: list[str]
    scores: Floats
    """Passages by authors by the scores that have those `names`."""
    cosines: Floats
    """Passages by authors: `Profiles.cosines`."""
    profiles: Profiles
    """Those of the whole sample."""
    lengths: Ints
    """In tokens."""
    labels: Ints
    """The true author's place along the second axis of `scores`."""
    bands: Ints
    """The number of words that each passage was cut to."""
    author_words: float
    """The geometric mean of the authors' totals."""
    works: int
    """How many were held out whole."""
    single_work_share: float
    """The share of the authors who are known from one story."""
    table_share: float
    """The share known from a table's rows, which are taken to be like those that will be asked."""

    @property
    def sample_weight(self) -> Floats:
        """For each passage. Every author counts alike in a band, which adds up to Kish's effective
        sample size."""
        weights = np.zeros(len(self.labels))
        for band in self.bands == np.unique(self.bands)[:, None]:
            own = 1 / np.bincount(self.labels[band])[self.labels[band]]
            weights[band] = own * own.sum() / (own**2).sum()
        return weights

    def only(self, names: list[str]) -> OutOfFold:
        """The same passages with just these scores."""
        if names == self.names:
            return self
        return replace(self, names=names, scores=self.scores[:, :, [*map(self.names.index, names)]])

    def mean_scores(self) -> Floats:
        """What a token of the longest passages gives: true authors by authors by scores."""
        longest = self.bands == self.bands.max()
        by_author = longest & (self.labels == np.arange(self.scores.shape[1])[:, None])
        means = [self.scores[own].sum(axis=0) / self.lengths[own].sum() for own in by_author]
        return np.array(means, np.float32)


def base_scores(
    models: Sequence[BaseModel | Profiles], texts: MaskedTexts, by_token: bool = False
) -> Floats:
    """Texts, or tokens, by authors by each model's scores in turn."""
    windows = texts.chunks(WINDOW)
    scores = np.concatenate([model.scores(windows, by_token) for model in models], axis=2)
    return scores if by_token else sums(scores, windows.bounds.searchsorted(texts.bounds))


def cross_val_predict(
    sample: SentenceSet,
    keep_names: bool,
    config: Config,
    background: Background,
    progress: Progress,
) -> tuple[list[BaseModel], OutOfFold]:
    """A base model of the whole sample for each view, and the out-of-fold scores of its passages.

    The texts that are counted are the works, cut wherever the fold changes. The typing view is
    left out unless it tells on the held-out works. The last score is that of the `profiles`.
    """
    folds = sample.folds(config.folds)
    firsts = np.flatnonzero(changes(sample.works) | changes(folds.of))
    texts = sample.masked(keep_names, np.hstack([firsts, len(sample)]))
    works = sample.works[np.unique(sample.labels, return_index=True)[1]]
    stories = np.array([sample.shelf.works[work].title != COLLECTED for work in works])
    rows = bool(stories.mean() < 0.5)
    views = make_views(config, sample.whole_size, len(sample.authors), keep_names, rows)
    # A table's rows may have been cut from books, so their typing counts only when names do.
    if "typing" in config.views and (
        _has_short_works(sample, folds, config) or (keep_names and rows)
    ):
        habits = typing_habits(sample.shelf.tokens, [work.text for work in sample.shelf.works])
        texts = replace(texts, habits=habits[sample.positions])
    else:
        views = [view for view in views if view.name != "typing"]
    shrink_resident_set()  # the rest works on that copy, and no longer on the shelf
    counts = parallel_map(
        lambda view: ViewCounts.of(view, texts, sample.labels[firsts], folds.of[firsts], config),
        views,
        step="Counting each author's words and phrases",
        progress=progress,
    )
    starts, stops, bands = _passages(sample, folds)
    names = [*score_names(views), SCORE_NAME]
    scores = np.empty((len(starts), len(sample.authors), len(names)), np.float32)
    cosines = np.empty(scores.shape[:2], np.float32)
    uses = _uses_by_fold(background, texts, sample.labels[firsts], folds.of[firsts])
    profiles = Profiles.fit(background, uses.sum(axis=0)).if_distinct()
    uses = uses if profiles.vectors.size else uses[:, :, -1:]

    def fit_fold(fold: int) -> list[BaseModel]:
        learned, own = folds.of[firsts] != fold, folds.of[starts] == fold
        if fold == folds.count:
            return [view.fit(learned) for view in counts]
        held = texts.select(starts[own], stops[own])
        # One view's models at a time, since each has a weight for every feature and author.
        each = [base_scores([view.fit(learned)], held) for view in counts]
        others = Profiles.fit(profiles.background, uses.sum(axis=0) - uses[fold])
        scores[own] = np.dstack([*each, base_scores([others], held)])
        cosines[own] = others.cosines(held)
        return []

    step = "Learning each author's manner, and testing it on unread works"
    models = parallel_map(fit_fold, range(folds.count + 1), step=step, progress=progress)[-1]
    oof = OutOfFold(
        names,
        scores,
        cosines,
        profiles,
        texts.sentences[stops] - texts.sentences[starts],
        sample.labels[starts],
        bands,
        author_words=float(np.exp(np.log(np.bincount(sample.labels, sample.words).clip(1)).mean())),
        works=len(np.unique(sample.groups[~folds.blocked[sample.labels]])),
        single_work_share=float(np.mean(folds.blocked & stories)),
        table_share=float(np.mean(~stories)),
    )
    if "typing linear" in names and not _typing_tells(oof, config):
        models = [model for model in models if model.encoder.view.name != "typing"]
    return models, oof.only([*score_names(model.encoder.view for model in models), SCORE_NAME])


def _uses_by_fold(background: Background, texts: MaskedTexts, authors: Ints, folds: Ints) -> Floats:
    """Folds by authors by `Background.count`'s columns, from each text's author and fold."""
    shape = int(folds.max()) + 1, int(authors.max()) + 1
    rows = np.ravel_multi_index((folds, authors), shape)
    counts = background.count(texts.vocabulary, texts.ids, texts.bounds, rows)
    return np.pad(counts, ((0, shape[0] * shape[1] - len(counts)), (0, 0))).reshape(*shape, -1)


def _passages(sample: SentenceSet, folds: Folds) -> tuple[Ints, Ints, Ints]:
    """The first sentence, the stop and the band of the tested passages: three equal arrays."""
    authors, parts = len(sample.authors), []
    for words, most in _PASSAGES.items():
        bounds = sample.passages(words, within=folds.of)
        total = min(most * (10 / authors) ** 0.3, _MOST_CELLS / authors)
        chosen = sample.spread(bounds, int(total / authors) + 1)
        parts.append((bounds[chosen], bounds[chosen + 1], np.full(len(chosen), words)))
    starts, stops, bands = map(np.concatenate, zip(*parts, strict=True))
    return starts, stops, bands


def _has_short_works(sample: SentenceSet, folds: Folds, config: Config) -> bool:
    """Whether most authors have several works, too short to be books with a publisher's habits."""
    words = np.bincount(sample.groups, sample.words)
    short = np.median(words[words > 0]) <= config.longest_typed_work
    return bool(short and folds.blocked.mean() < 0.5)


def _typing_tells(oof: OutOfFold, config: Config) -> bool:
    """Whether punctuation as it was typed ranks held-out authors better than once normalised."""
    if "punctuation linear" not in oof.names:
        return True
    own = oof.scores[np.arange(len(oof.labels)), oof.labels]
    ahead = oof.sample_weight * (oof.bands > 1) @ (oof.scores > own[:, None]).sum(axis=1)
    typed, normalised = (ahead[oof.names.index(f"{v} linear")] for v in ("typing", "punctuation"))
    return bool(typed < (1 - config.typing_gain) * normalised)
