"""How often the suggestions are right."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from quillprint.core.errors import Refusal
from quillprint.core.parallel import each
from quillprint.core.progress import Progress, silent
from quillprint.core.stylometry.phrases.predictor import MEMORY, Predictor
from quillprint.core.text.tokeniser import tokenise

_CHARACTERS_A_JOB = 100_000


class Score(NamedTuple):
    top1: float
    top3: float
    words: int


def questions(model: Predictor, lines: Sequence[str]) -> Iterator[tuple[list[int], int]]:
    """Every word of every line, as its number or -1, after what came before it on the line."""
    tokens = tokenise(lines)
    numbers = model.numbered(tokens)
    for start, stop in pairwise(tokens.bounds.tolist()):
        for place in (start + np.flatnonzero(tokens.is_word[start:stop])).tolist():
            yield numbers[max(start, place - MEMORY) : place], numbers[place]


def score(model: Predictor, lines: Sequence[str], progress: Progress = silent) -> Score:
    """The shares of words that were the first suggestion, and among the first three.

    Case is ignored, punctuation is seen but not scored, and an unknown word is a miss.
    """
    count = min(1 + sum(map(len, lines)) // _CHARACTERS_A_JOB, 16)
    jobs, step = [lines[job::count] for job in range(count)], "Guessing each word"
    hits = each(partial(_hits, model), jobs, using="processes", step=step, progress=progress)
    first, three, words = map(sum, zip(*hits, strict=True))
    if not words:
        raise Refusal("There are no words to score.")
    return Score(first / words, three / words, words)


def _hits(model: Predictor, lines: Sequence[str]) -> tuple[int, int, int]:
    first = three = words = 0
    for history, word in questions(model, lines):
        guesses = model.likeliest(history)[0][:3].tolist() if word >= 0 else []
        first, three, words = first + (word in guesses[:1]), three + (word in guesses), words + 1
    return first, three, words
