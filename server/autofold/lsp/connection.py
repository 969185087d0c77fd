"""JSON-RPC with one client. Messages are handled in order, and every request gets exactly one answer."""

import asyncio
import itertools
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from autofold.errors import AutofoldError
from autofold.lsp.errors import Code, ProtocolError, RefusedError
from autofold.lsp.messages import Id, Json, Malformed, Message, Notification, Request, Response, decode, encode
from autofold.lsp.telling import inert, log
from autofold.lsp.transport import Transport

Handler = Callable[[Request | Notification], object]
"""Returns a request's result, or a coroutine that makes it while later messages are handled."""

_CANCELLED = ProtocolError(Code.REQUEST_CANCELLED, "the request was cancelled")


class Connection:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._inbox: deque[Message | None] = deque()
        """None marks the end."""
        self._has_news = asyncio.Event()
        self._running: dict[asyncio.Task[object], Id] = {}
        self._awaited: dict[Id | None, asyncio.Future[Response]] = {}
        self._ids = itertools.count(1)

    async def listen(self, handler: Handler) -> None:
        """Until the input ends or `close` is called."""
        threading.Thread(target=self._read, args=[asyncio.get_running_loop()], daemon=True).start()
        while message := await self._next():
            self._handle(message, handler)
        self.cancel_running_requests()
        await asyncio.gather(*self._running, return_exceptions=True)

    def close(self) -> None:
        self._inbox.clear()
        self._receive(None)

    def cancel_running_requests(self) -> None:
        for task in self._running:
            task.cancel()

    def notify(self, method: str, params: Json) -> None:
        self._send({"method": method, "params": params})

    async def request(self, method: str, params: Json | None = None) -> Any:
        request_id = next(self._ids)
        self._awaited[request_id] = answer = asyncio.get_running_loop().create_future()
        self._send({"id": request_id, "method": method} | ({} if params is None else {"params": params}))
        try:
            response = await answer
        finally:
            del self._awaited[request_id]
        if response.error is not None:
            raise RefusedError(f"the client refused {method}: {response.error}")
        return response.result

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        """Runs in a thread, because asyncio cannot wait for standard input on Windows."""
        # The loop raises once it has closed, and then nobody is left to tell.
        with suppress(RuntimeError):
            try:
                for body in self._transport.bodies():
                    loop.call_soon_threadsafe(self._receive, decode(body))
            finally:
                loop.call_soon_threadsafe(self._receive, None)

    def _receive(self, message: Message | None) -> None:
        """A cancellation skips the queue, so that the work which it cancels is never started."""
        match message:
            case Notification("$/cancelRequest", {"id": request_id}):
                self._cancel(request_id)
            case _:
                self._inbox.append(message)
                self._has_news.set()

    def _cancel(self, request_id: object) -> None:
        for request in [each for each in self._inbox if isinstance(each, Request) and each.id == request_id]:
            self._inbox.remove(request)
            self._refuse(request.id, _CANCELLED)
        for task, running_id in self._running.items():
            if running_id == request_id:
                task.cancel()

    async def _next(self) -> Message | None:
        # Lets cancellations in, and lets the last request's coroutine start before an edit changes its document.
        await asyncio.sleep(0)
        while not self._inbox:
            self._has_news.clear()
            await self._has_news.wait()
        return self._inbox.popleft()

    def _handle(self, message: Message, handler: Handler) -> None:
        match message:
            case Request():
                self._answer(message.id, partial(handler, message))
            case Notification():
                try:
                    handler(message)
                except AutofoldError as error:
                    log.warning("%s was ignored: %s", message.method, error)
                except Exception:
                    log.exception("%s failed", message.method)
            case Response():
                if (answer := self._awaited.get(message.id)) and not answer.done():
                    answer.set_result(message)
            case Malformed():
                self._refuse(message.id, message.error)

    def _answer(self, request_id: Id, outcome: Callable[[], object]) -> None:
        try:
            result = outcome()
            if asyncio.iscoroutine(result):
                task = asyncio.create_task(result)
                self._running[task] = request_id
                task.add_done_callback(lambda _: self._answer(self._running.pop(task), task.result))
            else:
                self._send({"id": request_id, "result": result})
        except asyncio.CancelledError:
            self._refuse(request_id, _CANCELLED)
        except AutofoldError as error:
            self._refuse(request_id, error)
        except Exception as error:
            log.exception("A request failed")
            self._refuse(request_id, ProtocolError(Code.INTERNAL_ERROR, f"internal error: {error!r}"))

    def _refuse(self, request_id: Id | None, error: AutofoldError) -> None:
        code = error.code if isinstance(error, ProtocolError) else Code.REQUEST_FAILED
        self._send({"id": request_id, "error": {"code": code, "message": inert(str(error))}})

    def _send(self, fields: Json) -> None:
        try:
            self._transport.send(encode(fields))
        except OSError:
            self.close()
