"""Attribution accuracy beside the peers, on labelled tasks and on shelves of other shapes.

    python -m benchmarks.accuracy DATA [classics] [sentences] [shapes]

`DATA` holds the books and tasks that docs/benchmarks.md describes.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, balanced_accuracy_score, log_loss
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB

from benchmarks import peers
from benchmarks.stand_ins import excerpts, stand_ins
from quillprint.core.attribution.attributor import Attributor, learn
from quillprint.core.attribution.scorecard import Scorecard
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.corpus.sources import open_shelf


def measure(
    attributor: Attributor, texts: Sequence[str], authors: Sequence[str]
) -> dict[str, float]:
    results = attributor.attribute(list(texts))
    odds = np.array([list(result.probabilities.values()) for result in results])
    truth = np.array([attributor.authors.index(author) for author in authors])
    named = np.array([result.verdict is not None for result in results])
    card = Scorecard(attributor.authors, truth, truth, truth, truth, odds, named)
    return {
        "balanced": card.accuracy,
        "accuracy": float(card.right.mean()),
        "log loss": log_loss(truth, odds),
        "calibration": card.calibration_error,
        "named": float(named.mean()),
        "named right": float(card.right[named].mean()) if named.any() else np.nan,
        "outsider": float(np.mean([result.reason == "outsider" for result in results])),
    }


def compare(shelf: Shelf, tasks: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Quillprint and both peers on tables of `text` and `author`. The peers may use names."""
    books, authors = [w.text for w in shelf.works], [w.author for w in shelf.works]
    rivals = {"SVM": peers.svm(books, authors), "Delta": peers.cosine_delta(books, authors)}
    rows = {
        name: measure(learn(shelf), task.text, task.author)
        | {n: balanced_accuracy_score(task.author, rival(task.text)) for n, rival in rivals.items()}
        for name, task in tasks.items()
    }
    return pd.DataFrame(rows).T.drop(columns="accuracy")


def classics(data: Path) -> None:
    shelf = open_shelf(data / "classics-train")
    names = [f"classics-{length}" for length in ("sentence", 50, 200, 1000)]
    _show(compare(shelf, {name: pd.read_csv(data / "tasks" / f"{name}.csv") for name in names}))
    strangers = learn(shelf).attribute(list(pd.read_csv(data / "tasks/strangers-1000.csv").text))
    caught = np.mean([result.reason == "outsider" for result in strangers])
    print(f"strangers-1000 called outsider: {caught:.3f}")


def sentences(data: Path) -> None:
    rows = {}
    for name in ("spooky", "scifi"):
        path = data / "tasks" / f"{name}-train.csv"
        train, test = pd.read_csv(path), pd.read_csv(data / "tasks" / f"{name}-test.csv")
        svm = peers.svm(list(train.text), list(train.author), size=10_000)
        rows[name] = measure(learn(open_shelf(path), keep_names=True), test.text, test.author)
        rows[name]["SVM accuracy"] = accuracy_score(test.author, svm(test.text))
        rows[name] |= _published_recipes(train, test) if name == "spooky" else {}
    _show(pd.DataFrame(rows).T)


def shapes(data: Path) -> None:
    for shelf, unread in stand_ins(data):
        print(shelf.name)
        most = 1200 // len(unread)
        pieces = {
            size: [e for w in unread for e in excerpts([w], size, most)] for size in (50, 500)
        }
        _show(compare(shelf, {f"{size} words": _as_task(some) for size, some in pieces.items()}))


def _published_recipes(train: pd.DataFrame, test: pd.DataFrame) -> dict[str, float]:
    """A check on the task itself: these are published as 0.467 and 0.557."""
    counter = CountVectorizer(token_pattern=r"\w+", ngram_range=(1, 3), stop_words="english")
    counter.fit([*train.text, *test.text])
    learned, asked = counter.transform(train.text), counter.transform(test.text)
    logistic = OneVsRestClassifier(LogisticRegression(solver="liblinear"))
    return {
        name: log_loss(test.author, model.fit(learned, train.author).predict_proba(asked))
        for name, model in {"Bayes loss": MultinomialNB(), "logistic loss": logistic}.items()
    }


def _as_task(works: list[Work]) -> pd.DataFrame:
    return pd.DataFrame({"text": work.text, "author": work.author} for work in works)


def _show(table: pd.DataFrame) -> None:
    print(table.to_string(float_format="{:.4f}".format, na_rep=""), end="\n\n", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (classics, sentences, shapes)}
    for wanted in sys.argv[2:] or parts:
        parts[wanted](Path(sys.argv[1]))
