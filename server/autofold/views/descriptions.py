"""A file's methods with a line on each, as text or JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from autofold.text.method import DescribedMethod
from autofold.views.terminal import printable


def as_json(path: str, methods: Sequence[DescribedMethod]) -> str:
    entries = [{key: value for key, value in asdict(one).items() if key != "lender" or value} for one in methods]
    return json.dumps({"path": path, "methods": entries}) + "\n"


def as_text(path: str, methods: Sequence[DescribedMethod]) -> str:
    """Lines start with `path:line:`, which terminals and editors turn into links."""
    return "".join(
        printable(f"{path}:{method.line}: {method.name}: {method.text}{_mark(method)}\n") for method in methods
    )


def _mark(method: DescribedMethod) -> str:
    if method.source != "model":
        return f" (from {method.lender})" if method.lender else ""
    return " (generated)" if method.shown else " (generated; unsure or obvious)"
