"""Runs slow jobs in a second process, where they cannot hold up a fold.

A thread would not do: it would take turns with every request at Python's global lock.
"""

import asyncio
import itertools
from collections.abc import Callable
from typing import Any

from autofold.lsp.worker_process import ProcessStoppedError, WorkerProcess, advance, begin, forget
from autofold.system.steps import Result, Steps

_IDLE_SECONDS = 120


class Worker:
    """The process starts with the first job, and gives its memory back when it has been idle for a while."""

    def __init__(self) -> None:
        self._process: WorkerProcess | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        self._job_numbers = itertools.count()
        self._jobs_running = 0

    async def step_through(
        self, job: Callable[[], Steps[Result]], report: Callable[[int, int], None] = lambda done, total: None
    ) -> Result:
        """Runs a long job in slices, between which other jobs get their turn and this one can be cancelled.

        The job and its result must pickle.
        """
        number = next(self._job_numbers)
        self._jobs_running += 1
        if self._idle_timer:
            self._idle_timer.cancel()
        try:
            process = await self._begin(number, job)
            while isinstance(outcome := await process.call(advance, number), tuple):
                report(*outcome)
        except asyncio.CancelledError:
            if self._process:
                self._process.call_unawaited(forget, number)
            raise
        finally:
            self._jobs_running -= 1
            if not self._jobs_running:
                self._idle_timer = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self.stop)
        result: Result = outcome.value
        return result

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process = None

    async def _begin(self, number: int, job: Callable[[], Steps[Any]]) -> WorkerProcess:
        """A process that died before this job is replaced. Only a call can tell for sure that it did."""
        if process := self._process:
            try:
                await process.call(begin, number, job)
                return process
            except ProcessStoppedError:
                if process is self._process:
                    self.stop()
        process = self._process = self._process or WorkerProcess()
        await process.call(begin, number, job)
        return process
