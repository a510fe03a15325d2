"""Which of the works filed under an author least belongs."""

import numpy as np
import pandas as pd
from sklearn.metrics.pairwise import paired_cosine_distances

from quillprint.core.attribution.delta import delta_distances
from quillprint.core.corpus.shelf import Shelf
from quillprint.core.errors import Refusal
from quillprint.core.progress import Progress, silent
from quillprint.core.stylometry.likeness import likeness
from quillprint.core.stylometry.samples import counted_shelf

_WORDS = 1000


def odd_one_out(shelf: Shelf, author: str, progress: Progress = silent) -> pd.DataFrame:
    """The author's works, oddest first, indexed by their places on the shelf.

    Each has its `title`, its Cosine Delta from the author's other works (`own_delta`), the nearest
    `rival` author and the `rival_delta`. Its `oddness` is the first distance less the second: above
    zero, it is more like the rival.
    """
    counted = counted_shelf(shelf, progress)
    source, place = counted.source, counted.place_of(author)
    own = np.flatnonzero(source.work_authors == place)
    groups = source.work_groups[own]
    if len(set(groups)) < 2:
        raise Refusal(f"{author} has only one work here, so there is nothing to set it against.")
    z_scores = likeness(shelf, words=_WORDS).z_scores
    means = pd.DataFrame(z_scores).groupby(source.work_authors).mean().to_numpy()
    z_scores, means = z_scores - means.mean(axis=0), means - means.mean(axis=0)
    filed = pd.DataFrame(z_scores[own])
    rests = filed.sum() - filed.groupby(groups).transform("sum")  # a sum points as the mean does
    home = paired_cosine_distances(filed, rests)
    away = delta_distances(z_scores[own], means, "cosine")
    away[:, place] = np.inf
    table = {
        "title": [source.works[work].title for work in own],
        "own_delta": home,
        "rival": [source.authors[rival] for rival in away.argmin(axis=1)],
        "rival_delta": away.min(axis=1),
        "oddness": home - away.min(axis=1),
    }
    return pd.DataFrame(table, own).sort_values("oddness", ascending=False, kind="stable")
