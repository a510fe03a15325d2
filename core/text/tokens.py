"""Texts as arrays of words and punctuation, with an edition's habits left out.

Every kind of quotation mark becomes `"`, every dash `—` and every ellipsis `…`. Apostrophes are
straightened, accents composed, and `_italics_` and line wrapping ignored.

>>> tokens = tokenise(["‘Don’t--_please_!’"])
>>> [tokens.vocabulary[i] for i in tokens.ids]
['"', "don't", '—', 'please', '!', '"']
"""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import NamedTuple

import numpy as np
import regex

from quillprint.core.arrays import Bools, Ints, bounds_of, owners, sums
from quillprint.core.parallel import each
from quillprint.core.progress import Progress, silent

LOWER, CAPITAL, UPPER = range(3)
"""A token's case. Punctuation and caseless scripts count as lower case."""
JOINED, SPACE, LINE, PARAGRAPH = range(4)
"""What stands before a token."""

_SKIPPED = r"\s_*\p{Cf}\p{Cc}"
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"  # written without spaces between words
_LETTER = rf"[\p{{L}}\p{{M}}\xad--{_UNSPACED}ʼ]"
_TOKEN = rf"""
    (?i:[cdjlmnst]|(?:jus|lors|puis)?qu)['’ʼ](?=(?i:[aeiouhàâéèêîôœ]))  # l'homme is two words
  | {_LETTER}+ (?:['’ʼ]{_LETTER}+)*
  | \d+ (?:[.,]\d+)*
  | [-‐–—―]{{2,}} | \.(?:[ \n\r\xa0]{{0,2}}\.){{2,}}
  | [^{_SKIPPED}]
"""
_PIECE = regex.compile(rf"[{_SKIPPED}]*+(?:{_TOKEN}|\Z)", regex.VERBOSE | regex.V1)
_LEAD = regex.compile(rf"[{_SKIPPED}]*")
_LINE_END = regex.compile(r"\r\n|[\n\r\u2028]")
_PLAIN = str.maketrans({"’": "'", "ʼ": "'", "\xad": None})
_BATCH = 2_000_000  # characters: enough to be worth sending to another process


@dataclass(frozen=True, eq=False)
class Tokens:
    """Some texts, end to end. Every array but `bounds` has one item for each token."""

    vocabulary: list[str]
    """The distinct tokens, in lower case."""
    ids: Ints
    """Places in the vocabulary."""
    cases: Ints
    gaps: Ints
    starts: Ints
    """With `ends`, the token's characters within its own text."""
    ends: Ints
    bounds: Ints
    """Text `t` has the tokens `bounds[t]:bounds[t + 1]`."""

    @cached_property
    def index(self) -> dict[str, int]:
        """Each token's place in the vocabulary."""
        return {token: i for i, token in enumerate(self.vocabulary)}

    @cached_property
    def wordlike(self) -> Bools:
        """For each vocabulary entry, whether it is a word or number rather than punctuation."""
        return np.array([token[0].isalnum() for token in self.vocabulary], dtype=bool)

    @cached_property
    def is_word(self) -> Bools:
        return self.wordlike[self.ids]

    @cached_property
    def word_counts(self) -> Ints:
        """The number of words in each text."""
        return sums(self.is_word, self.bounds)

    def among(self, wanted: Collection[str]) -> Bools:
        """Which tokens are any of these."""
        return np.array([token in wanted for token in self.vocabulary], dtype=bool)[self.ids]

    def ids_in(self, index: dict[str, int]) -> Ints:
        """The tokens as places in another vocabulary, or -1 where it lacks them."""
        return np.array([index.get(token, -1) for token in self.vocabulary], np.int32)[self.ids]

    def take(self, positions: Ints, bounds: Ints) -> "Tokens":
        """Some of the tokens, regrouped into texts by `bounds`, with the same vocabulary."""
        arrays = (self.ids, self.cases, self.gaps, self.starts, self.ends)
        ids, cases, gaps, starts, ends = (array[positions] for array in arrays)
        return Tokens(self.vocabulary, ids, cases, gaps, starts, ends, bounds)


