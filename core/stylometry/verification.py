"""Is this text by that author? Asked of a shelf, of a table of claims, or of two texts alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np
import pandas as pd
from scipy.special import expit

from quillprint.core.arrays import Floats
from quillprint.core.attribution.nearest import passage_index
from quillprint.core.corpus.grouping import author_named
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.corpus.shelf_tokens import Passage
from quillprint.core.corpus.sources import Corpus, open_shelf
from quillprint.core.corpus.texts import UNKNOWN, Texts, open_texts
from quillprint.core.errors import Refusal
from quillprint.core.plots.theme import Theme
from quillprint.core.progress import Progress, silent
from quillprint.core.result import Result
from quillprint.core.stylometry.pooling import shelf_log_odds
from quillprint.core.stylometry.questions import one_text, opening
from quillprint.core.stylometry.windows import Chunks, sentences
from quillprint.core.text.languages import detect_language, stop_words
from quillprint.core.text.tokeniser import tokenise
from quillprint.core.verification.ngrams import encode, word_hashes
from quillprint.core.verification.scores import surprise
from quillprint.core.verification.verifier import (
    FEWEST_WORDS,
    MOST_CHARACTERS,
    Verifier,
    fit_verifier,
    is_same,
    known_texts,
    sample,
    shelf_verifier,
)

if TYPE_CHECKING:
    import plotly.graph_objects as go

Answer = Literal["yes", "no", "can't tell"]

_ANSWERS: dict[bool | None, Answer] = {True: "yes", False: "no", None: "can't tell"}
_STRENGTHS = {100: "moderately strong", 10: "moderate", 2: "weak"}  # ENFSI's verbal scale (2015)
_CHUNK_WORDS, _MOST_CHUNKS = 1000, 120
_USUAL_SURPRISE = 0.53  # the mean of log(1 + z²) for a standard normal z


@dataclass(frozen=True, eq=False, repr=False)
class Claim(Result):
    """The evidence on whether one text is by one writer, from even odds beforehand."""

    text: Work
    writer: str
    """The author's name, or else how to speak of the other text's writer."""
    log_odds: float
    verifier: Verifier = field(repr=False)
    column: int
    """The writer's place among the verifier's."""

    @property
    def probability(self) -> float:
        return float(expit(self.log_odds))

    @property
    def likelihood_ratio(self) -> float:
        """How many times likelier the text's style is if the claim is true than if it is false."""
        return float(np.exp(self.log_odds))

    @property
    def same(self) -> bool | None:
        """Yes, no, or None for "can't tell"."""
        return is_same(self.probability)

    @property
    def answer(self) -> Answer:
        return _ANSWERS[self.same]

    @property
    def summary(self) -> str:
        """The answer, in a reader's words."""
        return {
            True: f"Yes: {self.text.title} reads as the work of {self.writer}.",
            False: f"No: {self.text.title} does not read as the work of {self.writer}.",
            None: f"It can't be told whether {self.text.title} is by {self.writer}.",
        }[self.same]

    @property
    def strength(self) -> str:
        """The likelihood ratio, in a reader's words."""
        if not self.log_odds:
            return f"It takes {FEWEST_WORDS} words of prose on each side, in one language."
        times = float(f"{np.exp(abs(self.log_odds)):.2g}")
        support = next((words for least, words in _STRENGTHS.items() if times >= least), None)
        if support is None:
            return "Its style is about as likely either way."
        who = self.writer if self.log_odds > 0 else "someone else"
        side = "for" if self.log_odds > 0 else "against"
        return (
            f"Its style is about {times:,.0f} times as likely if {who} wrote it: "
            f"{support} evidence {side} the claim."
        )

    def to_frame(self) -> pd.DataFrame:
        row = {"probability": self.probability, "likelihood_ratio": self.likelihood_ratio}
        return pd.DataFrame([{"title": self.text.title, "answer": self.answer} | row])

    def evidence(self, limit: int = 8) -> pd.DataFrame:
        """The function words and marks that speak most for the claim, then most against it.

        Each `word` has its rate for every 1,000 tokens in the `text`, the `known` writing and any
        `others`' on the shelf. `weight` is above zero where the text is nearer to the writer than
        to the others or, with no others, than chance would put it. They illustrate one view of
        three, and do not add up to the answer.
        """
        view, text = self.verifier.views[-1], sample(self.text.text, MOST_CHARACTERS)
        words = {*stop_words(self.verifier.language), *tokenise([text]).vocabulary, *',;:!?("—…'}
        spelled = dict(zip(word_hashes(sorted(words)).tolist(), sorted(words), strict=True))
        asked, known = view.pooled(encode([text], self.verifier.language))[0], view.counts
        rows = {"text": asked, "known": known[self.column]}
        weights, near = surprise(asked, known[self.column])
        far = np.full_like(near, _USUAL_SURPRISE)
        if len(known) > 1:
            rows["others"] = known.sum(axis=0) - known[self.column]
            far = surprise(asked, rows["others"])[1]
        rates = {name: 1000 * row[:-1] / row.sum() for name, row in rows.items()}
        table = pd.DataFrame(rates | {"weight": weights * (far - near)}, dtype=float)
        table.insert(0, "word", [spelled.get(column) for column in view.hashes[: len(table)]])
        table = table.dropna().sort_values("weight")
        against, support = table[table["weight"] < 0], table[table["weight"] > 0]
        return pd.concat([against.head(limit), support.tail(limit)])[::-1].reset_index(drop=True)

    def plot(self, theme: Theme | None = None) -> go.Figure:
        """The words that speak most for the claim and against it."""
        from quillprint.core.plots.disputed import evidence_bars

        return evidence_bars(self.evidence())


