"""Reads and checks what the client sends, which arrives as plain JSON."""

from fractions import Fraction
from typing import Any, TypeVar

from autofold.errors import AutofoldError
from autofold.lsp.errors import BadRequestError
from autofold.planning.ratio import parse_ratio

Value = TypeVar("Value")

_TYPE_NAMES: dict[type, str] = {str: "a string", int: "an integer", list: "a list", dict: "an object"}


def lookup(params: object, path: str) -> Any:
    """The value at a path such as `textDocument.uri`, or None."""
    for key in path.split("."):
        params = params.get(key) if isinstance(params, dict) else None
    return params


def required(params: object, path: str, kind: type[Value]) -> Value:
    value = lookup(params, path)
    if type(value) is not kind:
        raise BadRequestError(f"malformed parameters: {path} must be {_TYPE_NAMES[kind]}")
    return value


def optional(params: object, path: str, kind: type[Value]) -> Value | None:
    return None if lookup(params, path) is None else required(params, path, kind)


def document_uri(params: object) -> str:
    return uri(lookup(params, "textDocument.uri"))


def uri(value: object) -> str:
    if not isinstance(value, str):
        raise BadRequestError(f"malformed parameters: expected a URI as a string, and got {value!r}")
    return value


def ratio(value: object) -> Fraction:
    try:
        return parse_ratio(value)
    except AutofoldError as error:
        raise BadRequestError(str(error)) from error


def lines(params: object, path: str) -> list[int]:
    numbers = optional(params, path, list) or []
    if any(type(number) is not int for number in numbers):
        raise BadRequestError(f"{path} must be a list of line numbers")
    return numbers