def tokenise(texts: Sequence[str], progress: Progress = silent) -> Tokens:
    """Split the texts into tokens that share one vocabulary, in order of first use."""
    batches: list[list[str]] = [[]]
    size = 0
    for text in texts:
        if size > _BATCH:
            batches.append([])
            size = 0
        batches[-1].append(text)
        size += len(text)
    if len(batches) < 4:  # starting processes would take longer than they save
        return _tokenise(texts)
    parts = each(_tokenise, batches, using="processes", step="Reading the words", progress=progress)
    vocabulary = list(dict.fromkeys(chain.from_iterable(part.vocabulary for part in parts)))
    index = {token: i for i, token in enumerate(vocabulary)}
    return Tokens(
        vocabulary,
        np.concatenate([part.ids_in(index) for part in parts]),
        np.concatenate([part.cases for part in parts]),
        np.concatenate([part.gaps for part in parts]),
        np.concatenate([part.starts for part in parts]),
        np.concatenate([part.ends for part in parts]),
        bounds_of(np.concatenate([np.diff(part.bounds) for part in parts])),
    )


def _tokenise(texts: Sequence[str]) -> Tokens:
    # A piece is a token with the space before it. Pieces tile the text, so their lengths give
    # every offset, and all the work in Python is done once for each distinct piece.
    numbers: dict[str, int] = defaultdict(count().__next__)
    runs = [np.fromiter(map(numbers.__getitem__, _PIECE.findall(t)), np.int32) for t in texts]
    pieces = np.concatenate([np.empty(0, np.int32), *runs])
    index: dict[str, int] = defaultdict(count().__next__)
    rows = [
        (index[token] if token else -1, case, gap, length, len(piece))
        for piece in numbers
        for token, case, gap, length in [_read(piece)]
    ]
    ids, cases, gaps, lengths, widths = np.array(rows, np.int32).reshape(-1, 5).T.copy()
    piece_bounds = bounds_of([len(run) for run in runs])
    offsets = bounds_of(widths[pieces])
    ends = (offsets[1:] - offsets[piece_bounds[:-1]][owners(piece_bounds)]).astype(np.int32)
    real = (ids >= 0)[pieces]
    pieces, ends, bounds = pieces[real], ends[real], bounds_of(sums(real, piece_bounds))
    before = gaps.astype(np.uint8)[pieces]
    before[bounds[:-1][np.diff(bounds) > 0]] = PARAGRAPH
    starts = ends - lengths[pieces]
    cased = cases.astype(np.uint8)[pieces]
    return Tokens(list(index), ids[pieces], cased, before, starts, ends, bounds)


class _Piece(NamedTuple):
    token: str
    case: int
    gap: int
    length: int


def _read(piece: str) -> _Piece:
    lead = piece[: _LEAD.match(piece).end()]
    written = piece[len(lead) :]
    if lead in ("", " "):
        gap = SPACE if lead else JOINED
    else:
        breaks = len(_LINE_END.findall(lead))
        gap = min(SPACE + breaks, PARAGRAPH) if any(map(str.isspace, lead)) else JOINED
    case = LOWER if not written[:1].isupper() else UPPER if written[1:].isupper() else CAPITAL
    return _Piece(_spelling(written, gap), case, gap, len(written))


def _spelling(written: str, gap: int) -> str:
    if written.isascii() and written.isalnum():
        return written.lower()
    if not written:
        return ""
    if written in "\"'`‘’‚‛“”„‟«»‹›ʼ":
        return '"'
    if written in "-‐‑" and gap == JOINED:
        return "-"
    if written[0] in "-‐‑–—―":
        return "—"
    if written[0] == "…" or (written[0] == "." and len(written) > 1):
        return "…"
    plain = unicodedata.normalize("NFKC", written.translate(_PLAIN)).lower().strip()
    return plain or written
