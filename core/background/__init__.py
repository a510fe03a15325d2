"""Background models: how a language is usually written, by which an author can be told from anyone.

A small shelf cannot show which of its authors' habits are rare, nor which last from one work to the
next. `benchmarks/background.py` measures that on many writers, and writes the JSON file of each
language in this folder.
"""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from quillprint.core.arrays import Floats, Ints, shifted

FOLDER = Path(__file__).parent
PAIRED = 300
"""In a bigram, any token but this many commonest is `OTHER`."""
OTHER = "<other>"
PASSAGE_TOKENS = 1200
"""The length of the passages on which deviations are measured."""


@dataclass(frozen=True, eq=False)
class Background:
    """The rates of a language's commonest tokens and bigrams. Empty where it has no file."""

    columns: dict[str, int]
    """Each feature's place in the arrays: tokens, the commonest first, and then bigrams, which have
    a space between their tokens."""
    mean: Floats
    """Relative frequencies, with every author alike."""
    deviation: Floats
    """The standard deviation among one author's passages."""
    reliability: Floats
    """A weight that is nearer 1 the more authors differ in the feature, beside that deviation."""
    nuisance: Floats
    """Orthonormal rows: the main directions in which those passages differ, such as by dialogue,
    and in which other genres lie."""

    @cached_property
    def _bigrams(self) -> Ints:
        """The column of each bigram, by those of its first and second tokens."""
        table = np.full((PAIRED + 1, PAIRED + 1), len(self.columns), np.int32)
        for feature, column in self.columns.items():
            if " " in feature:
                table[*(self.columns.get(token, PAIRED) for token in feature.split(" "))] = column
        return table

    def locate(self, vocabulary: list[str], ids: Ints, bounds: Ints) -> tuple[Ints, Ints]:
        """The column of each token, and of the bigram that it ends. One past the last column stands
        for all others. `ids` are places in `vocabulary`, and each text begins after a full stop."""
        used, columns = np.flatnonzero(np.bincount(ids)), np.empty(len(vocabulary), np.int32)
        columns[used] = [self.columns.get(vocabulary[i], len(self.columns)) for i in used.tolist()]
        tokens = columns[ids]
        seconds = tokens.clip(max=PAIRED)
        firsts = shifted(seconds, fill=PAIRED)
        firsts[bounds[bounds < len(ids)]] = self.columns.get(".", PAIRED)
        return tokens, self._bigrams[firsts, seconds]

    def count(
        self, vocabulary: list[str], ids: Ints, bounds: Ints, rows: Ints | None = None
    ) -> Floats:
        """Texts by `locate`'s columns. With `rows`, each text is added to its one of those."""
        rows = np.arange(len(bounds) - 1) if rows is None else rows
        width = len(self.columns) + 1
        starts = (rows * np.int64(width)).repeat(np.diff(bounds))
        tokens, bigrams = (
            np.bincount(starts + columns, minlength=(rows.max(initial=-1) + 1) * width)
            for columns in self.locate(vocabulary, ids, bounds)
        )
        return (tokens + bigrams).reshape(-1, width).astype(np.float32)

    def z_scores(self, counts: Floats) -> Floats:
        """From `count`'s rows. The inverse hyperbolic sine keeps topical words from deciding."""
        return np.arcsinh((relative_frequencies(counts) - self.mean) / self.deviation)

    def project(self, vectors: Floats) -> Floats:
        """Rows less their parts along the nuisance directions: nuisance attribute projection."""
        return vectors - vectors @ self.nuisance.T @ self.nuisance

    def transform(self, counts: Floats) -> Floats:
        """Unit vectors, whose products are cosines as in Cosine Delta."""
        vectors = self.project(self.z_scores(counts)) * self.reliability
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)


def relative_frequencies(counts: Floats) -> Floats:
    """Each feature's uses for a token, from `Background.count`, in which a token counts twice."""
    return 2 * counts[:, :-1] / counts.sum(axis=1, keepdims=True).clip(1)


@cache
def load_background(language: str | None) -> Background:
    """The background of a language, by its ISO 639 code.

    >>> english = load_background("en")
    >>> round(float(english.mean[english.columns["the"]]), 2), load_background("la").columns
    (0.05, {})
    """
    paths = [path for path in FOLDER.glob("*.json") if path.stem == language]
    rows = json.loads(paths[0].read_text(encoding="utf-8")) if paths else {}
    table = np.array(list(rows.values()) or np.empty((0, 3)), np.float32).T
    columns = {feature: place for place, feature in enumerate(rows)}
    return Background(columns, table[0] / 1e6, table[1] / 1e6, table[2] / 1e3, table[3:] / 1e3)
