"""Connects each message to its handler, and runs the server."""

import asyncio
import signal
from collections.abc import Callable
from functools import partial

from autofold.lsp import (
    commands,
    configuration,
    folding,
    hover,
    lifetime,
    overview,
    progress,
    projects,
    synchronization,
)
from autofold.lsp.connection import Connection
from autofold.lsp.errors import Code, ProtocolError
from autofold.lsp.messages import Notification, Request
from autofold.lsp.server import Phase, Server
from autofold.lsp.telling import start_logging
from autofold.lsp.transport import Transport

_REQUESTS: dict[str, Callable[[Server, object], object]] = {
    "initialize": lifetime.initialize,
    "shutdown": lifetime.shutdown,
    "textDocument/foldingRange": folding.folding_ranges,
    "textDocument/hover": hover.hover,
    "workspace/executeCommand": commands.execute,
    "autofold/plan": folding.plan,
    "autofold/captions": folding.captions,
    "autofold/overview": overview.overview,
}
_NOTIFICATIONS: dict[str, Callable[[Server, object], None]] = {
    "initialized": lifetime.initialized,
    "exit": lifetime.exit_now,
    "textDocument/didOpen": synchronization.did_open,
    "textDocument/didChange": synchronization.did_change,
    "textDocument/didSave": synchronization.did_save,
    "textDocument/didClose": synchronization.did_close,
    "window/workDoneProgress/cancel": progress.cancel,
    "workspace/didChangeWorkspaceFolders": projects.did_change_folders,
    projects.DID_CHANGE_FILES: projects.did_change_files,
    configuration.DID_CHANGE: configuration.did_change,
}


def serve(editor_process_id: int | None) -> int:
    """Returns the exit status that the specification asks for."""
    start_logging()
    # Ctrl-C ends the process outright, even in the middle of a long parse.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    server = Server(Connection(Transport()))
    try:
        asyncio.run(_run(server, editor_process_id))
    finally:
        server.worker.stop()
    return 0 if server.phase is Phase.SHUT_DOWN else 1


async def _run(server: Server, editor_process_id: int | None) -> None:
    lifetime.exit_with_editor(server, editor_process_id)
    await server.connection.listen(partial(_handle, server))


def _handle(server: Server, message: Request | Notification) -> object:
    lifetime.check_is_due(server, message.method)
    is_request = isinstance(message, Request)
    if handler := (_REQUESTS if is_request else _NOTIFICATIONS).get(message.method):
        return handler(server, message.params)
    if is_request:
        raise ProtocolError(Code.METHOD_NOT_FOUND, f"{message.method} is not a request that this server knows")
    return None
