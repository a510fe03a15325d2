"""The weights that were learned once, across many shelves, by `benchmarks/prior.py`."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from quillprint.core.arrays import Floats
from quillprint.core.attribution.stacked.logit import interpolation
from quillprint.core.calibration import Calibration

PRIOR_FILE = Path(__file__).with_suffix(".json")
LENGTH_KNOTS = (6, 30, 200, 1200)
"""A text's tokens."""
SIZE_KNOTS = (500, 8000, 200_000)
"""An author's words on the shelf."""


class Prior(NamedTuple):
    """Each part has weights by the name of a feature."""

    stacker: dict[str, list[list[float]]]
    """For each score: `SIZE_KNOTS` by `LENGTH_KNOTS`."""
    scale: dict[str, float]
    """For each of `stacker.shelf_features`: its part in the factor that calibrates the log odds."""
    open_set: Calibration
    """From `OpenSetDetector.features` to the log odds of being on the shelf."""
    open_set_without_background: Calibration
    """The same where the language has no background, or that says nothing of the shelf."""

    def stacker_weights(self, names: list[str], author_words: float) -> Floats:
        """`LENGTH_KNOTS` by the named scores, for authors who are known from that many words."""
        if missing := [name for name in names if name not in self.stacker]:
            raise LookupError(
                f"{PRIOR_FILE.name} has no weights for {', '.join(missing)}. After changing the "
                "views, run `python -m benchmarks.prior DATA`."
            )
        (size,) = interpolation([author_words], SIZE_KNOTS)
        return np.column_stack([size @ self.stacker[name] for name in names])


@cache
def load_prior() -> Prior:
    return Prior(**json.loads(PRIOR_FILE.read_text(encoding="utf-8")))
