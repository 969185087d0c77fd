"""What happens once the client is ready, and when it is gone."""

import asyncio
import gc
import os
import sys

from lsprotocol import types

from autofold.errors import AutofoldError
from autofold.lsp import configuration
from autofold.lsp.server import Server
from autofold.models.shipped import folding_models

_WATCH_SECONDS = 2


def initialized(server: Server, _: types.InitializedParams) -> None:
    configuration.start_following(server)
    server.in_background(_exit_with_editor(server))
    try:
        folding_models()
    except AutofoldError as error:
        server.tell_user(str(error))
    # The protocol's thousands of classes would otherwise be walked by every full collection, in mid-request.
    gc.freeze()


async def _exit_with_editor(server: Server) -> None:
    """An editor's death usually closes our input, but not if another of its children holds the pipe open."""
    # An editor outside our container has an id that means nothing here. On Windows, `os.kill` cannot merely ask.
    editor = server.process_id
    if sys.platform == "win32" or not editor or not _is_alive(editor):
        return
    while _is_alive(editor):
        await asyncio.sleep(_WATCH_SECONDS)
    # The thread that waits for input would block an orderly exit.
    os._exit(1)


def _is_alive(process_id: int) -> bool:
    try:
        os.kill(process_id, 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return True
