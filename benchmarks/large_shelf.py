"""A shelf of 100 invented authors and 80M words, grown from real books.

    python -m benchmarks.large_shelf OUT FOLDER...

Each invented author walks through one real author's books, often jumping to another use of the
word just written, so the phrases are new and no passage is a copy. Each also swaps some words for
others about as common, and coins words, so that the vocabulary grows as Heaps' law has it.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from quillprint.core.corpus.sources import open_shelf

AUTHORS, BOOKS, PARAGRAPHS, WORDS = 100, 6, 1330, 100
_JUMP = 0.4
_SWAPS, _COINAGES = 150, 300  # for each author; for each book


def grow(out: Path, folders: Sequence[Path]) -> None:
    texts: dict[str, list[str]] = {}
    for work in (work for folder in folders for work in open_shelf(folder).works):
        texts.setdefault(work.author, []).extend(work.text.split())
    sources = sorted(texts.values(), key=len, reverse=True)[:20]
    for s, words in enumerate(sources):
        ids, spellings = pd.factorize(np.array(words, dtype=object))
        for author in range(s, AUTHORS, len(sources)):
            folder = out / f"Author {author + 1:03}"
            folder.mkdir(parents=True, exist_ok=True)
            rng = np.random.default_rng(author)
            habits = _swapped(spellings, ids, rng)
            for book in range(BOOKS):
                paragraphs = _coined(habits, _walk(ids, rng), rng)
                text = "\n\n".join(" ".join(paragraph) for paragraph in paragraphs)
                (folder / f"Book {book + 1}.txt").write_text(text, encoding="utf-8")


def _walk(ids: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    uses, places = np.bincount(ids), np.argsort(ids, kind="stable")
    firsts = np.cumsum(uses) - uses
    here, steps = rng.integers(len(ids), size=PARAGRAPHS), []
    for _ in range(WORDS):
        steps.append(word := ids[here])
        elsewhere = places[firsts[word] + rng.integers(uses[word])]
        here = (np.where(rng.random(PARAGRAPHS) < _JUMP, elsewhere, here) + 1) % len(ids)
    return np.transpose(steps)


def _swapped(spellings: np.ndarray, ids: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    ranked = [i for i in np.argsort(-np.bincount(ids))[100:3000] if spellings[i].isalpha()]
    chosen = np.array(ranked)[np.sort(rng.choice(len(ranked), _SWAPS, replace=False))]
    habits = spellings.copy()
    habits[chosen] = np.roll(spellings[chosen], 1)
    return habits


def _coined(spellings: np.ndarray, walk: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Spell a book, with some of its rare words replaced by halves of two others."""
    used, uses = np.unique(walk, return_counts=True)
    rare = [i for i in used[uses <= 2] if spellings[i].isalpha() and spellings[i].islower()]
    spellings = spellings.copy()
    for first, second in rng.choice(rare, (_COINAGES, 2)):
        spellings[first] = spellings[first][:4] + spellings[second][3:]
    return spellings[walk]


if __name__ == "__main__":
    grow(Path(sys.argv[1]), [Path(folder) for folder in sys.argv[2:]])
