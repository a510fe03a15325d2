"""Attribution accuracy on shelves of many shapes and languages, with the worst beside the mean.

    python -m benchmarks.accuracy DATA [PATTERN ...] [--development] [--peers FOLDER] [--out CSV]

A pattern such as `pan18`, `drawn/2x` or `spooky` keeps the tasks whose names contain it. The peers
are slow, so they run only with `--peers`, and their figures are kept in that folder for next time.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from joblib import Memory
from sklearn.metrics import balanced_accuracy_score, f1_score, log_loss

from benchmarks.background import background_without
from benchmarks.peers import PEERS
from benchmarks.tasks import OUTSIDER, Task, development_tasks, scored_tasks
from quillprint.core.attribution.attributor import Attributor, fit
from quillprint.core.attribution.config import DEFAULT_CONFIG, Config
from quillprint.core.attribution.models import DEFAULT
from quillprint.core.attribution.sample import whole_sample
from quillprint.core.attribution.scorecard import Scorecard
from quillprint.core.attribution.stacked import model as stacked
from quillprint.core.background import load_background
from quillprint.core.corpus.shelf_tokens import shelf_tokens


def measure(
    attributor: Attributor, texts: Sequence[str], authors: Sequence[str]
) -> dict[str, float]:
    """The measures of one set of questions. All but the last two are of the shelf's own authors."""
    results = attributor.attribute(list(texts))
    authors = np.array(authors)
    own = np.isin(authors, attributor.authors)
    leaders = np.array([result.leader for result in results])
    named = np.array([result.verdict is not None for result in results])
    outsider = np.array([result.reason == "outsider" for result in results])
    odds = np.array([list(result.probabilities.values()) for result in results])[own]
    truth = np.array([attributor.authors.index(author) for author in authors[own]])
    card = Scorecard(attributor.authors, truth, truth, truth, truth, odds, named[own])
    # PAN's macro-F1. Where there are outsiders, "none of these" is an answer.
    answers = leaders if own.all() else np.where(outsider, OUTSIDER, leaders)
    return {
        "balanced": card.accuracy,
        "accuracy": _share(card.right),
        "F1": f1_score(authors, answers, labels=np.unique(authors[own]), average="macro"),
        "log loss": log_loss(truth, odds, labels=range(len(attributor.authors))),
        "calibration": card.calibration_error,
        "named": _share(named[own]),
        "named right": _share(card.right[named[own]]),
        "own rejected": _share(outsider[own]),
        "others rejected": _share(outsider[~own]),
        "others named": _share(named[~own]),
    }


def run(data: Path, task: Task, config: Config = DEFAULT_CONFIG) -> pd.DataFrame:
    """The default model's measures, with a row for each length of question.

    A task that names its writers is cut from books that the shipped backgrounds have read.
    """
    background = load_background(task.shelf.language)
    if "writer" in task.questions:
        background = background_without(data, task)
    sample = whole_sample(shelf_tokens(task.shelf), config.most_words)
    with patch.object(stacked, "load_background", return_value=background):
        attributor = fit(sample, task.keep_names, DEFAULT, config=config)
    lengths = task.questions.groupby("length", sort=False)
    return pd.DataFrame({n: measure(attributor, q.text, q.author) for n, q in lengths}).T


def run_peers(name: str, development: bool, task: Task) -> pd.DataFrame:
    """Each peer's balanced accuracy by length. The first two arguments say which task it is."""
    known = [work.text for work in task.shelf.works], [work.author for work in task.shelf.works]
    asked = task.questions[task.questions.author.isin(task.shelf.authors)]
    answers = asked.assign(**{peer: fit(*known)(asked.text) for peer, fit in PEERS.items()})
    return pd.DataFrame(
        {peer: balanced_accuracy_score(own.author, own[peer]) for peer in PEERS} | {"length": n}
        for n, own in answers.groupby("length", sort=False)
    ).set_index("length")


def summary(table: pd.DataFrame) -> pd.DataFrame:
    """For each corpus and length, the mean over its shelves, and the worst of them."""
    shelves = table.groupby(level=["corpus", "length"], sort=False)
    worst = {"balanced": "min", "calibration": "max", "lead": "min"}
    worst = {column: how for column, how in worst.items() if column in table}
    return shelves.mean().join(shelves.agg(worst).add_prefix("worst "))


def _share(which: np.ndarray) -> float:
    return float(which.mean()) if len(which) else np.nan


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("patterns", nargs="*", default=[""])
    parser.add_argument("--development", action="store_true", help="the tasks to tune on")
    parser.add_argument("--peers", type=Path, help="compare with the peers, and keep their figures")
    parser.add_argument("--out", type=Path, help="a CSV file for every shelf's figures")
    options = parser.parse_args()
    suite = (development_tasks if options.development else scored_tasks)(options.data)
    stored_peers = Memory(options.peers, verbose=0).cache(run_peers, ignore=["task"])
    tables = {}
    for name in (name for name in suite if any(pattern in name for pattern in options.patterns)):
        table = run(options.data, task := suite[name]())
        if options.peers:
            peers = stored_peers(name, options.development, task)
            table = table.join(peers).assign(lead=table.balanced - peers.max(axis=1))
        tables[*name.split("/")] = table
        print(name, *table.balanced.map("{:.3f}".format), flush=True)
        whole = pd.concat(tables, names=["corpus", "shelf", "length"])
        if options.out:  # after every task, so that an interrupted run leaves its figures
            whole.to_csv(options.out, float_format="%.4f")
    if not tables:
        parser.error("no task's name contains any of those patterns")
    print(summary(whole).to_string(float_format="{:.3f}".format, na_rep=""))


if __name__ == "__main__":
    main()
