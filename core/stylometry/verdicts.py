"""Three methods' verdicts side by side, and what they come to together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from quillprint.core.attribution.attributor import learn
from quillprint.core.attribution.nearest import passage_index
from quillprint.core.attribution.results import Attribution, Reason
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.progress import Progress, silent
from quillprint.core.stylometry.questions import in_question
from quillprint.core.stylometry.samples import counted_shelf
from quillprint.core.stylometry.verification import verify
from quillprint.core.stylometry.votes import deltas, discriminant_shares
from quillprint.core.text.shelf_tokens import Passage

METHODS = {"model": "Main model", "delta": "Delta", "discriminant": "Discriminant"}
_SHORTEST = 1 / 4  # of a usual sample: below it, a text's word rates are mostly chance
_OUTSIDER = 2 / 3  # the chance of an outsider that overrules the three methods


@dataclass(frozen=True, eq=False)
class Verdict:
    title: str
    model: Attribution
    scores: pd.DataFrame
    """By author: the `model`'s probability, the `delta`, and the `discriminant`'s posterior."""
    votes: dict[str, str | None]
    """Whom each of `METHODS` puts first, or None where it has too little to go on."""
    outsider: bool
    """Whether the text seems to be by nobody on the shelf, whomever it is most like."""
    original: Passage | None = None
    """Where the text stands in a work that the methods learned from, if it does."""

    @property
    def reason(self) -> Reason | None:
        """Why no author is named, if none is."""
        if self.model.reason == "not-prose" or len(self._cast) == 1:
            return self.model.reason
        if self.outsider:
            return "outsider"
        return None if 2 * self._cast.count(self.leader) > len(self._cast) else "unsure"

    @property
    def leader(self) -> str:
        """Who has the most votes. The main model breaks a tie."""
        return Counter(self._cast).most_common(1)[0][0]

    @property
    def verdict(self) -> str | None:
        return None if self.reason else self.leader

    @property
    def unanimous(self) -> bool:
        return self._cast == [self.verdict] * len(METHODS)

    @property
    def summary(self) -> str:
        """The verdict and how far the methods agree, in a reader's words."""
        if copy := self.original:
            place = f"{copy.title} ({copy.author})"
            return f"{self._finding} This proves nothing: they learned this very text, in {place}."
        return self._finding

    @property
    def _finding(self) -> str:
        if self.reason == "not-prose":
            return f"{self.model.headline}."
        if len(self._cast) == 1:
            return f"{self.model.headline}, by the main model alone: it is too short for the rest."
        if self.reason == "outsider":
            return f"None of these authors, though it is most like {self.leader}."
        if self.reason:
            return "No verdict: the methods disagree."
        agreeing = "all three methods agree" if self.unanimous else "two methods of the three agree"
        doubt = " But it may be by someone else altogether." * (self.model.reason == "outsider")
        return f"{self.leader}: {agreeing}.{doubt}"

    def as_row(self) -> dict[str, object]:
        return {
            "title": self.title,
            "verdict": self.verdict,
            "reason": self.reason,
            "unanimous": self.unanimous,
            **self.votes,
            "probability": self.model.probabilities[self.model.leader],
            "words": self.model.words,
            "summary": self.summary,
        }

    @property
    def _cast(self) -> list[str]:
        return [vote for vote in self.votes.values() if vote is not None]


def verdicts(
    shelf: Shelf, texts: Sequence[Work] = (), progress: Progress = silent
) -> list[Verdict]:
    """Judge the texts, or else the shelf's own disputed works."""
    texts = in_question(shelf, texts)
    counted = counted_shelf(shelf, progress)
    counts = counted.count_texts(texts)
    attributions = learn(shelf, progress=progress).attribute([t.text for t in texts], progress)
    classics = zip(deltas(counted, counts), discriminant_shares(counted, counts), strict=True)
    shortest = _SHORTEST * np.median(counted.samples.words)
    index, results = passage_index(shelf, progress), []
    for text, model, (delta, shares) in zip(texts, attributions, classics, strict=True):
        classic = pd.DataFrame({"delta": delta, "discriminant": shares}, counted.source.authors)
        scores = pd.DataFrame({"model": model.probabilities}).join(classic)
        prose = model.reason != "not-prose"
        long = prose and model.words >= shortest
        votes = {
            "model": model.leader if prose else None,
            "delta": _first(-scores["delta"]) if long else None,
            "discriminant": _first(scores["discriminant"]) if long else None,
        }
        outsider = model.reason == "outsider" and verify(shelf, text).outsider >= _OUTSIDER
        original = index.nearest(text.text).original
        results.append(Verdict(text.title, model, scores, votes, outsider, original))
    return results


def _first(scores: pd.Series) -> str | None:
    return scores.idxmax() if scores.nunique() > 1 else None
