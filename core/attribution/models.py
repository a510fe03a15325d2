"""The models that can be asked who wrote a text, and what each of them must offer."""

from dataclasses import dataclass
from typing import Protocol

from quillprint.core.arrays import Bools, Floats
from quillprint.core.attribution.masked import MaskedTexts
from quillprint.core.attribution.thresholds import Thresholds
from quillprint.core.errors import Refusal

DEFAULT = "quillprint"
MODELS = {
    DEFAULT: "Quillprint",
    "forests": "Word-bag forests",
    "logistic": "Logistic regression on counts",
    "logistic-tfidf": "Logistic regression on TF-IDF",
    "bayes": "Naive Bayes on counts",
    "bayes-tfidf": "Naive Bayes on TF-IDF",
    "svd-svm": "SVM on 120 SVD components",
    "xgboost": "XGBoost on counts",
    "xgboost-tfidf": "XGBoost on TF-IDF",
    "xgboost-svd": "XGBoost on 120 SVD components",
    "burrows": "Burrows' Delta",
    "cosine": "Cosine Delta",
    "network": "Embedding network",
}
POOLINGS = ("sqrt", "mean", "sum")
NETWORK_OPTIONS = (*POOLINGS, "stem", "cased")
"""These follow the network's name, as in `network:mean,stem`."""


@dataclass(frozen=True, eq=False)
class Prediction:
    """A model's output, with a row for each text."""

    probabilities: Floats
    on_shelf: Floats | None = None
    """Log odds that the author is on the shelf, if the model can tell."""
    isolation: Floats | None = None
    """How far the leader lacks anyone of their genre to be compared with, from 0 to 1."""
    jumbled: Bools | None = None
    """Whether the words stand in an order that nobody would write, if the model can tell."""


class Model(Protocol):
    """What an `Attributor` needs of the default model or of a baseline."""

    @property
    def thresholds(self) -> tuple[Thresholds, ...]: ...

    def predict_proba(self, texts: MaskedTexts) -> Prediction: ...

    def contributions(self, text: MaskedTexts) -> Floats:
        """What each token of one text adds to each author's score."""


def parse_model(model: str) -> tuple[str, frozenset[str]]:
    """A model's name and its options."""
    name, _, listed = model.strip().lower().partition(":")
    options = frozenset(listed.split(",")) - {""}
    if name not in MODELS:
        raise Refusal(f"There is no model called {name}. Choose from {', '.join(MODELS)}.")
    if options - set(NETWORK_OPTIONS if name == "network" else ()):
        raise Refusal(f"Only the network has options, and they are {', '.join(NETWORK_OPTIONS)}.")
    return name, options
