"""Learns the default model's prior from the development tasks, and writes `stacked/prior.json`.

    python -m benchmarks.prior DATA [--scores FOLDER]

Run it after any change to the views or base models. It reports on each corpus with a prior that was
learned without it, which is the figure to choose by. `--scores` keeps each shelf's base scores
between runs, for trying changes to the stacker or the detector alone.
"""

import argparse
import json
import re
from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from joblib import Memory

from benchmarks.background import background_without
from benchmarks.calibration import fit_soft_minimum
from benchmarks.tasks import OUTSIDER, development_tasks
from quillprint.core.arrays import Floats, Ints, softmax
from quillprint.core.attribution.config import DEFAULT_CONFIG, FEWEST_TOKENS_OUTSIDER, Config
from quillprint.core.attribution.editions import fit_edition
from quillprint.core.attribution.preprocessing import Preprocessor
from quillprint.core.attribution.sample import whole_sample
from quillprint.core.attribution.stacked.logit import Choices, fit_logit, interpolation, roughness
from quillprint.core.attribution.stacked.open_set import OpenSetDetector
from quillprint.core.attribution.stacked.out_of_fold import (
    OutOfFold,
    base_scores,
    cross_val_predict,
)
from quillprint.core.attribution.stacked.prior import LENGTH_KNOTS, PRIOR_FILE, SIZE_KNOTS, Prior
from quillprint.core.attribution.stacked.stacker import Stacker, fit_stacker, shelf_features
from quillprint.core.calibration import Calibration
from quillprint.core.corpus.shelf_tokens import shelf_tokens
from quillprint.core.progress import silent

_WORTH = {
    "pan14": 0.3,
    "pan19": 2,
    "among-novelists": 3,
    "classics": 8,
    "german": 4,
    "spanish": 4,
    "spooky": 8,
    "scifi": 8,
}
"""What a shelf counts for beside a drawn one. One real writer may be several of PAN 2014's."""
_SOURCES = {
    "drawn-english": "classics",
    "drawn-german": "german",
    "drawn-spanish": "spanish",
    "pan19-pairs": "pan19",
    "among-novelists": "pan19",
    "lone-novelist": "classics",
}
"""Corpora that were cut from another's books, and are left out with it."""
_MIXED_GENRES = ("among-novelists", "lone-novelist")
"""Without a background these look like any shelf of unlike authors, and are far rarer than they
are in the suite. At full weight they would make every long lead suspect."""
_RIDGE, _SMOOTHING = 0.2, 1
_COSINES = ["cosine", "usual cosine", "rival cosine"]
_SHELF = ["constant", "log words", "log authors", "single works"]
_ISOLATION = ["isolated", *(f"{n} by isolated" for n in (*_COSINES[:2], "worst shortfall"))]
_FURTHER_FUNCTIONS = (
    ["constant", "log length", *_ISOLATION],
    [*_SHELF, "log length", "worst shortfall", "log ratio by constant", *_COSINES],
)
"""Besides the open-set detector's first, these get no credit for a long lead over the rivals, which
a whole genre may have."""
_MOST_CELLS = 25_000  # questions times authors, from one shelf


