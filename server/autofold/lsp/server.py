"""What the server knows. The modules that answer requests all work on this."""

import asyncio
from collections import OrderedDict
from collections.abc import Coroutine
from enum import Enum, auto
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

from autofold.errors import AutofoldError
from autofold.lsp.capabilities import ClientCapabilities
from autofold.lsp.connection import Connection
from autofold.lsp.document import Document
from autofold.lsp.errors import BadRequestError
from autofold.lsp.settings import Settings
from autofold.lsp.telling import inert, log
from autofold.lsp.worker import Worker
from autofold.lsp.workspace import Workspace
from autofold.text.method import Description

Result = TypeVar("Result")

_ERROR_MESSAGE = 1


class Phase(Enum):
    STARTING = auto()
    RUNNING = auto()
    SHUT_DOWN = auto()


class Server:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.phase = Phase.STARTING
        self.client = ClientCapabilities.read({})
        self.initial_settings = self.settings = Settings()
        self.settings_request: asyncio.Task[None] | None = None
        self.commanded_ratio: Fraction | None = None
        self.documents: dict[str, Document] = {}
        self.folders: set[Path] = set()
        self.workspaces: dict[Path, Workspace] = {}
        """The folders that are being read."""
        self.descriptions: OrderedDict[int, Description] = OrderedDict()
        """By method key, the least recently used first."""
        self.cancellable: dict[str, asyncio.Task[Any]] = {}
        """The tasks that show progress, by its token."""
        self.worker = Worker()
        self._told: set[str] = set()
        self._tasks: set[asyncio.Task[Any]] = set()

    def document(self, uri: str) -> Document:
        if uri not in self.documents:
            raise BadRequestError(f"{uri} is not open")
        return self.documents[uri]

    def ratio_of(self, document: Document) -> Fraction:
        return next(ratio for ratio in (document.ratio, self.commanded_ratio, self.settings.ratio) if ratio is not None)

    def tell_user(self, problem: str) -> None:
        self.connection.notify("window/showMessage", {"type": _ERROR_MESSAGE, "message": inert(f"Autofold: {problem}")})

    def tell_user_once(self, problem: str) -> None:
        if problem not in self._told:
            self._told.add(problem)
            self.tell_user(problem)

    def refresh_folds(self) -> None:
        if self.client.refreshes_folds:
            self.in_background(self.connection.request("workspace/foldingRange/refresh"))

    def announce_captions(self, document: Document) -> None:
        identifier = {"uri": document.uri, "version": document.version}
        self.connection.notify("autofold/captionsChanged", {"textDocument": identifier})
        # Only collapsed ranges carry captions. A client that asks for all ranges could refold on a refresh.
        if self.settings.ranges == "collapsed":
            self.refresh_folds()

    def in_background(self, work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result | None]:
        """Starts work that no request waits for. Its failure is logged, and its result is then None."""

        async def guarded() -> Result | None:
            try:
                return await work
            except AutofoldError as error:
                log.warning("%s", error)
            except Exception:
                log.exception("A background job failed")
            return None

        task = asyncio.create_task(guarded())
        # The event loop holds only weak references to tasks.
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())
        return task
