"""Every use of a word or phrase on a shelf: how often, by whom, and in which sentences."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from quillprint.core.arrays import Ints, spans
from quillprint.core.corpus.shelf import Shelf
from quillprint.core.errors import Refusal
from quillprint.core.progress import Progress, silent
from quillprint.core.text.index import word_index
from quillprint.core.text.shelf_tokens import Passage, ShelfTokens, shelf_tokens
from quillprint.core.text.tokeniser import as_tokens

if TYPE_CHECKING:
    import pandas as pd

MAX_PHRASE_CHARACTERS = 1000


@dataclass(frozen=True, eq=False)
class Concordance:
    """The places where something was found, in the shelf's order."""

    source: ShelfTokens
    positions: Ints
    """The first token of each use."""
    length: int = 1
    """How many tokens each use has."""

    def __len__(self) -> int:
        return len(self.positions)

    def within(self, author: str | None = None, title: str | None = None) -> "Concordance":
        """Only the uses by this author, or in the work with this title, or both."""
        works = self.source.works
        wanted = [author in (None, work.author) and title in (None, work.title) for work in works]
        return self._in_works(wanted)

    def without(self, author: str) -> "Concordance":
        """Only the uses by everyone else."""
        return self._in_works([work.author != author for work in self.source.works])

    def passages(self, limit: int | None = 10) -> list[Passage]:
        """The sentences of at most `limit` uses, taken evenly from first to last."""
        chosen = evenly(self.positions, limit)
        return [self.source.sentence_around(int(start), self.length) for start in chosen]

    def lines(self, limit: int | None = None) -> "pd.DataFrame":
        """A row for each use: its author, title, and the words before, in and after it."""
        import pandas as pd

        rows = [
            (p.author, p.title, *(" ".join(part.split()) for part in _around_focus(p)))
            for p in self.passages(limit)
        ]
        return pd.DataFrame(rows, columns=["author", "title", "before", "match", "after"])

    def by_work(self) -> "pd.DataFrame":
        """Each work's author, title, uses, words, and rate for every 1,000 words."""
        import pandas as pd

        table = pd.DataFrame(
            {
                "author": [work.author for work in self.source.works],
                "title": [work.title for work in self.source.works],
                "uses": self._uses(),
                "words": self.source.tokens.word_counts,
            }
        )
        return _with_rate(table)

    def by_author(self) -> "pd.DataFrame":
        """Each author's uses, words, and rate for every 1,000 words."""
        return _with_rate(self.by_work().groupby("author", as_index=False)[["uses", "words"]].sum())

    def _in_works(self, wanted: list[bool]) -> "Concordance":
        kept = np.repeat(np.array(wanted, dtype=bool), self._uses())
        return Concordance(self.source, self.positions[kept], self.length)

    def _uses(self) -> Ints:
        bounds = self.source.tokens.bounds.astype(self.positions.dtype)  # or those would be copied
        return np.diff(self.positions.searchsorted(bounds))


def concordance(shelf: Shelf, phrase: str, progress: Progress = silent) -> Concordance:
    """Find a word, a mark of punctuation or a phrase, whatever its case, quotes or line breaks."""
    if len(phrase) > MAX_PHRASE_CHARACTERS:
        raise Refusal(f"A phrase to look for can have up to {MAX_PHRASE_CHARACTERS:,} characters.")
    source = shelf_tokens(shelf, progress)
    tokens = source.tokens
    wanted = np.array([tokens.index.get(token, -1) for token in as_tokens(phrase, tokens.index)])
    if not len(wanted):
        raise Refusal("Give a word or a phrase to look for.")
    found, ends = word_index(source).find(wanted), tokens.bounds[1:]
    firsts, lasts = (found.searchsorted(ends - back) for back in (len(wanted) - 1, 0))
    return Concordance(source, np.delete(found, spans(firsts, lasts)), len(wanted))  # across works


def uses_of(shelf: Shelf, words: Collection[str], keep_names: bool = False) -> Concordance:
    """Find any of these lower-case tokens, such as the forms of a word, where it is not a name."""
    source = shelf_tokens(shelf)
    index = source.tokens.index
    wanted = np.array(sorted({index[word] for word in words if word in index}), int)
    found = np.sort(word_index(source).places(wanted))
    return Concordance(source, found if keep_names else found[~source.names[found]])


def evenly(items: Ints, limit: int | None) -> Ints:
    """At most `limit` items, one from the middle of each equal stretch."""
    if limit is None or len(items) <= limit:
        return items
    return items[(2 * np.arange(limit) + 1) * len(items) // (2 * limit)]


def _around_focus(passage: Passage) -> tuple[str, str, str]:
    start, stop = passage.focus
    return passage.text[:start], passage.text[start:stop], passage.text[stop:]


def _with_rate(table: "pd.DataFrame") -> "pd.DataFrame":
    return table.assign(rate=1000 * table["uses"] / table["words"])
