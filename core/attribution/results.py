"""What an attributor answers: a verdict with its probabilities, and the evidence behind it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from quillprint.core.arrays import Bools, Floats, Ints, softmax
from quillprint.core.attribution.config import DEFAULT_CONFIG
from quillprint.core.plots.theme import percent
from quillprint.core.result import Result

if TYPE_CHECKING:
    import pandas as pd

Reason = Literal["unsure", "outsider", "not-prose"]

EDITION_NOTE = (
    "Its spelling or punctuation is unlike the shelf's, so it was read in the shelf's spelling and "
    "judged on its words alone."
)
_SIZEABLE = 1 - DEFAULT_CONFIG.sure  # from this chance of an outsider, an author may go unnamed
_RULED_OUT = 0.1  # of the probability that an author had before the text was read


@dataclass(frozen=True)
class Attribution(Result):
    """The verdict on one text."""

    words: int
    probabilities: dict[str, float]
    """These assume that the author is on the shelf, and sum to 1."""
    reason: Reason | None
    """Why no author is named, if none is."""
    record: float | None = None
    """How often this kind of verdict proved right on held-out passages of about this length.
    For "unsure", how often the leader was the author all the same."""
    outsider: float | None = None
    """The probability that the writer is not on the shelf, at even odds beforehand, or under about
    500 words at up to `Config.short_text_odds` against. None where the model cannot tell: for a
    short text, for what is not prose, and for the baselines."""
    other_edition: bool = False
    """Whether its spelling or punctuation is unlike the shelf's, and so was not counted."""

    def to_frame(self) -> pd.DataFrame:
        """Each author's probability, the likeliest first, and which of them is the verdict."""
        import pandas as pd

        ranked = sorted(self.probabilities.items(), key=lambda pair: -pair[1])
        table = pd.DataFrame(ranked, columns=["author", "probability"])
        return table.assign(named=table["author"] == self.verdict)

    def chance(self, author: str) -> float:
        """The probability that the text is by `author`, allowing for an outsider."""
        on_shelf = 0.5 if self.outsider is None else 1 - self.outsider
        return 0.0 if self.reason == "not-prose" else self.probabilities[author] * on_shelf

    def is_by(self, author: str) -> bool | None:
        """The verdict as an answer about one author: yes, no, or None for "can't tell"."""
        if self.reason in (None, "outsider"):
            return self.verdict == author
        ruled_out = self.probabilities[author] <= _RULED_OUT / len(self.probabilities)
        return False if ruled_out and self.reason == "unsure" else None

    @property
    def leader(self) -> str:
        """Whom the text most resembles, whether or not that is enough to name them."""
        return max(self.probabilities, key=self.probabilities.__getitem__)

    @property
    def verdict(self) -> str | None:
        return None if self.reason else self.leader

    @property
    def probability(self) -> float | None:
        """The figure that goes with the headline: an outsider's, or else the leader's."""
        if self.reason == "not-prose":
            return None
        return self.outsider if self.reason == "outsider" else self.probabilities[self.leader]

    @property
    def headline(self) -> str:
        """The verdict in a reader's words."""
        or_nobody = " or to none of these" * ((self.outsider or 0) > 0.5)
        return {
            None: self.leader,
            "unsure": f"Unsure, leaning to {self.leader}{or_nobody}",
            "outsider": f"None of these authors, but most like {self.leader}",
            "not-prose": "Not prose in this shelf's language"
            if self.words
            else "No words to judge",
        }[self.reason]

    @property
    def explanation(self) -> str:
        """Any sizeable chance of an outsider, the track record, and any note on the edition."""
        notes = [self.track_record, EDITION_NOTE * self.other_edition]
        if self.reason and self.outsider and self.outsider > _SIZEABLE:
            notes.insert(
                0,
                f"The chance that someone else wrote it is {percent(self.outsider)}; the authors' "
                "figures assume that one of them did.",
            )
        return " ".join(filter(None, notes))

    @property
    def track_record(self) -> str:
        """The record in a sentence, or nothing if there were too few such cases to tell."""
        if self.record is None:
            return ""
        often = f"{min(self.record, 0.99):.0%} of the time" + (" or more" * (self.record > 0.99))
        return {
            "unsure": f"At this length, such a leaning proved right {often} on unread passages.",
            "outsider": f"At this length, this verdict proved right {often} in tests where "
            "half the passages were outsiders'.",
        }.get(
            self.reason or "",
            f"At this length, a named author proved right {often} on unread passages.",
        )


@dataclass(frozen=True, eq=False, repr=False)
class Evidence(Result):
    """A text token by token. Every array has a row for each."""

    text: str
    authors: tuple[str, ...]
    starts: Ints
    ends: Ints
    """With `starts`, the token's characters in the text."""
    is_word: Bools
    names: Bools
    """Which tokens were masked. That a name stands there still counts; which name, never."""
    contributions: Floats
    """Tokens by authors. For the default model these are log odds, and the softmax of their sums
    is the probabilities. For the forests they are treeinterpreter's shares of probability."""

    def to_frame(self) -> pd.DataFrame:
        """Each token's contribution to each author, indexed by the token as it was written."""
        import pandas as pd

        tokens = [self.text[start:end] for start, end in zip(self.starts, self.ends, strict=True)]
        return pd.DataFrame(self.contributions, pd.Index(tokens, name="token"), self.authors)

    def weights(self, author: str, rival: str | None = None) -> Floats:
        """How far each token argues for `author` (above zero) or for `rival` (below).

        Without a rival, against all the others, each counting by how close they come.
        """
        own = self.authors.index(author)
        if rival is not None:
            return self.contributions[:, own] - self.contributions[:, self.authors.index(rival)]
        others = np.delete(self.contributions, own, axis=1)
        return self.contributions[:, own] - others @ softmax(others.sum(axis=0))
