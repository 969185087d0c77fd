"""The server's life, from `initialize` until the client is gone."""

import asyncio
import gc
import os
import sys
from importlib.metadata import version

from autofold.analysis import LANGUAGE_IDS, load_models
from autofold.errors import AutofoldError
from autofold.lsp import configuration, parameters, projects
from autofold.lsp.capabilities import ClientCapabilities
from autofold.lsp.commands import COMMANDS
from autofold.lsp.errors import Code, ProtocolError
from autofold.lsp.messages import Json
from autofold.lsp.server import Phase, Server

_WATCH_SECONDS = 2
_FULL_SYNCHRONIZATION = 1


def check_is_due(server: Server, method: str) -> None:
    if method == "exit":
        return
    if server.phase is Phase.SHUT_DOWN:
        raise ProtocolError(Code.INVALID_REQUEST, "the server has been shut down")
    if server.phase is Phase.STARTING and method != "initialize":
        raise ProtocolError(Code.SERVER_NOT_INITIALIZED, "the server has not been initialized")
    if server.phase is Phase.RUNNING and method == "initialize":
        raise ProtocolError(Code.INVALID_REQUEST, "the server is already initialized")


def initialize(server: Server, params: object) -> Json:
    server.client = ClientCapabilities.read(parameters.required(params, "capabilities", dict))
    server.folders = projects.initial_folders(params)
    exit_with_editor(server, parameters.optional(params, "processId", int))
    configuration.initialize(server, parameters.lookup(params, "initializationOptions"))
    server.phase = Phase.RUNNING
    return {
        "capabilities": {
            "experimental": {"autofold": {"languages": list(LANGUAGE_IDS)}},
            "positionEncoding": server.client.position_encoding,
            "textDocumentSync": {"openClose": True, "change": _FULL_SYNCHRONIZATION, "save": True},
            "foldingRangeProvider": True,
            "hoverProvider": True,
            "executeCommandProvider": {"commands": list(COMMANDS)},
            "workspace": {"workspaceFolders": {"supported": True, "changeNotifications": True}},
        },
        "serverInfo": {"name": "autofold", "version": version("autofold-lsp")},
    }


def initialized(server: Server, _: object) -> None:
    configuration.start_following(server)
    projects.start_watching(server)
    try:
        load_models()
    except AutofoldError as error:
        server.tell_user(str(error))
    # All that was imported would otherwise be walked by every full collection, in mid-request.
    gc.freeze()


def shutdown(server: Server, _: object) -> None:
    server.phase = Phase.SHUT_DOWN
    server.connection.cancel_running_requests()


def exit_now(server: Server, _: object) -> None:
    server.connection.close()


def exit_with_editor(server: Server, process_id: int | None) -> None:
    """An editor's death usually closes our input, but not if another of its children holds the pipe open."""
    # An editor outside our container has an id that means nothing here. On Windows, `os.kill` cannot merely ask.
    if sys.platform != "win32" and process_id and _is_alive(process_id):
        server.in_background(_watch(server, process_id))


async def _watch(server: Server, process_id: int) -> None:
    while _is_alive(process_id):
        await asyncio.sleep(_WATCH_SECONDS)
    server.connection.close()


def _is_alive(process_id: int) -> bool:
    try:
        os.kill(process_id, 0)
    except (ProcessLookupError, OverflowError):
        return False
    except PermissionError:
        pass
    return True
