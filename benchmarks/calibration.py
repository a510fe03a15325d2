"""Fits the weights of `core/calibration.py`, for the open-set detector and for the verifier."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from quillprint.core.calibration import Calibration

_STARTS = 4  # the loss has local minima


def fit_soft_minimum(
    tables: Sequence[pd.DataFrame],
    truth: np.ndarray,
    sample_weight: np.ndarray,
    ridge: float,
    fixed: np.ndarray | float = np.inf,
) -> Calibration:
    """The weights with the least log loss, for a linear function of each table's columns. `fixed`
    log odds take part in the soft minimum too."""
    scales = [table.std().to_numpy() + 0.1 for table in tables]  # the search is quicker for them
    penalty = ridge / np.hstack(scales) ** 2
    inputs = [table.to_numpy(float) / scale for table, scale in zip(tables, scales, strict=True)]
    *cuts, size = np.cumsum([len(scale) for scale in scales])
    signs = np.where(truth, 1, -1)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        each = np.array([X @ w for X, w in zip(inputs, np.split(flat, cuts), strict=True)])
        odds = -np.logaddexp(np.logaddexp.reduce(-each), -fixed)
        slopes = -signs * sample_weight * expit(-signs * odds) * np.exp(odds - each)
        gradient = np.hstack([slope @ X for slope, X in zip(slopes, inputs, strict=True)])
        value = sample_weight @ np.logaddexp(0, -signs * odds)
        return value + penalty @ flat**2 / 2, gradient + penalty * flat

    starts = np.random.default_rng(0).normal(0, 0.3, (_STARTS, size))
    best = min(
        (minimize(loss, x, jac=True, method="L-BFGS-B") for x in starts), key=lambda r: r.fun
    )
    return [
        dict(zip(table, (weights / scale).round(3).tolist(), strict=True))
        for table, weights, scale in zip(tables, np.split(best.x, cuts), scales, strict=True)
    ]
