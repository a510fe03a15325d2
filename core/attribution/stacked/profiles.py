"""Authors' profiles against the background of their language, for the open-set detector."""

from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Floats, sums
from quillprint.core.attribution.config import FEWEST_TOKENS_OUTSIDER, WINDOW
from quillprint.core.attribution.masked import MaskedTexts
from quillprint.core.background import Background

_MOST_SHARED = 0.5  # in development the background helped up to 0.31, and misled at 0.81
_GENRE_GAPS = (7, 10)
"""Distances along the nuisance directions. Two English novelists' is usually under the first, and
a novelist's from an essayist or a playwright over the second."""


@dataclass(frozen=True, eq=False)
class Profiles:
    """How each author departs from the language's usual rates."""

    background: Background
    vectors: Floats
    """A row for each author."""
    isolation: Floats
    """For each author: from 0 if a rival or the background is of their genre, to 1 if none is."""

    @classmethod
    def fit(cls, background: Background, totals: Floats) -> Profiles:
        """From a row of `Background.count` for each author."""
        genres = background.z_scores(totals) @ background.nuisance.T
        gaps = np.linalg.norm(genres[:, None] - np.vstack([genres, 0 * genres[0]]), axis=2)
        isolation = np.interp(np.sort(gaps)[:, 1], _GENRE_GAPS, (0, 1))
        return cls(background, background.transform(totals), isolation)

    @property
    def are_distinct(self) -> bool:
        """Whether the background tells these authors apart. It does not if it is empty, or if they
        mostly depart from it in the same way, as writers of another century do."""
        cosines = (self.vectors @ self.vectors.T)[np.triu_indices(len(self.vectors), 1)]
        return bool(self.background.columns) and bool(cosines.mean() < _MOST_SHARED)

    def cosines(self, texts: MaskedTexts) -> Floats:
        """Texts by authors: the mean over a text's windows, or 0 if it is too short to judge."""
        cosines = np.zeros((len(texts.lengths), len(self.vectors)), np.float32)
        if (long := texts.lengths >= FEWEST_TOKENS_OUTSIDER).any():
            edges = texts.sentence_bounds
            texts = texts.select(edges[:-1][long], edges[1:][long])
            windows = texts.chunks(WINDOW)
            counts = self.background.count(windows.vocabulary, windows.ids, windows.bounds)
            each = self.background.transform(counts) @ self.vectors.T
            bounds = windows.bounds.searchsorted(texts.bounds)
            cosines[long] = sums(each, bounds) / np.diff(bounds)[:, None]
        return cosines
