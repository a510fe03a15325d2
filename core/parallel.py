"""A parallel map over threads or processes, whose results keep their order."""

import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from typing import Any, Literal

from quillprint.core.progress import Progress, silent

_inherited: Callable[[Any], Any]
"""In a forked worker: the function that it applies."""


def parallel_map[Item, Result](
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
    return _collected(_spread(work, items, using), len(items), step, progress)


def fork_map[Item, Result](
    work: Callable[[Item], Result],
    items: Sequence[Item],
    together: bool,
    step: str,
    progress: Progress,
) -> list[Result]:
    """`work(item)` for a few items, where `work` is too large to pickle: in a fork each if they may
    run `together` and forking is safe, and otherwise one after another."""
    results = _forked(work, items, len(items)) if together and _may_fork() else map(work, items)
    return _collected(results, len(items), step, progress)


@contextmanager
def prefetch(fill_cache: Callable[[], object]) -> Iterator[None]:
    """Run a cached computation in a forked process during the block, if forking is safe.

    The caller still asks for the result afterwards, and meets any error then.
    """
    if not _may_fork():
        yield
        return

    def try_it() -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        with suppress(Exception):
            fill_cache()

    child = get_context("fork").Process(target=try_it)
    with _forking():
        child.start()
    try:
        yield
    finally:
        child.join()


def _collected[Result](
    results: Iterator[Result], count: int, step: str, progress: Progress
) -> list[Result]:
    progress(step, 0)
    collected = []
    for result in results:
        collected.append(result)
        progress(step, len(collected) / count)
    return collected


def _spread[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], using: str
) -> Iterator[Result]:
    from joblib import Parallel, cpu_count, delayed  # slow to import; a single text needs none

    if using == "processes" and not _may_fork():
        jobs = (delayed(work)(item) for item in items)
        yield from Parallel(n_jobs=-1, return_as="generator", max_nbytes=None)(jobs)
        return
    workers = min(cpu_count(), len(items))
    if using == "threads":  # joblib's are polled for results, which doubles a short job's time
        with futures.ThreadPoolExecutor(workers) as threads:
            yield from threads.map(work, items)
        return
    yield from _forked(work, items, workers)


def _forked[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], workers: int
) -> Iterator[Result]:
    """The workers inherit `work`, so only the items and the results are pickled."""
    with futures.ProcessPoolExecutor(workers, get_context("fork"), _inherit, (work,)) as forks:
        try:
            with _forking():
                results = forks.map(_run_inherited, items)
            yield from results
        except KeyboardInterrupt:
            forks.terminate_workers()
            raise


def _inherit(work: Callable[[Any], Any]) -> None:
    global _inherited
    _inherited = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _run_inherited(item: Any) -> Any:
    return _inherited(item)


def _may_fork() -> bool:
    """A fork spares each worker seconds of imports, but is safe only without other threads."""
    return sys.platform == "linux" and threading.active_count() == 1


@contextmanager
def _forking() -> Iterator[None]:
    """Silence Python's warning of native threads. Those here are OpenBLAS's and that of Arrow's
    jemalloc, and both libraries make a fork safe through `pthread_atfork`."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "This process .* is multi-threaded", DeprecationWarning)
        yield
