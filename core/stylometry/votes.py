"""What the two classic methods make of a text, with every author of the shelf a candidate."""

import warnings
from collections.abc import Sequence

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from quillprint.core.arrays import Floats
from quillprint.core.attribution.delta import Delta
from quillprint.core.cache import cached
from quillprint.core.corpus.shelf import Shelf, Work
from quillprint.core.progress import Progress, silent
from quillprint.core.stylometry.counts import Counts
from quillprint.core.stylometry.samples import CountedShelf, counted_shelf

DELTA_WORDS = 1000
DISCRIMINANT_WORDS = 300


def deltas(counted: CountedShelf, texts: Counts) -> Floats:
    """Cosine Delta from each text to each author."""

    def fit() -> tuple[list[str], Delta]:
        words = counted.works.commonest(DELTA_WORDS)
        return words, Delta().fit(counted.samples.uses(words), counted.sample_authors)

    words, model = cached("delta", counted.source.key, fit)
    return model.distances(texts.uses(words))


def discriminant_shares(counted: CountedShelf, texts: Counts) -> Floats:
    """Each author's posterior for each text, from even priors. These rank the authors well but are
    far too sure of themselves. With one sample an author, they stay even."""
    authors = len(counted.source.authors)
    even = np.full(authors, 1 / authors)
    if len(counted.sample_works) == authors:
        return np.tile(even, (len(texts.words), 1))

    def fit() -> tuple[list[str], LinearDiscriminantAnalysis]:
        # Square roots steady the variance of counts, and shrinkage allows more words than samples.
        words = counted.works.commonest(DISCRIMINANT_WORDS)
        model = LinearDiscriminantAnalysis("lsqr", shrinkage="auto", priors=even)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Only one sample")
            return words, model.fit(np.sqrt(counted.samples.rates(words)), counted.sample_authors)

    words, model = cached("discriminant", counted.source.key, fit)
    return model.predict_proba(np.sqrt(texts.rates(words)))


def likeliest_authors(
    shelf: Shelf, texts: Sequence[Work], progress: Progress = silent
) -> list[str]:
    """The shelf's authors, by their mean Delta from the texts, nearest first."""
    counted = counted_shelf(shelf, progress)
    authors = counted.source.authors
    if not texts:
        return list(authors)
    return [authors[a] for a in deltas(counted, counted.count_texts(texts)).mean(axis=0).argsort()]
