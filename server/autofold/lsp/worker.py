"""Runs slow jobs in a second process, where they cannot hold up a fold.

A thread would not do: it would take turns with every request at Python's global lock.
"""

import asyncio
import itertools
import multiprocessing
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from autofold.errors import AutofoldError
from autofold.system.steps import Result, Steps
from autofold.system.workers import depend_on_parent

_IDLE_SECONDS = 120
_SLICE_SECONDS = 0.2


class Worker:
    """The process starts with the first job, and gives its memory back when it has been idle for a while."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        self._job_numbers = itertools.count()

    async def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        """The function, its arguments and its result must pickle."""
        pool, loop = self._started(), asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(pool, function, *arguments)
        except BrokenProcessPool as error:
            if pool is self._pool:
                self._pool = None
            raise AutofoldError("the background process stopped; please try again") from error
        finally:
            if self._idle_timer:
                self._idle_timer.cancel()
            self._idle_timer = loop.call_later(_IDLE_SECONDS, self._retire)

    async def step_through(self, job: Callable[[], Steps[Result]], report: Callable[[int, int], None]) -> Result:
        """Runs a long job in slices, between which other jobs get their turn and this one can be cancelled."""
        number = next(self._job_numbers)
        try:
            await self.call(_begin, number, job)
            while isinstance(outcome := await self.call(_advance, number), tuple):
                report(*outcome)
        except asyncio.CancelledError:
            if self._pool:
                self._pool.submit(_forget, number)
            raise
        result: Result = outcome.value
        return result

    def kill(self) -> None:
        for process in multiprocessing.active_children():
            process.kill()
        self._retire()

    def _started(self) -> ProcessPoolExecutor:
        if self._idle_timer:
            self._idle_timer.cancel()
        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
        return self._pool

    def _retire(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None


# The rest runs in the worker.

_jobs: dict[int, Steps[Any]] = {}


def _settle_in() -> None:
    depend_on_parent()
    # Standard output is the editor's channel.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if sys.platform != "win32":
        os.nice(10)


def _begin(number: int, job: Callable[[], Steps[Any]]) -> None:
    _jobs[number] = job()


def _advance(number: int) -> tuple[int, int] | StopIteration:
    job, deadline = _jobs.pop(number), time.monotonic() + _SLICE_SECONDS
    try:
        progress = next(job)
        while time.monotonic() < deadline:
            progress = next(job)
    except StopIteration as finished:
        return StopIteration(finished.value)
    _jobs[number] = job
    return progress


def _forget(number: int) -> None:
    _jobs.pop(number, None)
