"""Background models: how a language is usually written, by which an author can be told from anyone.

A shelf of one or two authors cannot show which of their habits are rare. `benchmarks/background.py`
measures that on many writers, and writes the JSON file of each language in this folder.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from quillprint.core.arrays import Floats, Ints

FOLDER = Path(__file__).parent


@dataclass(frozen=True, eq=False)
class Background:
    """The rates of a language's commonest tokens. It is empty where the language has no file."""

    columns: dict[str, int]
    """Each token's place in the arrays."""
    mean: Floats
    """Relative frequencies, with every author alike."""
    deviation: Floats
    """The standard deviation among one author's passages."""
    nuisance: Floats
    """Orthonormal rows: the main directions in which those passages differ, such as by dialogue,
    and in which other genres lie."""

    def count(
        self, vocabulary: list[str], ids: Ints, bounds: Ints, rows: Ints | None = None
    ) -> Floats:
        """Texts by tokens, with a last column for all others. `ids` are places in `vocabulary`.

        With `rows`, each text is added to its one of those.
        """
        rows = np.arange(len(bounds) - 1) if rows is None else rows
        others, used = len(self.columns), np.flatnonzero(np.bincount(ids))
        columns = np.empty(len(vocabulary), np.int32)
        columns[used] = [self.columns.get(vocabulary[i], others) for i in used.tolist()]
        cells = (rows * np.int64(others + 1)).repeat(np.diff(bounds))
        cells += columns[ids]
        counts = np.bincount(cells, minlength=(rows.max() + 1) * (others + 1))
        return counts.reshape(-1, others + 1).astype(np.float32)

    def z_scores(self, counts: Floats) -> Floats:
        """From `count`'s rows. The inverse hyperbolic sine keeps topical words from deciding."""
        rates = counts[:, :-1] / counts.sum(axis=1, keepdims=True).clip(1)
        return np.arcsinh((rates - self.mean) / self.deviation)

    def transform(self, counts: Floats) -> Floats:
        """Unit vectors, whose products are cosines as in Cosine Delta. The nuisance directions are
        taken out first, which is nuisance attribute projection."""
        vectors = self.z_scores(counts)
        vectors -= vectors @ self.nuisance.T @ self.nuisance
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)


@cache
def load_background(language: str | None) -> Background:
    """The background of a language, by its ISO 639 code.

    >>> english = load_background("en")
    >>> round(float(english.mean[english.columns["the"]]), 2), load_background("la").columns
    (0.05, {})
    """
    paths = [path for path in FOLDER.glob("*.json") if path.stem == language]
    rows = json.loads(paths[0].read_text(encoding="utf-8")) if paths else {}
    table = np.array(list(rows.values()) or np.empty((0, 2)), np.float32).T
    columns = {token: place for place, token in enumerate(rows)}
    return Background(columns, table[0] / 1e6, table[1] / 1e6, table[2:] / 1e3)
