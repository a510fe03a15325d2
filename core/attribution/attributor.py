"""Asking who wrote a text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from quillprint.core.arrays import Floats
from quillprint.core.attribution.engine.model import fit_engine
from quillprint.core.attribution.lexicon import Lexicon, Reading
from quillprint.core.attribution.models import DEFAULT, Judgement, Model, parse_model
from quillprint.core.attribution.results import Attribution, Evidence, Reason
from quillprint.core.attribution.sample import Sample, whole_sample
from quillprint.core.attribution.standards import nearest
from quillprint.core.cache import cached
from quillprint.core.corpus.shelf import Shelf
from quillprint.core.errors import Refusal
from quillprint.core.memory import taking_turns
from quillprint.core.parallel import each
from quillprint.core.progress import Progress, silent
from quillprint.core.text.shelf_tokens import shelf_tokens
from quillprint.core.text.tokeniser import batched

Made = TypeVar("Made")

MOST_CHARACTERS = 20_000_000
"""In one text: six times *War and Peace*."""
_CHARACTERS_AT_ONCE = 400_000
_BYTES_A_TOKEN = 180  # while learning


@dataclass(frozen=True, eq=False)
class Attributor:
    """A model that has learned a shelf. It keeps nothing that it is asked, and may be shared."""

    authors: tuple[str, ...]
    lexicon: Lexicon = field(repr=False)
    model: Model = field(repr=False)

    def attribute(self, texts: Sequence[str], progress: Progress = silent) -> list[Attribution]:
        """A verdict for each text, in order. An empty one gets even odds and no author."""
        batches = each(self._attribute, list(_batches(texts)), step="Judging", progress=progress)
        return [result for batch in batches for result in batch]

    def explain(self, text: str) -> Evidence:
        """What each token of a text did for each author."""
        reading = self.lexicon.read(next(_batches([text])))
        tokens, contributions = reading.tokens, self.model.contributions(reading.texts)
        return Evidence(
            self.authors, tokens.starts, tokens.ends(), tokens.is_word, reading.names, contributions
        )

    def verify(self, texts: Sequence[str]) -> Floats:
        """Texts by authors: the probability that each is by that author at all, had it been an
        even bet whether its author is on the shelf. What a row lacks of 1 is for outsiders."""
        rows: list[Floats] = [np.zeros((0, len(self.authors)))]
        for reading, judgement in map(self._judge, _batches(texts)):
            if judgement.belonging is None:
                raise Refusal("Only Quillprint's own model can tell an outsider's text.")
            on_shelf = reading.prose * np.exp(-np.logaddexp(0, -judgement.belonging))
            rows.append(judgement.probabilities * on_shelf[:, None])
        return np.concatenate(rows)

    def _judge(self, texts: Sequence[str]) -> tuple[Reading, Judgement]:
        reading = self.lexicon.read(texts)
        judgement = self.model.judge(reading.texts)
        judgement.probabilities[reading.tokens.word_counts == 0] = 1 / len(self.authors)
        if judgement.jumbled is not None:
            reading.prose[judgement.jumbled] = False
        return reading, judgement

    def _attribute(self, texts: Sequence[str]) -> list[Attribution]:
        reading, judgement = self._judge(texts)
        words, lengths = reading.tokens.word_counts.tolist(), reading.texts.lengths.tolist()
        results = []
        for t, row in enumerate(judgement.probabilities.tolist()):
            found = words[t], dict(zip(self.authors, row, strict=True))
            standard = nearest(self.model.standards, lengths[t])
            if not reading.prose[t]:
                results.append(Attribution(*found, "not-prose"))
            elif judgement.belonging is not None and judgement.belonging[t] < standard.outsider:
                reason: Reason = "outsider" if standard.proven else "unsure"
                results.append(Attribution(*found, reason, standard.outsider_right))
            elif max(row) < standard.sure:
                results.append(Attribution(*found, "unsure", standard.unsure_right))
            else:
                results.append(Attribution(*found, None, standard.named_right))
        return results


def learn(
    shelf: Shelf, keep_names: bool = False, model: str = DEFAULT, progress: Progress = silent
) -> Attributor:
    """Fit one of `models.MODELS` to the shelf's undisputed works. Cached."""
    return from_shelf("attributor", fit, shelf, keep_names, model, progress)


def from_shelf(
    kind: str,
    make: Callable[[Sample, bool, str, Progress], Made],
    shelf: Shelf,
    keep_names: bool,
    model: str,
    progress: Progress,
) -> Made:
    """What `make` makes of the shelf's whole sample, once the request is found sound. Cached."""
    shelf.require_rivals()
    parse_model(model)
    return cached(
        kind,
        (shelf.fingerprint, keep_names, model),
        lambda: make(whole_sample(shelf_tokens(shelf, progress)), keep_names, model, progress),
    )


def fit(sample: Sample, keep_names: bool, model: str, progress: Progress = silent) -> Attributor:
    """An attributor that knows these sentences and nothing else of their shelf."""
    with taking_turns(_BYTES_A_TOKEN * sample.size, progress):
        fitted = _fit_model(sample, keep_names, model, progress)
        return Attributor(sample.authors, Lexicon.of(sample, keep_names), fitted)


def _fit_model(sample: Sample, keep_names: bool, model: str, progress: Progress) -> Model:
    if parse_model(model)[0] == DEFAULT:
        return fit_engine(sample, keep_names, progress)
    from quillprint.core.attribution.rivals.table import fit_rival  # brings in scikit-learn

    return fit_rival(sample, keep_names, model, progress)


def _batches(texts: Sequence[str]) -> Iterator[list[str]]:
    if isinstance(texts, str):
        raise TypeError("Give a list of texts, even if there is only one.")
    if (longest := max(map(len, texts), default=0)) > MOST_CHARACTERS:
        raise Refusal(f"A text may have {MOST_CHARACTERS:,} characters, and one has {longest:,}.")
    return batched(texts, _CHARACTERS_AT_ONCE)
