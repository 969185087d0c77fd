"""All that the optimiser knows of what it chooses from."""

from typing import NamedTuple

from autofold.text.arrays import Ints


class Tree(NamedTuple):
    """A node can be open only if its parent is."""

    parent: Ints
    """An index, or -1 for a root."""
    cost: Ints
    """Of opening a node while its children stay closed, in any unit. Positive for each node that is ranked."""
