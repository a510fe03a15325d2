"""Authors' profiles against the background of their language.

They give the stacker a linear discriminant, and the open-set detector cosines.
"""

from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Floats, occurrences, owners, sums
from quillprint.core.attribution.config import FEWEST_TOKENS_OUTSIDER, WINDOW
from quillprint.core.attribution.masked import MaskedTexts
from quillprint.core.background import PASSAGE_TOKENS, Background, load_background

SCORE_NAME = "background"
_MOST_DEVIATIONS = 3.5  # a feature's z-score in a passage is winsorised here
_MOST_SHARED = 0.5  # in development the background helped up to 0.31, and misled at 0.81
_GENRE_GAPS = (11.5, 15.5)
"""Distances along the nuisance directions. Two English novelists' is usually under the first, and
a novelist's from an essayist or a playwright over the second."""


@dataclass(frozen=True, eq=False)
class Profiles:
    """How each author departs from the language's usual rates."""

    background: Background
    vectors: Floats
    """A row for each author."""
    coefficients: Floats
    """`Background.locate`'s columns by authors: what a use of each feature adds."""
    isolation: Floats
    """For each author: from 0 if a rival or the background is of their genre, to 1 if none is."""

    @classmethod
    def fit(cls, background: Background, totals: Floats) -> Profiles:
        """From a row of `Background.count` for each author."""
        genres = background.z_scores(totals) @ background.nuisance.T
        gaps = np.linalg.norm(genres[:, None] - np.vstack([genres, 0 * genres[0]]), axis=2)
        isolation = np.interp(np.sort(gaps)[:, 1], _GENRE_GAPS, (0, 1))
        vectors, mean = background.transform(totals), background.mean
        # Common features, and those that come at an even rate, depend least on the subject.
        dispersion = (background.deviation**2 * PASSAGE_TOKENS / mean.clip(1e-7)).clip(1)
        weights = background.reliability * mean**0.2 / dispersion
        coefficients = background.project(vectors * weights) / background.deviation / 10
        return cls(background, vectors, np.pad(coefficients.T, ((0, 1), (0, 0))), isolation)

    def if_distinct(self) -> Profiles:
        """These, or empty ones if the authors mostly depart from the background in the same way, as
        writers of another century do."""
        cosines = (self.vectors @ self.vectors.T)[np.triu_indices(len(self.vectors), 1)]
        if cosines.mean() < _MOST_SHARED:
            return self
        return Profiles.fit(load_background(None), np.zeros((len(self.vectors), 1), np.float32))

    def scores(self, texts: MaskedTexts, by_token: bool = False) -> Floats:
        """Texts, or tokens, by authors by one score, which is zero for the background's own rates.

        It is the product of an author's coefficients and the text's counts less their expectation.
        """
        background, within = self.background, owners(texts.bounds)
        mean, deviation = (np.hstack([v, 1]) for v in (background.mean, background.deviation))
        lengths, scores = texts.lengths[within], -background.mean @ self.coefficients[:-1]
        for columns in background.locate(texts.vocabulary, texts.ids, texts.bounds):
            most = _MOST_DEVIATIONS * deviation[columns] * lengths.clip(PASSAGE_TOKENS)
            shares = (mean[columns] * lengths + most) / occurrences(within, columns)
            shares = shares.clip(max=1).astype(np.float32)[:, None]
            scores = scores + self.coefficients.take(columns, axis=0) * shares
        return (scores if by_token else sums(scores, texts.bounds))[:, :, None]

    def cosines(self, texts: MaskedTexts) -> Floats:
        """Texts by authors: the mean over a text's windows, or 0 if it is too short to judge."""
        cosines = np.zeros((len(texts.lengths), len(self.vectors)), np.float32)
        if self.background.columns and (long := texts.lengths >= FEWEST_TOKENS_OUTSIDER).any():
            edges = texts.sentence_bounds
            texts = texts.select(edges[:-1][long], edges[1:][long])
            windows = texts.chunks(WINDOW)
            counts = self.background.count(windows.vocabulary, windows.ids, windows.bounds)
            each = self.background.transform(counts) @ self.vectors.T
            bounds = windows.bounds.searchsorted(texts.bounds)
            cosines[long] = sums(each, bounds) / np.diff(bounds)[:, None]
        return cosines
