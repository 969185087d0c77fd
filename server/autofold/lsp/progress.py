"""Runs a long job in the worker, with progress that the user can see and cancel."""

import asyncio
import uuid
from collections.abc import Callable

from lsprotocol import types

from autofold.lsp.server import Server
from autofold.system.steps import Result, Steps


async def run_with_progress(server: Server, title: str, job: Callable[[], Steps[Result]]) -> Result:
    """If the user cancels the progress, the task that awaits this is cancelled."""
    if not server.client_has("window.work_done_progress"):
        return await server.worker.step_through(job, lambda done, total: None)

    progress, token, task = server.work_done_progress, str(uuid.uuid4()), asyncio.current_task()

    def report(done: int, total: int) -> None:
        message = f"{done} of {total} files"
        progress.report(token, types.WorkDoneProgressReport(message=message, percentage=100 * done // total))

    await progress.create_async(token)
    progress.begin(token, types.WorkDoneProgressBegin(title, cancellable=True, percentage=0))
    progress.tokens[token].add_done_callback(lambda _: task and task.cancel())
    try:
        return await server.worker.step_through(job, report)
    finally:
        progress.end(token, types.WorkDoneProgressEnd())
