"""The foldable regions of a text, as a tree in flat arrays."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from autofold.text.arrays import Bools, Ints


class Kind(IntEnum):
    HEADER = 0
    IMPORTS = 1
    DOC = 2
    COMMENT = 3
    TYPE = 4
    """The body of a top-level type, or of a namespace."""
    CLASS = 5
    """The body of a nested or local type."""
    ANONYMOUS = 6
    METHOD = 7
    CONSTRUCTOR = 8
    INITIALIZER = 9
    LAMBDA = 10
    LOOP = 11
    IF = 12
    ELSE = 13
    TRY = 14
    CATCH = 15
    FINALLY = 16
    SWITCH = 17
    CASE = 18
    BLOCK = 19
    ARRAY = 20
    STRING = 21
    SECTION = 22
    """Lines that the author put between a pair of fold markers."""
    FIELDS = 23
    SIGNATURE = 24
    OBJECT = 25
    """A literal whose entries have keys."""
    ARGUMENTS = 26
    ELEMENT = 27
    """Of markup in the code."""
    STATEMENTS = 28
    MEMBERS = 29


KIND_NAMES = [kind.name.lower() for kind in Kind]
COMMENTS = (Kind.HEADER, Kind.DOC, Kind.COMMENT)
CALLABLES = (Kind.METHOD, Kind.CONSTRUCTOR)
MEMBER_BODIES = (*CALLABLES, Kind.INITIALIZER, Kind.CLASS, Kind.TYPE)
TYPE_BODIES = (Kind.TYPE, Kind.CLASS, Kind.ANONYMOUS)
STATEMENT_BODIES = (
    *(*CALLABLES, Kind.INITIALIZER, Kind.LAMBDA, Kind.LOOP, Kind.IF, Kind.ELSE),
    *(Kind.TRY, Kind.CATCH, Kind.FINALLY, Kind.CASE, Kind.BLOCK),
)
RUNS = (Kind.STATEMENTS, Kind.MEMBERS)


class RegionOptions(NamedTuple):
    """The kinds that most editors do not fold, and that are off unless asked for."""

    fields: bool = False
    signatures: bool = False


@dataclass(frozen=True, eq=False)
class Regions:
    """One entry for each region, in order of first line, so a parent comes before its descendants.

    Collapsing a region hides the lines after `first_line`, through `last_line`. No region starts on the first or last
    line of another, and none cross.
    """

    kind: Ints
    parent: Ints
    """An index, or -1 at the top level."""
    first_line: Ints
    last_line: Ints
    head: Ints
    """The offset of the declaration or statement that a region is the body of. It runs up to `start`."""
    start: Ints
    end: Ints
    name_start: Ints
    name_end: Ints
    """The name that the head declares. An empty span if it declares none."""
    origin: Ints
    """Which of the candidates that were nested it is."""

    def __len__(self) -> int:
        return len(self.kind)

    def of_kind(self, *kinds: Kind) -> Bools:
        return _is_among(kinds)[self.kind]

    def starting_on(self, line: int) -> int | None:
        index = int(self.first_line.searchsorted(line))
        return index if index < len(self) and self.first_line[index] == line else None

    @cached_property
    def subtree_end(self) -> Ints:
        """Region `i`'s descendants are the regions after it and before `subtree_end[i]`."""
        return self.first_line.searchsorted(self.last_line)

    @cached_property
    def own_lines(self) -> Ints:
        """How many lines opening a region reveals while its children stay collapsed. At least 1."""
        hidden = self.last_line - self.first_line
        return np.asarray(hidden - np.bincount(self.parent + 1, hidden, len(self) + 1)[1:], np.intp)

    @cached_property
    def depth(self) -> Ints:
        return self.sum_on_path(np.asarray(self.parent >= 0))

    @cached_property
    def outline(self) -> Bools:
        """The regions that a first look never collapses: top-level types, and what only groups their members."""
        is_type = self.kind == Kind.TYPE
        at_member_level = self.sum_on_path(~self.of_kind(Kind.TYPE, Kind.SECTION, Kind.MEMBERS)) == 0
        holds_members = self.sum_in_subtree(self.of_kind(*MEMBER_BODIES, Kind.MEMBERS)) > 0
        return np.asarray(at_member_level & (is_type | holds_members))

    def nearest(self, wanted: Bools) -> Ints:
        """For each region, the nearest wanted one of it and its ancestors, or -1."""
        found = np.append(np.where(wanted, np.arange(len(self)), self.parent), -1)
        for _ in range(int(self.depth.max(initial=0) + 1).bit_length()):
            found = found[found]
        return found[:-1]

    def sum_on_path(self, values: Ints | Bools) -> Ints:
        """For each region, the sum over it and its ancestors."""
        leaving = np.bincount(self.subtree_end, values, len(self) + 1)[:-1]
        return np.cumsum(values - leaving).astype(np.intp)

    def sum_in_subtree(self, values: NDArray[Any]) -> NDArray[Any]:
        """For each region, the sum over it and its descendants. `values` has a row for each region."""
        through = np.cumsum(values, axis=0)
        sums: NDArray[Any] = through[self.subtree_end - 1] - through + values
        return sums

    def innermost_at(self, positions: Ints) -> Ints:
        """The innermost region around each byte offset, or -1."""
        # Where several regions end together, the outermost must have the last word.
        edges = np.concatenate(([-1], self.end[::-1], self.start))
        owners = np.concatenate(([-1], self.parent[::-1], np.arange(len(self))))
        order = edges.argsort(kind="stable")
        return owners[order][edges[order].searchsorted(positions, "right") - 1]


@cache
def _is_among(kinds: tuple[Kind, ...]) -> Bools:
    return np.array([kind in kinds for kind in Kind])


def nest(kind: Ints, first_line: Ints, last_line: Ints, offsets: Ints) -> Regions:
    """Builds the tree from candidates in any order, dropping or shortening those that would share a line.

    `offsets` has a column for each candidate: its head, start, end, name start and name end. Of those that start on
    one line the longest is kept, but a callback or a literal is preferred to the arguments around it.
    """
    head, start, end, name_start, name_end = offsets
    order = np.lexsort((start, kind != Kind.TYPE, -last_line, kind == Kind.ARGUMENTS, first_line))
    order = order[(last_line > first_line)[order]]
    firsts, lasts = first_line[order].tolist(), last_line[order].tolist()
    parents = [-1] * len(order)
    enclosing: list[int] = []
    for index, first in enumerate(firsts):
        while enclosing and lasts[enclosing[-1]] <= first:
            finished = enclosing.pop()
            if lasts[finished] == first:
                lasts[finished] -= 1
        if enclosing:
            parents[index] = parent = enclosing[-1]
            if firsts[parent] == first:
                lasts[index] = first
                continue
            if lasts[index] > lasts[parent]:
                lasts[index] = lasts[parent]
        enclosing.append(index)

    last_line = np.array(lasts, np.intp)
    kept = last_line > first_line[order]
    renumbered = np.append(np.cumsum(kept) - 1, -1)
    order = order[kept]
    parent_of = renumbered[np.array(parents, np.intp)[kept]]
    spans = head[order], start[order], end[order], name_start[order], name_end[order]
    return Regions(kind[order], parent_of, first_line[order], last_line[kept], *spans, order)
