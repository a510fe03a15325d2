"""Known authors against the background of their language, which needs no rival on the shelf."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Floats
from quillprint.core.background import Background
from quillprint.core.verification.ngrams import HashedNgrams


@dataclass(frozen=True, eq=False)
class KnownProfiles:
    background: Background
    vectors: Floats
    """A row of `Background.transform` for each author."""
    own_cosines: Floats
    """For each author: the mean cosine of a text and their others, or 0 if they have just one."""

    @classmethod
    def fit(cls, background: Background, known: Sequence[Sequence[HashedNgrams]]) -> KnownProfiles:
        totals, own = [], []
        for texts in known:
            counts = np.array([text.common for text in texts])
            totals.append(counts.sum(axis=0))
            products = background.transform(counts) * background.transform(totals[-1] - counts)
            own.append(products.sum() / len(texts) * (len(texts) > 1))
        return cls(background, background.transform(np.array(totals)), np.array(own))

    def terms(self, texts: Sequence[HashedNgrams]) -> dict[str, Floats | float]:
        """What the calibration weighs. Each can be broadcast to texts by authors."""
        vectors = self.background.transform(np.array([text.common for text in texts]))
        return {
            "no background": float(not self.background.columns),
            "background cosine": 10 * vectors @ self.vectors.T,
            "own background cosine": 10 * self.own_cosines,
        }
