"""Spreads work on many files over all cores."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from autofold.errors import AutofoldError

Item = TypeVar("Item")
Result = TypeVar("Result")

_FEWEST_WORTH_A_POOL = 32
_CHUNK = 16


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def map_on_all_cores(function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Like `map`, in order. The function and its results must pickle."""
    if len(items) < _FEWEST_WORTH_A_POOL or core_count() == 1:
        yield from map(function, items)
        return

    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(min(core_count(), len(items) // _CHUNK), initializer=depend_on_parent)
    try:
        yield from pool.map(function, items, chunksize=_CHUNK)
    except BrokenExecutor as error:
        raise AutofoldError("a worker process was killed, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def depend_on_parent() -> None:
    """Run in a worker: leaves Ctrl-C to the parent, and exits with it even if it is killed."""
    from multiprocessing import parent_process

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