@dataclass(frozen=True, eq=False, repr=False)
class Verification(Result):
    """One text, claimed for each author of a shelf in turn."""

    shelf: Shelf
    claims: dict[str, Claim]
    """By author, the likeliest first."""
    outsider: float
    """The probability that the writer is not on the shelf, as `attribute` gives it."""
    original: Passage | None
    """Where the text stands in a work that was learned from, if it does."""

    def claim(self, author: str) -> Claim:
        if author not in self.claims:
            raise Refusal(f"The shelf has nothing by {author} to compare with.")
        return self.claims[author]

    def answer(self, author: str) -> Answer:
        return self.claim(author).answer

    def probability(self, author: str) -> float:
        """From an even bet on this author against anyone else."""
        return self.claim(author).probability

    def to_frame(self) -> pd.DataFrame:
        """Each `author`, likeliest first, with the `answer` and the `probability`."""
        rows = [(author, c.answer, c.probability) for author, c in self.claims.items()]
        return pd.DataFrame(rows, columns=["author", "answer", "probability"])

    def along(self, author: str) -> pd.DataFrame:
        """Each chunk's first `word`, its length in `words`, and the author's `probability`."""
        claim, words = self.claim(author), self._chunks.words
        chances = expit(self._chunk_odds[:, claim.column])
        return pd.DataFrame({"word": words[:-1], "words": np.diff(words), "probability": chances})

    def plot(self, author: str | None = None, theme: Theme | None = None) -> go.Figure:
        """An author's probability along the text. By default, the likeliest author's."""
        from quillprint.core.plots.disputed import verification_bars

        author, theme = author or self._first.writer, theme or Theme(self.shelf.authors)
        return verification_bars(self.along(author), author, theme)

    def passage(self, chunk: int) -> Passage:
        return opening(self._first.text, self._chunks.characters[chunk])

    @property
    def _first(self) -> Claim:
        return next(iter(self.claims.values()))

    @cached_property
    def _chunks(self) -> Chunks:
        fine = sentences(self._first.text)
        return fine.joined(max(_CHUNK_WORDS, fine.words[-1] // _MOST_CHUNKS))

    @cached_property
    def _chunk_odds(self) -> Floats:
        return shelf_log_odds(self.shelf, self._chunks.texts())[0]


def verify(shelf: Corpus, text: Texts, progress: Progress = silent) -> Verification:
    """Weigh, for each author of a shelf, whether a text is by them or by anyone else.

    Parameters
    ----------
    shelf : the known writing. One text by one author is enough, and more authors of the same kind
        of writing make the answer much firmer.
    text : one string, path or work.

    Examples
    --------
    >>> paper = qp.disputed_works(qp.open_shelf("federalist"))[2]
    >>> result = qp.verify("federalist", paper)
    >>> result.answer("Madison"), result.answer("Jay")
    ('yes', 'no')
    """
    shelf, work = open_shelf(shelf), one_text(text)
    verifier = shelf_verifier(shelf, progress)
    (odds,), (outsider,) = shelf_log_odds(shelf, [work.text], progress)
    claims = {
        shelf.authors[a]: Claim(work, shelf.authors[a], float(odds[a]), verifier, a)
        for a in np.argsort(-odds, kind="stable").tolist()
    }
    original = passage_index(shelf, progress).nearest(work.text).original
    return Verification(shelf, claims, float(outsider), original)


def verify_claims(
    shelf: Corpus, claims: Texts | pd.DataFrame, progress: Progress = silent
) -> pd.DataFrame:
    """Weigh whether each text is by the author that is claimed for it.

    Parameters
    ----------
    claims : a DataFrame or a table's path, with `author`, `text` and optionally `id`; or works.

    Returns each claim's `id`, `author`, `probability`, `likelihood_ratio` and `same`, which is
    True, False or None for "can't tell". `copy_of` names a work of the shelf that holds the text.

    Examples
    --------
    >>> paper = qp.disputed_works(qp.open_shelf("federalist"))[2]
    >>> qp.verify_claims("federalist", qp.Work("Jay", "No. 51", paper.text))["same"].tolist()
    [False]
    """
    shelf, works = open_shelf(shelf), _claimed(claims)
    if unclaimed := [work.title for work in works if work.author == UNKNOWN not in shelf.authors]:
        where = f"{claims}: " * isinstance(claims, Path)
        raise Refusal(f"{where}{unclaimed[0]} has no author. Claims need `author` and `text`.")
    names = {name: author_named(shelf, name) for name in {work.author for work in works}}
    verifier, index = shelf_verifier(shelf, progress), passage_index(shelf, progress)
    rows, (every, _) = [], shelf_log_odds(shelf, [work.text for work in works], progress)
    for work, odds in zip(works, every, strict=True):
        column, copy = shelf.authors.index(names[work.author]), index.nearest(work.text).original
        claim = Claim(work, names[work.author], float(odds[column]), verifier, column)
        found = claim.probability, claim.likelihood_ratio, claim.same
        rows.append((work.title, claim.writer, *found, copy and f"{copy.title} ({copy.author})"))
    columns = ["id", "author", "probability", "likelihood_ratio", "same", "copy_of"]
    table = pd.DataFrame(rows, columns=columns, dtype=object)
    return table.astype({"probability": float, "likelihood_ratio": float})


def same_author(
    first: Texts, second: Texts, among: Corpus | None = None, progress: Progress = silent
) -> Claim:
    """Weigh whether two texts are by one writer. Their order makes no difference to the odds.

    Parameters
    ----------
    first, second : each a string, path or work.
    among : other people's writing of the same kind. It shows which habits are rare, and makes the
        answer much firmer. If it holds either text, that text's author is left out.

    Examples
    --------
    >>> essay, story = (qp.open_shelf(name).works[0] for name in ("federalist", "storytellers"))
    >>> qp.same_author(essay, story).answer
    'no'
    """
    works = open_texts([_one(first), _one(second)])
    texts = [sample(work.text, MOST_CHARACTERS) for work in works]
    language = detect_language(max(texts, key=lambda text: (len(text), text)))
    rivals = None if among is None else _without(open_shelf(among), works)
    others = known_texts(rivals, language, progress) if rivals and rivals.authors else []
    verifiers = [fit_verifier([[known], *others], language) for known in encode(texts, language)]
    odds = [v.log_odds([text])[0, 0] for v, text in zip(verifiers, texts[::-1], strict=True)]
    writer = f"the writer of {works[0].title}"
    return Claim(works[1], writer, float(np.mean(odds)) * all(odds), verifiers[0], 0)


def _without(shelf: Shelf, works: Sequence[Work]) -> Shelf:
    """The shelf less these texts and their named authors, who would be their own rivals."""
    texts = {work.text for work in works}
    copies = {work for work in shelf.works if work.text in texts}
    writers = {work.author for work in copies} - {UNKNOWN}
    kept = (work for work in shelf.works if work not in copies and work.author not in writers)
    return replace(shelf, works=tuple(kept))


def _one(text: Texts) -> Work | str:
    """A string stays one, so that two of them get different titles."""
    return text if isinstance(text, str) else one_text(text)


def _claimed(claims: Texts | pd.DataFrame) -> tuple[Work, ...]:
    if not isinstance(claims, pd.DataFrame):
        return open_texts(claims)
    if missing := {"author", "text"} - set(claims):
        raise Refusal(f"The claims have no column called {min(missing)}.")
    ids = claims.get("id", range(1, len(claims) + 1))
    cells = zip(claims["author"].fillna(UNKNOWN), ids, claims["text"].fillna(""), strict=True)
    return tuple(Work(str(author), str(name), str(text)) for author, name, text in cells)
