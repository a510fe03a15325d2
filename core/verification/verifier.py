"""The verifier: a calibrated likelihood ratio that a text is by an author, against anyone else.

Three linear functions of the scores each give log odds. One uses only closeness, one adds the
cosine against the shelf's other authors, and one has that against the language's background. The
result is their soft minimum, which is what Bayes' rule gives if another writer may be like those
authors, or may be nearer than any of them. So being nearer than distant rivals is never enough.
`benchmarks/verification.py` learns the weights.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from quillprint.core.arrays import Bools, Floats, Ints, bounds_of, owners, sums
from quillprint.core.background import load_background
from quillprint.core.cache import cached
from quillprint.core.calibration import Calibration, soft_minimum
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.errors import Refusal
from quillprint.core.model_selection import holdout_groups
from quillprint.core.progress import Progress, silent
from quillprint.core.text.tokeniser import batched
from quillprint.core.verification.ngrams import HashedNgrams, encode
from quillprint.core.verification.profiles import KnownProfiles
from quillprint.core.verification.scores import FittedView, closeness, fit_view

NO, YES = 0.2, 0.75
"""The answer is no up to the one probability, and yes from the other. A no may accuse someone."""
FEWEST_WORDS = 30
MOST_AUTHORS = 2000
MOST_CHARACTERS = 300_000
"""Of an author or a text. A longer one is sampled all through."""
_SHELF_CHARACTERS, _LEAST_CHARACTERS = 9_000_000, 15_000  # a crowded shelf gives each author less
_SLICE = 7500  # characters: about one chunk
_MOST_PARTS, _MOST_RIVALS = 5, 100
_ANOTHER_GENRE = -2.5  # a closeness: two novelists are seldom under -2, and an essayist is near -4
_LEAST_STOP_WORDS = 0.4  # of the share that the author has; less is another language, or not prose
STRONGEST = np.log(1000)  # the trials are too few to vouch for more
_TEXTS_AT_ONCE = 1_000_000  # characters


@dataclass(frozen=True, eq=False)
class Verifier:
    """What has been learned of some known authors. Every array has an item for each."""

    language: str | None
    views: list[FittedView]
    profiles: KnownProfiles
    words: Floats
    stop_share: Floats
    tested: Bools
    """Whether the author has a work to hold out. The next two are 0 if not."""
    own_closeness: Floats
    own_size: Floats
    rivals: Floats
    """The number of other authors, each counting by how far they write the same kind of text."""

    def log_odds(self, texts: Sequence[str]) -> Floats:
        """Texts by authors: the natural logarithm of the likelihood ratio.

        It is 0, for no evidence, where either side is too short or not prose in the language.
        """
        rows: list[Floats] = [np.zeros((0, len(self.words)))]
        for batch in batched([sample(text, MOST_CHARACTERS) for text in texts], _TEXTS_AT_ONCE):
            documents = encode(batch, self.language)
            odds = calibrated(self.terms(documents), shipped_calibration())
            rows.append(odds * self.comparable(documents))
        return np.concatenate(rows)

    def comparable(self, texts: Sequence[HashedNgrams]) -> Bools:
        words, stops = np.array([(text.words, text.stop_words) for text in texts]).T[..., None]
        prose = stops >= _LEAST_STOP_WORDS * self.stop_share * words
        return prose & (np.minimum(words, self.words) >= FEWEST_WORDS)

    def terms(self, texts: Sequence[HashedNgrams]) -> dict[str, Floats]:
        """What the calibration weighs, each as texts by authors."""
        cosine, near = np.mean([view.score(texts) for view in self.views], axis=0)
        near, rival = _centred(near), self.rivals.clip(max=1)
        size = _size(np.array([[text.words] for text in texts], float), self.words)
        # The more rivals, the more the cosine is worth: quickly up to a few, and slowly after.
        cohort, crowd = (self.rivals / (self.rivals + half) for half in (4, 30))
        terms = {
            "intercept": 1,
            "size": size,
            "closeness": near,
            "closeness by size": near * size,
            "tested": self.tested,
            "own closeness": self.own_closeness,
            "own size": self.own_size,
            "any rival": rival,
            "cohort": cohort,
            "crowd": crowd,
            "cosine": 5 * cosine * rival,
            "cosine by cohort": 5 * cosine * cohort,
            "cosine by crowd": 5 * cosine * crowd,
            **self.profiles.terms(texts),
        }
        return {name: np.broadcast_to(term, size.shape) for name, term in terms.items()}


def fit_verifier(known: Sequence[Sequence[HashedNgrams]], language: str | None) -> Verifier:
    """Learn from each author's texts, each of which is in turn held out from the rest."""
    views, own = zip(*(fit_view(known, view) for view in range(3)), strict=True)
    counts = np.array([len(texts) for texts in known])
    bounds, tested = bounds_of(counts), counts > 1
    lengths, stops = np.array([(t.words, t.stop_words) for texts in known for t in texts]).T
    words, stop_words = sums(lengths, bounds), sums(stops, bounds)
    held_out = _centred(np.mean(own, axis=0)), _size(lengths, words[owners(bounds)] - lengths)
    near, size = (sums(values, bounds) / counts * tested for values in held_out)
    stop_share = stop_words / words.clip(1)
    rivals = _rivals(views, np.argsort(-words, kind="stable")[:_MOST_RIVALS])
    profiles = KnownProfiles.fit(load_background(language), known)
    return Verifier(language, list(views), profiles, words, stop_share, tested, near, size, rivals)


