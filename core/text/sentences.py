"""Where sentences begin."""

import numpy as np

from quillprint.core.arrays import Bools, Ints, shifted
from quillprint.core.text.spelling import JOINED, LOWER, PARAGRAPH
from quillprint.core.text.tokens import Tokens

ABBREVIATIONS = frozenset(
    {"mr", "mrs", "ms", "messrs", "dr", "st", "prof", "rev", "capt", "col", "gen", "lt", "hon"}
    | {"mme", "mlle", "mm", "mgr", "hr", "sr", "sra", "viz", "vs", "cf", "vol", "nr"}
)
_STOPS = frozenset(".!?…。।؟")


def sentence_openings(tokens: Tokens) -> Bools:
    """Which tokens begin a sentence. A paragraph always begins one."""
    full_stop = tokens.among({"."})
    stopped = (tokens.vocabulary[i] for i in np.unique(tokens.ids[shifted(full_stop, -1)]).tolist())
    initials = {t for t in stopped if len(t) == 1 and t.isalpha() and t != "i"}
    abbreviated = full_stop & shifted(tokens.among(ABBREVIATIONS | initials))
    stop = tokens.among(_STOPS) & ~abbreviated
    spaced = tokens.gaps != JOINED
    ended = shifted(stop)
    closing = tokens.among({'"', ")", "]"}) & ~spaced
    for _ in range(2):  # a quotation within a quotation may close after the stop
        ended |= shifted(ended & closing)
    # In `"Why?" she asked` and `well… perhaps` the sentence goes on.
    runs_on = tokens.is_word & (tokens.cases == LOWER) & shifted(tokens.among({'"', "…", "!"}))
    unspaced_stop = shifted(tokens.among({"。"}))
    return (ended & spaced & ~runs_on & ~stop) | unspaced_stop | (tokens.gaps == PARAGRAPH)


def sentence_bounds(tokens: Tokens) -> Ints:
    """Sentence `s` has the tokens `bounds[s]:bounds[s + 1]`. None crosses from text to text."""
    opens = np.append(tokens.by_block(sentence_openings), True)
    opens[tokens.bounds] = True
    return np.flatnonzero(opens)
