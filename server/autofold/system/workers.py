"""Spreads work on many files over all cores."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from autofold.errors import AutofoldError

Item = TypeVar("Item")
Result = TypeVar("Result")

_FEWEST_WORTH_A_POOL = 32
_CHUNK = 16
# A larger pool raises an error on Windows.
_MOST_WORKERS = 61


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def map_on_all_cores(function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Like `map`, in order. The function and its results must pickle."""
    if len(items) < _FEWEST_WORTH_A_POOL or core_count() == 1:
        yield from map(function, items)
        return

    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    worker_count = min(core_count(), len(items) // _CHUNK, _MOST_WORKERS)
    with outside_working_folder() as working_folder:
        pool = ProcessPoolExecutor(worker_count, initializer=settle_in, initargs=(working_folder,))
    try:
        # The workers start as the items are handed out, which `map` does before it returns.
        with outside_working_folder():
            results = pool.map(function, items, chunksize=_CHUNK)
        yield from results
    except BrokenExecutor as error:
        raise AutofoldError("a worker process was killed, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def outside_working_folder() -> Iterator[str]:
    """Start processes only in here. Yields the working folder, for `settle_in`.

    multiprocessing starts them as `python -c`, which imports from the folder that it is started in, and that may be a
    project's. PYTHONSAFEPATH would not do: it is ignored under `-E`, and does not cover a relative PYTHONPATH.
    """
    standard_library = Path(os.__file__).parent
    try:
        os.chdir(working_folder := Path.cwd())
    except OSError:
        # It was deleted, or is closed to us, so there is no way back.
        working_folder = standard_library
    os.chdir(standard_library)
    try:
        yield str(working_folder)
    finally:
        os.chdir(working_folder)


def settle_in(working_folder: str) -> None:
    """Run first in a worker: leaves Ctrl-C to the parent, and exits with it even if it is killed."""
    import signal
    import threading
    from multiprocessing import parent_process

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    os.chdir(working_folder)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
