"""Spreading a job over the cores, with results in order whatever their number."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module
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
    for result in (_in_threads if using == "threads" else _in_processes)(work, items):
        results.append(result)
        progress(step, len(results) / len(items))
    return results


@contextmanager
def processes_starting(module: str) -> Iterator[None]:
    """Have the worker processes start, and import a module, while the block runs."""
    from joblib import cpu_count

    with ThreadPoolExecutor(1, initializer=_leave_interrupts_to_others) as meanwhile:
        meanwhile.submit(each, _load, [module] * cpu_count(), using="processes")
        yield


def _leave_interrupts_to_others() -> None:
    """Processes inherit this from the thread that starts them. Ctrl-C then stops the command, which
    stops them, in place of a traceback from each."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _load(module: str) -> None:
    import_module(module)


def _in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """joblib's own threads are polled for results, which would double the time of a short job."""
    from joblib import cpu_count  # slow to import, and a single text needs none of it

    with ThreadPoolExecutor(cpu_count()) as pool:
        yield from pool.map(work, items)


def _in_processes(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    from joblib import Parallel, delayed

    pool = Parallel(n_jobs=-1, return_as="generator", max_nbytes=None)
    return pool(delayed(work)(item) for item in items)
