"""Runs a long job in the worker, with progress that the user can see and cancel."""

import asyncio
import itertools
from collections.abc import Callable

from autofold.lsp.errors import RefusedError
from autofold.lsp.parameters import required
from autofold.lsp.server import Server
from autofold.lsp.telling import inert
from autofold.system.steps import Result, Steps

_tokens = (f"autofold-{number}" for number in itertools.count(1))


async def run_with_progress(server: Server, title: str, job: Callable[[], Steps[Result]]) -> Result:
    """If the user cancels the progress, the task that awaits this is cancelled."""
    token = next(_tokens)
    if not await _is_accepted(server, token):
        return await server.worker.step_through(job)

    def send(kind: str, **fields: object) -> None:
        server.connection.notify("$/progress", {"token": token, "value": {"kind": kind, **fields}})

    def report(done: int, total: int) -> None:
        send("report", message=f"{done} of {total} files", percentage=100 * done // total)

    send("begin", title=inert(title), cancellable=True, percentage=0)
    server.cancellable[token] = work = asyncio.create_task(server.worker.step_through(job, report))
    try:
        return await work
    finally:
        del server.cancellable[token]
        send("end")


def cancel(server: Server, params: object) -> None:
    if work := server.cancellable.get(required(params, "token", str)):
        work.cancel()


async def _is_accepted(server: Server, token: str) -> bool:
    if not server.client.shows_progress:
        return False
    try:
        await server.connection.request("window/workDoneProgress/create", {"token": token})
    except RefusedError:
        return False
    return True