class Scored(NamedTuple):
    """A task's out-of-fold passages, and its questions with their base scores."""

    corpus: str
    oof: OutOfFold
    scores: Floats
    cosines: Floats
    lengths: Ints
    labels: Ints
    """An outsider's is -1."""
    bands: np.ndarray

    def weights(self, kinds: Ints) -> Floats:
        """Weights under which the questions of each kind count alike in each band."""
        questions = pd.DataFrame({"band": self.bands, "kind": kinds})
        alike = questions.groupby(["band", "kind"]).kind.transform("size")
        shares = 1 / alike / questions.groupby("band").kind.transform("nunique")
        return _WORTH.get(self.corpus, 1) * shares.to_numpy()

    def take(self, rows: np.ndarray) -> Scored:
        return Scored(self.corpus, self.oof, *(column[rows] for column in self[2:]))

    def insiders(self) -> Scored:
        rows = np.flatnonzero(self.labels >= 0)
        return self.take(rows[:: 1 + len(rows) * self.scores.shape[1] // _MOST_CELLS])

    def open_set(self) -> Scored:
        """The questions of the lengths at which outsiders are asked about."""
        asked = np.isin(self.bands, self.bands[self.labels < 0])
        return self.take(asked & (self.lengths >= FEWEST_TOKENS_OUTSIDER))


def score_task(data: Path, name: str) -> tuple[OutOfFold, *tuple[np.ndarray, ...]]:
    shelf, asked, keep_names = task = development_tasks(data)[name]()
    if name.startswith("pan19"):  # some authors have hundreds of questions
        turns = asked.groupby("author").cumcount()
        asked = asked[turns < np.where(asked.author == OUTSIDER, 30, 10)]
    sample = whole_sample(shelf_tokens(shelf))
    asked = asked[asked.author.isin([*sample.authors, OUTSIDER])]
    config = DEFAULT_CONFIG.for_size(sample.whole_size)
    edition, sample = fit_edition(sample, config)
    background = background_without(data, task)
    models, oof = cross_val_predict(sample, keep_names, config, background, silent)
    texts = Preprocessor.fit(sample, keep_names, edition).transform(list(asked.text)).texts
    labels = pd.Index(sample.authors).get_indexer(asked.author)
    scores, cosines = base_scores([*models, oof.profiles], texts), oof.profiles.cosines(texts)
    return oof, scores, cosines, texts.lengths, labels, asked.length.to_numpy(str)


def fit_prior(tasks: Sequence[Scored], config: Config = DEFAULT_CONFIG) -> Prior:
    """Each part is fitted to the questions, given the parts before it."""
    prior = Prior(_stacker([task.insiders() for task in tasks]), {}, [], [])
    stackers = [fit_stacker(task.oof, config, prior) for task in tasks]
    prior = prior._replace(scale=_scale([task.insiders() for task in tasks], stackers))
    stackers = [s.calibrated(task.oof, prior) for task, s in zip(tasks, stackers, strict=True)]
    return Prior(*prior[:2], *_open_set([task.open_set() for task in tasks], stackers))


def _stacker(tasks: Sequence[Scored]) -> dict[str, list[list[float]]]:
    names = pd.Index(sorted({name for task in tasks for name in task.oof.names}))
    sizes, lengths, observed = len(SIZE_KNOTS), len(LENGTH_KNOTS), []
    for task in tasks:
        features = np.zeros((*task.scores.shape[:2], len(names)), np.float32)
        normalised = Stacker.unfitted(task.oof).normalise(task.scores, task.lengths)
        features[:, :, names.get_indexer(task.oof.names)] = normalised
        size = interpolation([task.oof.author_words], SIZE_KNOTS)
        basis = np.kron(size, interpolation(task.lengths, LENGTH_KNOTS))
        observed.append(Choices(features, basis, task.labels, task.weights(task.labels)))
    spread = np.mean([(choices.features**2).mean(axis=(0, 1)) for choices in observed], axis=0)
    rough = np.kron(roughness(sizes), np.eye(lengths)) + np.kron(np.eye(sizes), roughness(lengths))
    precision = np.kron(_RIDGE * np.eye(len(rough)) + _SMOOTHING * rough, np.diag(spread))
    weights = fit_logit(observed, np.zeros((len(rough), len(names))), precision)
    return dict(zip(names, weights.T.reshape(-1, sizes, lengths).round(3).tolist(), strict=True))


def _scale(tasks: Sequence[Scored], stackers: Sequence[Stacker]) -> dict[str, float]:
    names, observed = list(shelf_features(tasks[0].oof)), []
    for task, stacker in zip(tasks, stackers, strict=True):
        logits = stacker.logits(task.scores, task.lengths)
        features = np.multiply.outer(logits, [*shelf_features(task.oof).values()])
        basis = np.ones((len(logits), 1))
        observed.append(Choices(features, basis, task.labels, task.weights(task.labels)))
    (weights,) = fit_logit(observed, np.eye(1, len(names)), np.eye(len(names)))
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def _open_set(tasks: Sequence[Scored], stackers: Sequence[Stacker]) -> list[Calibration]:
    """The detector's weights with a background, and without."""
    tables, inside, worth = [], [], []
    for task, stacker in zip(tasks, stackers, strict=True):
        detector = OpenSetDetector.fit(task.oof, stacker, Prior({}, {}, [], []))
        logits = stacker.logits(task.scores, task.lengths)
        features = detector.features(task.scores, task.cosines, task.lengths, logits)
        tables.append(pd.DataFrame(features, dtype=float))
        inside.append((task.labels >= 0).astype(int))
        worth.append(task.weights(inside[-1]))
    table, truth, weights = pd.concat(tables).fillna(0), np.hstack(inside), np.hstack(worth)
    rows = table["usual cosine"].to_numpy() != 0
    mixed = np.repeat([task.corpus in _MIXED_GENRES for task in tasks], [*map(len, tables)])
    first = table.columns.drop(_ISOLATION)
    each = [table[rows][features] for features in (first, *_FURTHER_FUNCTIONS)]
    return [
        fit_soft_minimum(each, truth[rows], weights[rows], _RIDGE),
        fit_soft_minimum(
            [table[first.drop(_COSINES)]], truth, weights * np.where(mixed, 0.05, 1), _RIDGE
        ),
    ]


def assess(task: Scored, prior: Prior, config: Config = DEFAULT_CONFIG) -> dict[str, float]:
    """Means over the task's lengths, with every author alike."""
    stacker = fit_stacker(task.oof, config, prior).calibrated(task.oof, prior)
    own, asked = task.insiders(), task.open_set()
    odds, weights = softmax(stacker.logits(own.scores, own.lengths)), own.weights(own.labels)
    measures = {
        "accuracy": odds.argmax(axis=1) == own.labels,
        "confidence": odds.max(axis=1),
        "log loss": -np.log(odds[np.arange(len(odds)), own.labels]),
    }
    found = {name: np.average(values, weights=weights) for name, values in measures.items()}
    if len(asked.labels):
        detector = OpenSetDetector.fit(task.oof, stacker, prior)
        logits, inside = stacker.logits(asked.scores, asked.lengths), asked.labels >= 0
        on_shelf = detector.log_odds(asked.scores, asked.cosines, asked.lengths, logits)
        losses = np.logaddexp(0, np.where(inside, -on_shelf, on_shelf))
        found["open-set log loss"] = np.average(losses, weights=asked.weights(inside))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--scores", type=Path)
    options = parser.parse_args()
    scored = Memory(options.scores, verbose=0).cache(score_task)
    names = development_tasks(options.data)
    tasks = [Scored(name.split("/")[0], *scored(options.data, name)) for name in names]
    sources = np.array([_SOURCES.get(task.corpus, task.corpus) for task in tasks])
    rows = []
    for left_out in sources == np.unique(sources)[:, None]:
        prior = fit_prior([*compress(tasks, ~left_out)])
        rows += [{"corpus": t.corpus} | assess(t, prior) for t in compress(tasks, left_out)]
    print(pd.DataFrame(rows).groupby("corpus").mean().to_string(float_format="{:.3f}".format))
    write_prior(fit_prior(tasks))


def write_prior(prior: Prior) -> None:
    """As JSON, with a line for each feature."""
    text = json.dumps(prior._asdict(), indent=1)
    numbers = re.compile(r"\[[^{}\"]*\]")
    text = numbers.sub(lambda found: json.dumps(json.loads(found[0])), text)
    PRIOR_FILE.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
