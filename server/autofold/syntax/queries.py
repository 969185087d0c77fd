"""Runs a language's queries.

Each pattern has one capture that gives its role, such as `@method` or `@call`. Its other captures are parts, such as
`@name`. A capture that starts with an underscore only serves a predicate.
"""

import tree_sitter
from tree_sitter import Node

Captures = dict[str, list[Node]]
Match = tuple[int, str, Captures]
"""The pattern's place in the query, its role, and what it captured."""

_PARTS = frozenset(["body", "definition", "name", "opener", "receiver", "subject", "target", "value", "wrapped"])


class Query:
    def __init__(self, grammar: tree_sitter.Language, patterns: str) -> None:
        # Even an empty query takes milliseconds to compile.
        self._query = tree_sitter.Query(grammar, patterns) if patterns else None
        self._roles: dict[int, str] = {}

    def matches(self, node: Node, span: tuple[int, int] | None = None, depth: int | None = None) -> list[Match]:
        """With a span, only those that touch it. With a depth, only those that start no further below the node."""
        if self._query is None:
            return []
        cursor, roles = tree_sitter.QueryCursor(self._query), self._roles
        if span:
            cursor.set_byte_range(*span)
        if depth is not None:
            cursor.set_max_start_depth(depth)
        return [
            (pattern, roles.get(pattern) or self._role(pattern, captures), captures)
            for pattern, captures in cursor.matches(node)
        ]

    def _role(self, pattern: int, captures: Captures) -> str:
        (self._roles[pattern],) = (name for name in captures if name not in _PARTS and not name.startswith("_"))
        return self._roles[pattern]
