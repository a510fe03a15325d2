"""Quillprint's attribution as a scikit-learn classifier."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from quillprint.core.arrays import Floats
from quillprint.core.attribution.attributor import learn
from quillprint.core.attribution.models import DEFAULT
from quillprint.core.corpus.shelf import Shelf, Work


class AuthorClassifier(ClassifierMixin, BaseEstimator):
    """Learns from raw texts, each taken as a work, and fits in cross-validation and searches.

    `predict` always names the leader. For verdicts that may decline, use `attributor_`.
    """

    def __init__(self, keep_names: bool = False, model: str = DEFAULT) -> None:
        self.keep_names = keep_names
        self.model = model

    def fit(self, texts: Iterable[str], authors: Any) -> Self:
        self.classes_ = np.unique(authors)
        pairs = enumerate(zip(texts, authors, strict=True))
        works = tuple(Work(str(author), f"Text {n + 1}", text) for n, (text, author) in pairs)
        self.attributor_ = learn(Shelf("The training set", works), self.keep_names, self.model)
        return self

    def predict_proba(self, texts: Iterable[str]) -> Floats:
        results = self.attributor_.attribute(list(texts))
        return np.array([[r.probabilities.get(str(c), 0) for c in self.classes_] for r in results])

    def predict(self, texts: Iterable[str]) -> Any:
        return self.classes_[self.predict_proba(texts).argmax(axis=1)]