def _rivals(views: Sequence[FittedView], cohort: Ints) -> Floats:
    """For each author, how many others of the `cohort` are near enough to be a fair comparison."""
    near = [[closeness(own, view.counts[cohort]) for own in view.counts] for view in views]
    fair = 0.5 + 0.5 * np.tanh(_centred(np.mean(near, axis=0)) - _ANOTHER_GENRE)
    fair[cohort, np.arange(len(cohort))] = 0
    return fair.sum(axis=1)


def shelf_verifier(shelf: Shelf, progress: Progress = silent) -> Verifier:
    """The verifier of a shelf's authors, in their order. One author is enough. Cached."""

    def fit() -> Verifier:
        return fit_verifier(known_texts(shelf, shelf.language, progress), shelf.language)

    return cached("verifier", shelf.fingerprint, fit)


def known_texts(shelf: Shelf, language: str | None, progress: Progress) -> list[list[HashedNgrams]]:
    """Each author's works, dealt into a few parts that keep a book's pieces together.

    A text that is filed under two authors counts for both, since a claim may be about either.
    """
    if not 1 <= len(shelf.authors) <= MOST_AUTHORS:
        raise Refusal(
            f"{shelf.name} has {len(shelf.authors):,} authors, "
            f"and verification takes from 1 to {MOST_AUTHORS:,}."
        )
    works: dict[str, list[Work]] = {author: [] for author in shelf.authors}
    for work in shelf.undisputed:
        works[work.author].append(work)
    allowed = int(np.clip(_SHELF_CHARACTERS // len(works), _LEAST_CHARACTERS, MOST_CHARACTERS))
    known = []
    for place, own in enumerate(works.values()):
        progress("Learning each author's habits", place / len(works))
        distinct = {work.text: work for work in own}
        texts = sorted(distinct, key=lambda text: (-len(text), text))  # whatever the files' order
        parts: dict[int, list[str]] = {}
        for text, group in zip(texts, holdout_groups([distinct[t] for t in texts]), strict=True):
            parts.setdefault(group % _MOST_PARTS, []).append(text)
        sampled = [sample("\n\n".join(part), allowed // len(parts)) for part in parts.values()]
        known.append(encode(sampled, language))
    return known


def sample(text: str, characters: int) -> str:
    """The text or, if it is longer than this, evenly spaced slices of it."""
    if len(text) <= characters:
        return text
    count = -(-characters // _SLICE)
    size = characters // count
    starts = np.linspace(0, len(text) - size, count).astype(int)
    return "\n\n".join(text[start : start + size] for start in starts)


def calibrated(terms: Mapping[str, Floats], calibration: Calibration) -> Floats:
    """Log odds: the soft minimum of the calibration's linear functions.

    With no rival to show how far such texts vary, one writer's change of genre looks like another
    writer, and a no proved wrong a third of the time. So the odds against then count for half.
    """
    odds = soft_minimum(terms, calibration)
    return np.maximum(odds, odds * (1 + terms["any rival"]) / 2).clip(-STRONGEST, STRONGEST)


def is_same(probability: float) -> bool | None:
    """Yes, no, or None for "can't tell"."""
    return True if probability >= YES else False if probability <= NO else None


@cache
def shipped_calibration() -> Calibration:
    return json.loads(files(__package__).joinpath("calibration.json").read_text(encoding="utf-8"))


def _centred(closeness: Floats) -> Floats:
    """About 0 for a usual pair of texts, with a spread of about 1."""
    return 8 * (closeness + 0.61)


def _size(some: Floats, others: Floats) -> Floats:
    """How much two lengths in words have to compare: 0 for 1,000 words each."""
    return np.log((some * others / (some + others + 1)).clip(1) / 500).clip(-3, 2.5)
