"""A shelf as integer arrays: the one tokenisation that every analysis reads."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from quillprint.core.arrays import Bools, Ints, owners_at
from quillprint.core.cache import cached
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.memory import memory_lock, shrink_resident_set
from quillprint.core.progress import Progress, silent
from quillprint.core.text.names import find_names
from quillprint.core.text.packed import Packed
from quillprint.core.text.repeats import JOIN, Repeat, Spans, find_repeats, remove_in_place
from quillprint.core.text.sentences import sentence_bounds
from quillprint.core.text.tokeniser import tokenise
from quillprint.core.text.tokens import Tokens

_MOST_NOTICES = 8
_BYTES_A_CHARACTER = 8  # while reading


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
    """The shelf's fingerprint, for the inputs of a cached result."""
    works: tuple[Work, ...]
    tokens: Tokens
    names: Bools
    """Which tokens are names."""
    sentences: Ints
    """Sentence `s` has the tokens `sentences[s]:sentences[s + 1]`."""
    language: str | None
    notices: tuple[str, ...] = ()
    """What the user should hear about text that the shelf holds twice."""

    @cached_property
    def authors(self) -> tuple[str, ...]:
        return tuple(sorted({work.author for work in self.works}))

    @cached_property
    def work_authors(self) -> Ints:
        """Each work's place in `authors`."""
        places = {author: i for i, author in enumerate(self.authors)}
        return np.array([places[work.author] for work in self.works], np.int32)

    def passage(self, start: int, stop: int, focus: tuple[int, int] | None = None) -> Passage:
        """The tokens `start:stop` of one work as written, pointing to the tokens `focus`."""
        tokens = self.tokens
        work = self.works[owners_at(tokens.bounds, start)]
        first = int(tokens.starts[start])
        text = work.content[first : tokens.ends(stop - 1)]
        if focus is None:
            return Passage(work.author, work.title, text)
        marked = int(tokens.starts[focus[0]]) - first, int(tokens.ends(focus[1] - 1)) - first
        return Passage(work.author, work.title, text, marked)

    def sentence_around(self, position: int, length: int = 1, reach: int = 60) -> Passage:
        """The sentence that holds `length` tokens from `position`, at most `reach` either side.

        An ellipsis shows where a longer one was cut.
        """
        end = position + length
        start = int(self.sentences[owners_at(self.sentences, position)])
        stop = int(self.sentences[self.sentences.searchsorted(end)])
        first, last = max(start, position - reach), min(stop, end + reach)
        found = self.passage(first, last, (position, end))
        before, after = "… " * (first > start), " …" * (last < stop)
        focus = found.focus[0] + len(before), found.focus[1] + len(before)
        return replace(found, text=before + found.text + after, focus=focus)


def shelf_tokens(shelf: Shelf, progress: Progress = silent) -> ShelfTokens:
    """The shelf's undisputed works as arrays. Cached.

    Text that the shelf holds twice is here once, so it can neither count double nor stand on both
    sides of a split. Its work comes shortened, and a work with no words left is not here at all.
    """
    key, whole = shelf.fingerprint, shelf.undisputed
    kept, tokens, names, sentences, notices = cached(
        "tokens", key, lambda: _read(whole, shelf.language, progress)
    )
    works = (replace(whole[w], content=text) if text else whole[w] for w, text in kept.items())
    return ShelfTokens(key, tuple(works), tokens, names, sentences, shelf.language, notices)


def repeat_notices(shelf: Shelf, progress: Progress = silent) -> tuple[str, ...]:
    """`shelf_tokens(shelf).notices`, without loading the tokens again."""
    return cached("repeats", shelf.fingerprint, lambda: shelf_tokens(shelf, progress).notices)


def _read(
    works: Sequence[Work], language: str | None, progress: Progress
) -> tuple[dict[int, Packed | None], Tokens, Bools, Ints, tuple[str, ...]]:
    """First come the places of the works that are kept, each with its text if that was cut."""
    with memory_lock(_BYTES_A_CHARACTER * sum(len(work.content) for work in works), progress):
        tokens = tokenise([work.content for work in works], progress)
        shrink_resident_set()
        progress("Finding the sentences and the names", 1)
        sentences = sentence_bounds(tokens)
        repeats = find_repeats(tokens, sentences)
        notices = _notices(works, tokens, repeats)
        kept: dict[int, Spans] = dict.fromkeys(range(len(works)), ())
        if repeats or not tokens.word_counts.all():
            tokens, kept = remove_in_place(tokens, repeats)
            sentences = sentence_bounds(tokens)
        names = find_names(tokens, sentences, language)
    assert tokens.word_counts.all()  # worked out now, so that they are kept too
    texts = {w: _shortened(works[w], spans) if spans else None for w, spans in kept.items()}
    return texts, tokens, names, sentences, notices


def _shortened(work: Work, spans: Spans) -> Packed:
    return Packed(JOIN.join(work.content[start:stop] for start, stop in spans))


def _notices(works: Sequence[Work], tokens: Tokens, repeats: list[Repeat]) -> tuple[str, ...]:
    words: Counter[tuple[int, int]] = Counter()
    for text, source, start, stop in repeats:
        words[text, source] += int(tokens.is_word[start:stop].sum())
    notices = []
    for (text, source), count in words.most_common(_MOST_NOTICES):
        work, other = works[text], works[source]
        where = "elsewhere in it" if text == source else f"in {other.title} ({other.author})"
        if count >= tokens.word_counts[text]:
            notice = f"{work.title} ({work.author}) repeats the text {where}, and is left out."
        else:
            notice = (
                f"{count:,} words of {work.title} ({work.author}) are also {where}, and count once."
            )
        notices.append(notice + " It is filed under two authors." * (work.author != other.author))
    if len(words) > _MOST_NOTICES:
        notices.append(f"Shorter repeats that also count once: {len(words) - _MOST_NOTICES}.")
    return tuple(notices)
