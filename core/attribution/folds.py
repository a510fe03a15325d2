"""Dealing a sample into folds, so that each can be tested by a model that learned the others."""

from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Bools, Ints
from quillprint.core.attribution.sample import Sample
from quillprint.core.corpus.shelf import COLLECTED

_DOMINANT = 0.9  # of an author's words: beside such a work, the rest are too little to learn from


@dataclass(frozen=True, eq=False)
class Folds:
    of: Ints
    """Each sentence's fold."""
    count: int
    works: float
    """How many the middling author has to hold out. Blocks count as endlessly many."""
    cut_authors: tuple[str, ...]
    """Those tested on blocks of a work that was partly learned, which flatters a model."""
    one_plot: float
    """The share of authors known from one story, whose style no test can tell from its plot."""


def deal_folds(sample: Sample, most: int) -> Folds:
    """Deal each author's works into folds of like size, keeping a novel's volumes together.

    An author with one work, or next to nothing besides it, is cut into contiguous blocks.
    """
    groups = sample.shelf.work_groups[sample.works]
    members = [np.flatnonzero(sample.labels == label) for label in range(len(sample.authors))]
    sizes = [np.bincount(groups[own], sample.words[own]) for own in members]
    cut = np.array([size.max() >= _DOMINANT * size.sum() for size in sizes])
    works = float(np.median(np.where(cut, np.inf, [np.count_nonzero(size) for size in sizes])))
    # With more folds than works, an author would be poorer than the rest just when tested.
    count = int(np.clip(works, 2, most))
    folds = np.zeros(len(sample), np.int32)
    for label, own in enumerate(members):
        blocks = np.arange(len(own)) * count // len(own)
        folds[own] = blocks if cut[label] else _balanced(sizes[label], count, label)[groups[own]]
    titles = np.array([sample.shelf.works[sample.works[own[0]]].title for own in members])
    cut_authors = tuple(sample.authors[label] for label in np.flatnonzero(cut))
    return Folds(folds, count, works, cut_authors, float(np.mean(cut & (titles != COLLECTED))))


def smallest_folds(sample: Sample) -> Bools:
    """The least that can be held out: each author's smallest fold, of works or of a block."""
    folds = deal_folds(sample, most=10)
    sizes = np.zeros((len(sample.authors), folds.count))
    np.add.at(sizes, (sample.labels, folds.of), sample.words)
    return folds.of == np.where(sizes > 0, sizes, np.inf).argmin(axis=1)[sample.labels]


def _balanced(sizes: Ints, count: int, first: int) -> Ints:
    """A fold for each size: the largest first, each to the fold that is lightest so far."""
    loads = np.roll(np.arange(count) / count, first)
    folds = np.zeros(len(sizes), np.int32)
    for group in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]:
        folds[group] = loads.argmin()
        loads[folds[group]] += sizes[group]
    return folds
