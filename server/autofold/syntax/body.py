"""The statements that a caption speaks of."""

from typing import NamedTuple

from tree_sitter import Node

from autofold.text.regions import CALLABLES, Kind


class Body(NamedTuple):
    """Without the delimiters around them."""

    kind: int
    node: Node
    """Holds them, and perhaps more."""
    head: int
    """Where the declaration or statement that owns them starts."""
    start: int
    end: int
    name: bytes = b""

    @property
    def is_function(self) -> bool:
        """Whether leaving it is the normal thing, and its variables end with it."""
        return self.kind in _FUNCTIONS


_FUNCTIONS = frozenset((*CALLABLES, Kind.LAMBDA))
