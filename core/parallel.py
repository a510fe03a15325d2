"""Spreading a job over the cores, with results in order whatever their number."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

from quillprint.core.progress import Progress, silent

Item = TypeVar("Item")
Result = TypeVar("Result")


def each(
    work: Callable[[Item], Result],
    items: Sequence[Item],
    *,
    using: Literal["threads", "processes"] = "threads",
    step: str = "",
    progress: Progress = silent,
) -> list[Result]:
    """`work(item)` for every item. Threads suit NumPy and scikit-learn; processes, plain Python."""
    if len(items) < 2:
        return [work(item) for item in items]
    from joblib import Parallel, delayed  # slow to import, and a single text needs none of it

    progress(step, 0)
    pool = Parallel(n_jobs=-1, prefer=using, return_as="generator", max_nbytes=None)
    results = []
    for result in pool(delayed(work)(item) for item in items):
        results.append(result)
        progress(step, len(results) / len(items))
    return results
