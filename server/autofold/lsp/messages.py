"""JSON-RPC's three kinds of message. Their contents stay plain JSON."""

import json
from dataclasses import dataclass
from typing import Any

from autofold.lsp.errors import Code, ProtocolError

Json = dict[str, Any]
Id = int | str


@dataclass(frozen=True, eq=False)
class Request:
    id: Id
    method: str
    params: object


@dataclass(frozen=True)
class Notification:
    method: str
    params: object


@dataclass(frozen=True)
class Response:
    id: Id | None
    result: object
    error: object


@dataclass(frozen=True)
class Malformed:
    id: Id | None
    error: ProtocolError


Message = Request | Notification | Response | Malformed


def decode(body: bytes) -> Message:
    try:
        fields = json.loads(body.decode(errors="replace"))
    except (ValueError, RecursionError) as error:
        return Malformed(None, ProtocolError(Code.PARSE_ERROR, f"the message is not JSON: {error}"))
    if not isinstance(fields, dict):
        fields = {}
    message_id = fields["id"] if type(fields.get("id")) in (int, str) else None
    match fields:
        case {"method": str(method)} if "id" not in fields:
            return Notification(method, fields.get("params"))
        case {"method": str(method)} if message_id is not None:
            return Request(message_id, method, fields.get("params"))
        case {"result": _} | {"error": _}:
            return Response(message_id, fields.get("result"), fields.get("error"))
    return Malformed(message_id, ProtocolError(Code.INVALID_REQUEST, "not a request, a notification or a response"))


def encode(fields: Json) -> bytes:
    # A file's name may hold lone surrogates, and some clients drop a whole message in which they are escaped.
    text = json.dumps({"jsonrpc": "2.0", **fields}, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="replace")
