"""The protocol's error codes, and the failures that carry one."""

from enum import IntEnum

from autofold.errors import AutofoldError


class Code(IntEnum):
    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    SERVER_NOT_INITIALIZED = -32002
    REQUEST_CANCELLED = -32800
    REQUEST_FAILED = -32803


class ProtocolError(AutofoldError):
    """Any other `AutofoldError` is answered as `REQUEST_FAILED`."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code


class BadRequestError(ProtocolError):
    """The client asked for something that makes no sense."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.INVALID_PARAMS, message)


class RefusedError(AutofoldError):
    """The client answered a request of ours with an error."""
