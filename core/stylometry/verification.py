"""Whether a text is by an author at all, when it may be by someone who is not on the shelf."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from quillprint.core.arrays import Floats
from quillprint.core.attribution.attributor import learn
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.errors import Refusal
from quillprint.core.progress import Progress, silent
from quillprint.core.stylometry.questions import opening
from quillprint.core.stylometry.stretches import Stretches, sentences
from quillprint.core.text.shelf_tokens import Passage

Answer = Literal["yes", "no", "can't tell"]

SURE = 0.8
_RULED_OUT = 0.1  # of the chance that the author had before the text was read
_STRETCH_WORDS = 1000


@dataclass(frozen=True, eq=False)
class Verification:
    authors: tuple[str, ...]
    stretches: Stretches
    chances: Floats
    """Stretches by authors. What a row lacks of 1 is the chance of someone else altogether."""

    def probability(self, author: str) -> float:
        """The mean over the stretches, which never claims more than the model was tested for."""
        return float(self._of(author).mean())

    @property
    def outsider(self) -> float:
        """The probability that the writer is not on the shelf."""
        return max(0, 1 - float(self.chances.sum(axis=1).mean()))

    def answer(self, author: str) -> Answer:
        """Yes or no only where that author, or some alternative, has a clear case."""
        if self.probability(author) >= SURE:
            return "yes"
        at_first = 0.5 / len(self.authors)
        ruled_out = self.probability(author) <= _RULED_OUT * at_first
        settled = max(self.outsider, self.chances.mean(axis=0).max()) >= SURE
        return "no" if ruled_out or settled else "can't tell"

    def by_author(self) -> pd.DataFrame:
        """Each `author`, likeliest first, with the `answer` and the `probability`."""
        rows = [(author, self.answer(author), self.probability(author)) for author in self.authors]
        table = pd.DataFrame(rows, columns=["author", "answer", "probability"])
        return table.sort_values("probability", ascending=False, kind="stable", ignore_index=True)

    def along(self, author: str) -> pd.DataFrame:
        """Each stretch's first `word`, its length in `words`, and the author's `probability`."""
        words = self.stretches.words
        return pd.DataFrame(
            {"word": words[:-1], "words": np.diff(words), "probability": self._of(author)}
        )

    def passage(self, stretch: int) -> Passage:
        return opening(self.stretches.work, self.stretches.characters[stretch])

    def _of(self, author: str) -> Floats:
        if author not in self.authors:
            raise Refusal(f"The shelf has too little by {author}, or nothing, to compare with.")
        return self.chances[:, self.authors.index(author)]


def verify(shelf: Shelf, text: Work, progress: Progress = silent) -> Verification:
    """Judge a text in stretches of about 1,000 words."""
    model = learn(shelf, progress=progress)
    stretches = sentences(text).joined(_STRETCH_WORDS)
    progress("Reading the text", 0)
    return Verification(model.authors, stretches, model.verify(stretches.texts()))
