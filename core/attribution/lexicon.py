"""What a model knows of a shelf's words: enough to find a pasted text's names, and to see whether
it is prose in the shelf's language at all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quillprint.core.arrays import Bools, Floats, Ints, bounds_of, owners
from quillprint.core.attribution.masked import MaskedTexts, chop
from quillprint.core.attribution.sample import Sample
from quillprint.core.text.names import familiar_words, find_names
from quillprint.core.text.sentences import sentence_bounds
from quillprint.core.text.tokens import Tokens, tokenise

# Words fall into four bands: those that make up the first 45% of the shelf, the next 35%, the
# rest, and the unknown. Prose fills them about as the shelf does; anything else, more like this.
_BAND_EDGES = (0.45, 0.8)
_UNKNOWN = 3
_NOT_PROSE = np.array([0.08, 0.1, 0.27, 0.55])
_DOUBT = -3  # the log likelihood ratio at which a text is not prose


@dataclass(frozen=True, eq=False)
class Reading:
    tokens: Tokens
    names: Bools
    """Which tokens were masked."""
    texts: MaskedTexts
    prose: Bools
    """For each text."""


@dataclass(frozen=True, eq=False)
class Lexicon:
    bands: dict[str, int]
    """Every ordinary word that was learned from."""
    prose_odds: Floats
    """By band: the log ratio of its share in prose to its share in anything else."""
    german: bool
    keep_names: bool

    @classmethod
    def of(cls, sample: Sample, keep_names: bool) -> "Lexicon":
        tokens, size = sample.shelf.tokens, len(sample.shelf.tokens.vocabulary)
        positions = sample.positions
        ids, names = tokens.ids[positions], sample.shelf.names[positions]
        uses = np.bincount(ids, minlength=size) * familiar_words(ids, names, size) * tokens.wordlike
        ranked = np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]
        total = max(int(uses.sum()), 1)
        bands = np.digitize(bounds_of(uses[ranked])[:-1] / total, _BAND_EDGES)
        # Good and Turing: a new text has unknown words about as often as the shelf has lone ones.
        unknown = max(np.count_nonzero(uses == 1) / total, 0.06)
        shares = np.diff([0, *_BAND_EDGES, 1]) * max(1 - unknown, 0.3)
        words = dict(zip((tokens.vocabulary[i] for i in ranked), bands.tolist(), strict=True))
        return cls(
            words, np.log(np.append(shares, unknown) / _NOT_PROSE), sample.shelf.german, keep_names
        )

    def read(self, texts: Sequence[str]) -> Reading:
        tokens = tokenise(texts)
        bands = np.array([self.bands.get(t, _UNKNOWN) for t in tokens.vocabulary], np.int8)
        bands = bands[tokens.ids]
        sentences = sentence_bounds(tokens)
        names = find_names(tokens, sentences, self.german, familiar=bands != _UNKNOWN)
        words = tokens.is_word & ~names
        writers = owners(tokens.bounds)[words]

        def totals(values: Floats | Bools | None) -> Ints | Floats:
            return np.bincount(writers, values, len(texts))

        distinct = np.zeros(len(writers), dtype=bool)
        keys = writers * np.int64(len(tokens.vocabulary)) + tokens.ids[words]
        distinct[np.unique(keys, return_index=True)[1]] = True
        prose = (
            (totals(bands[words] != _UNKNOWN) > 0)
            & (totals(self.prose_odds[bands[words]]) > _DOUBT)
            & (totals(distinct) >= 0.6 * np.sqrt(totals(None)))  # not a few words over and over
        )
        names &= not self.keep_names
        whole = MaskedTexts(
            tokens.vocabulary, tokens.ids, tokens.cases, chop(sentences), tokens.bounds
        )
        return Reading(tokens, names, whole.masking(names), prose)
