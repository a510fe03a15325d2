"""A shelf as integer arrays: the one tokenisation that every analysis reads."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from quillprint.core.arrays import Bools, Ints, owners
from quillprint.core.cache import cached, code_version, digest
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.progress import Progress, silent
from quillprint.core.text.names import capitalises_nouns, find_names
from quillprint.core.text.sentences import sentence_bounds
from quillprint.core.text.tokens import Tokens, tokenise


@dataclass(frozen=True)
class Passage:
    """Real words from a work, with the place in them that a result points to."""

    author: str
    title: str
    text: str
    focus: tuple[int, int] = (0, 0)
    """The characters of `text` to highlight."""


@dataclass(frozen=True, eq=False)
class ShelfTokens:
    """The works that can be learned from. Text `w` of `tokens` is `works[w]`."""

    key: str
    """Put this among the inputs of any cached result that is computed from these arrays."""
    works: tuple[Work, ...]
    tokens: Tokens
    names: Bools
    """Which tokens are names."""
    sentences: Ints
    """Sentence `s` has the tokens `sentences[s]:sentences[s + 1]`."""
    german: bool

    @cached_property
    def authors(self) -> tuple[str, ...]:
        return tuple(sorted({work.author for work in self.works}))

    @cached_property
    def work_authors(self) -> Ints:
        """Each work's place in `authors`."""
        places = {author: i for i, author in enumerate(self.authors)}
        return np.array([places[work.author] for work in self.works], np.int32)

    @cached_property
    def work_groups(self) -> Ints:
        """A number for each work. Works that share one must be held out together."""
        numbers: dict[object, int] = {}
        keys = [(w.author, w.part_of) if w.part_of else i for i, w in enumerate(self.works)]
        return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int32)

    @cached_property
    def token_works(self) -> Ints:
        """Each token's place in `works`."""
        return owners(self.tokens.bounds)

    def passage(self, start: int, stop: int, focus: tuple[int, int] | None = None) -> Passage:
        """The tokens `start:stop` of one work as written, pointing to the tokens `focus`."""
        tokens = self.tokens
        work = self.works[int(tokens.bounds.searchsorted(start, "right")) - 1]
        first = int(tokens.starts[start])
        text = work.text[first : tokens.ends[stop - 1]]
        if focus is None:
            return Passage(work.author, work.title, text)
        marked = int(tokens.starts[focus[0]]) - first, int(tokens.ends[focus[1] - 1]) - first
        return Passage(work.author, work.title, text, marked)

    def sentence_around(self, position: int, length: int = 1, reach: int = 60) -> Passage:
        """The sentence that holds `length` tokens from `position`, at most `reach` either side."""
        end = position + length
        start = int(self.sentences[self.sentences.searchsorted(position, "right") - 1])
        stop = int(self.sentences[self.sentences.searchsorted(end)])
        return self.passage(max(start, position - reach), min(stop, end + reach), (position, end))


def tokens_key(shelf: Shelf) -> str:
    """`shelf_tokens(shelf).key`, without loading the tokens."""
    return digest(shelf.fingerprint, code_version("quillprint.core.text"))


def shelf_tokens(shelf: Shelf, progress: Progress = silent) -> ShelfTokens:
    """The shelf's undisputed works as arrays, leaving out any that has no words. Cached."""

    def build() -> tuple[list[int], Tokens, Bools, Ints, bool]:
        tokens = tokenise([work.text for work in shelf.undisputed], progress)
        kept = np.flatnonzero(tokens.word_counts)
        if len(kept) < len(shelf.undisputed):
            tokens = tokenise([shelf.undisputed[w].text for w in kept], progress)
        german = capitalises_nouns(tokens)
        return kept.tolist(), tokens, find_names(tokens, german), sentence_bounds(tokens), german

    key = tokens_key(shelf)
    kept, tokens, names, sentences, german = cached("tokens", key, build)
    works = tuple(shelf.undisputed[w] for w in kept)
    return ShelfTokens(key, works, tokens, names, sentences, german)
