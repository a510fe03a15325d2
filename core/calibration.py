"""Log odds from several linear functions, of which the most doubtful decides."""

from collections.abc import Mapping, Sequence

import numpy as np

from quillprint.core.arrays import Floats

Calibration = Sequence[Mapping[str, float]]
"""For each linear function, the weight of each of its features."""


def soft_minimum(features: Mapping[str, Floats | float], calibration: Calibration) -> Floats:
    """The soft minimum of the functions' log odds.

    Bayes' rule gives this when the alternative is a mixture, and each function weighs the claim
    against one part of it. `benchmarks/calibration.py` fits the weights.

    >>> odds = soft_minimum({"x": np.log([4.0])}, [{"x": 1}, {"x": 1}])
    >>> np.exp(odds).round(6).tolist()
    [2.0]
    """
    odds = [sum(w * features[name] for name, w in weights.items()) for weights in calibration]
    return -np.logaddexp.reduce(np.negative(np.broadcast_arrays(*odds)))
