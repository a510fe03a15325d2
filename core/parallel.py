"""Spreading a job over the cores, with results in order whatever their number."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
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
    """`work(item)` for every item. Threads suit NumPy and scikit-learn; processes, plain Python.

    joblib says how many cores there are, so `LOKY_MAX_CPU_COUNT` sets a limit.
    """
    if len(items) < 2:
        return [work(item) for item in items]
    progress(step, 0)
    results = []
    for result in _spread(work, items, using):
        results.append(result)
        progress(step, len(results) / len(items))
    return results


def _spread(work: Callable[[Item], Result], items: Sequence[Item], using: str) -> Iterator[Result]:
    import multiprocessing  # like joblib, slow to import, and a single text needs neither

    from joblib import Parallel, cpu_count, delayed

    workers = min(cpu_count(), len(items))
    pool: futures.Executor
    if using == "threads":  # joblib's own are polled, which would double the time of a short job
        pool = futures.ThreadPoolExecutor(workers)
    elif sys.platform == "linux" and threading.active_count() == 1:
        # A fork spares each worker a second of imports, but is safe only without other threads.
        fork, deaf = multiprocessing.get_context("fork"), (signal.SIGINT, signal.SIG_IGN)
        pool = futures.ProcessPoolExecutor(workers, fork, signal.signal, deaf)
    else:
        jobs = (delayed(work)(item) for item in items)
        yield from Parallel(n_jobs=-1, return_as="generator", max_nbytes=None)(jobs)
        return
    with pool:
        yield from pool.map(work, items)
