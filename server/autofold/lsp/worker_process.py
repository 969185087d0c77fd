"""The worker's process, and both ends of the pipe to it.

A process pool would do this too, but its semaphores are reported as leaked whenever the server is killed.
"""

import asyncio
import multiprocessing
import os
import sys
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from autofold.errors import AutofoldError
from autofold.system.steps import Result, Steps
from autofold.system.workers import outside_working_folder, settle_in

_SLICE_SECONDS = 0.2


class ProcessStoppedError(AutofoldError):
    def __init__(self) -> None:
        super().__init__("the background process stopped; please try again")


class WorkerProcess:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        with far_end, outside_working_folder() as working_folder:
            self._process = context.Process(target=_answer_calls, args=(far_end, working_folder))
            self._process.start()
        # One thread, so that calls take turns at the pipe.
        self._caller = ThreadPoolExecutor(1)

    async def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        return await asyncio.wrap_future(self._caller.submit(self._call, function, arguments))

    def call_unawaited(self, function: Callable[..., None], *arguments: object) -> None:
        self._caller.submit(self._call, function, arguments)

    def kill(self) -> None:
        """Calls that are under way, and any later ones, raise `ProcessStoppedError`."""
        self._process.kill()
        self._process.join()

    def _call(self, function: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
        result: Result
        try:
            self._pipe.send((function, arguments))
            result, failure = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise ProcessStoppedError from error
        if failure:
            raise failure
        return result


# The rest runs in the worker.

_jobs: dict[int, Steps[Any]] = {}


def begin(number: int, job: Callable[[], Steps[Any]]) -> None:
    _jobs[number] = job()


def advance(number: int) -> tuple[int, int] | StopIteration:
    job, deadline = _jobs.pop(number), time.monotonic() + _SLICE_SECONDS
    try:
        progress = next(job)
        while time.monotonic() < deadline:
            progress = next(job)
    except StopIteration as finished:
        return StopIteration(finished.value)
    _jobs[number] = job
    return progress


def forget(number: int) -> None:
    _jobs.pop(number, None)


def _answer_calls(pipe: Connection, working_folder: str) -> None:
    settle_in(working_folder)
    if sys.platform != "win32":
        os.nice(10)
    # The pipe breaks when the server ends.
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(*pipe.recv()))


def _outcome(function: Callable[..., object], arguments: tuple[object, ...]) -> tuple[object, Exception | None]:
    try:
        return function(*arguments), None
    except Exception as error:
        # A traceback does not pickle.
        error.add_note(traceback.format_exc())
        return None, error
