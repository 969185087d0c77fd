"""Groups siblings into runs: the paragraphs of a long body, and the members of a long type or file."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from tree_sitter import Node

from autofold.syntax.parsing import Parsed
from autofold.text.regions import MEMBER_BODIES, STATEMENT_BODIES, TYPE_BODIES, Kind, Regions, nest

# With fewer lines of its own, a body opens at a cost that needs no dividing.
_FEWEST_LINES = 24


class _Sizes(NamedTuple):
    """In siblings. A run ends at a blank line once it has `fewest`, and anywhere once it has `most`."""

    fewest: int
    most: int


_SIZES = {Kind.STATEMENTS: _Sizes(4, 10), Kind.MEMBERS: _Sizes(12, 24)}
_SHORTEST_RUN = 3


class _Sibling(NamedTuple):
    start: int
    end: int
    first_line: int
    last_line: int


def add_runs(parsed: Parsed, blocks: Regions, nodes: Sequence[Node]) -> tuple[Regions, list[Node]]:
    """The blocks with the runs among them, and the node that holds each run.

    A region's origin is its index among the blocks or, for a run, their number plus its index among the runs.
    """
    grouper = _Grouper(parsed, blocks)
    is_long = (blocks.own_lines >= _FEWEST_LINES) & (blocks.origin < len(nodes))
    for block in np.flatnonzero(is_long & blocks.of_kind(*STATEMENT_BODIES, *TYPE_BODIES)).tolist():
        kind = Kind.MEMBERS if blocks.kind.item(block) in TYPE_BODIES else Kind.STATEMENTS
        first_hidden = parsed.source.line_starts.item(blocks.first_line.item(block) + 1)
        grouper.group(kind, nodes[blocks.origin.item(block)], first_hidden, blocks.last_line.item(block))
    if parsed.source.line_count - blocks.own_lines.sum() >= _FEWEST_LINES:
        grouper.group_top_level()

    runs = np.array(grouper.runs, np.intp).reshape(-1, 5).T
    offsets = blocks.head, blocks.start, blocks.end, blocks.name_start, blocks.name_end
    # A run has no head and no name, so those are empty spans at its start.
    columns = np.hstack(
        (np.stack((blocks.kind, blocks.first_line, blocks.last_line, *offsets)), runs[[0, 1, 2, 3, 3, 4, 3, 3]])
    )
    return nest(columns[0], columns[1], columns[2], columns[3:]), grouper.holders


def _holds_any(group: list[_Sibling], positions: list[int]) -> bool:
    return bisect(positions, group[0].start) < bisect(positions, group[-1].end)


class _Grouper:
    def __init__(self, parsed: Parsed, blocks: Regions) -> None:
        self._parsed = parsed
        self._blocks = blocks
        self._taken = {*blocks.first_line.tolist(), *blocks.last_line.tolist()}
        self._member_starts = blocks.start[blocks.of_kind(*MEMBER_BODIES)].tolist()
        self.runs: list[tuple[Kind, int, int, int, int]] = []
        self.holders: list[Node] = []

    def group(self, kind: Kind, holder: Node, start: int, last_line: int) -> None:
        siblings = [sibling for sibling in self._siblings(holder, start) if sibling.last_line <= last_line]
        groups = list(self._groups(siblings, _SIZES[kind]))
        # One run of all its siblings would add nothing to the body.
        for group in groups if len(groups) > 1 else ():
            # Functions inside a function are an outline of it, which a run should not hide.
            if kind is Kind.MEMBERS or not _holds_any(group, self._member_starts):
                self._add(kind, holder, group)

    def group_top_level(self) -> None:
        """The paragraphs of a script are statements, and all else is the file's members."""
        parsed, blocks = self._parsed, self._blocks
        preamble = blocks.end[blocks.of_kind(Kind.HEADER, Kind.IMPORTS) & (blocks.parent < 0)]
        siblings = self._siblings(parsed.root, int(preamble.max(initial=0)))
        members: list[_Sibling] = []
        # Here a callback, such as a test or the handler of a route, is as good as a declared function.
        function_starts = blocks.start[blocks.of_kind(*MEMBER_BODIES, Kind.LAMBDA)].tolist()
        for group in self._groups(siblings, _SIZES[Kind.STATEMENTS]) if parsed.script_steps else [siblings]:
            is_script = any(sibling.start in parsed.script_steps for sibling in group)
            if is_script and not _holds_any(group, function_starts):
                self._add_members(members)
                self._add(Kind.STATEMENTS, parsed.root, group)
                members = []
            else:
                members += group
        self._add_members(members)

    def _add_members(self, members: list[_Sibling]) -> None:
        for group in self._groups(members, _SIZES[Kind.MEMBERS]):
            self._add(Kind.MEMBERS, self._parsed.root, group)

    def _siblings(self, holder: Node, start: int) -> list[_Sibling]:
        source = self._parsed.source
        spans = [child.byte_range for child in self._parsed.children(holder, start, len(source.data))]
        starts, ends = np.array(spans, np.intp).reshape(-1, 2).T.clip(max=len(source.data))
        columns = starts, ends, source.lines_at(starts), source.lines_at(ends - 1)
        return list(map(_Sibling._make, np.stack(columns, axis=1).tolist()))

    def _groups(self, siblings: list[_Sibling], sizes: _Sizes) -> Iterator[list[_Sibling]]:
        """A comment stays with the code below it, and counts for nothing."""
        code, first, count, is_comment = self._parsed.code, 0, 0, False
        for index, sibling in enumerate(siblings):
            if count >= sizes.fewest and not is_comment:
                gap = sibling.first_line - siblings[index - 1].last_line
                if gap > 1 or (gap and (count >= sizes.most or code[sibling.start] == ord(" "))):
                    yield siblings[first:index]
                    first, count = index, 0
            is_comment = code[sibling.start] == ord(" ") and sibling.first_line > siblings[index - 1].last_line
            count += code[sibling.start] != ord(" ")
        if siblings:
            yield siblings[first:]

    def _add(self, kind: Kind, holder: Node, group: list[_Sibling]) -> None:
        last = group[-1]
        for index in range(len(group) - _SHORTEST_RUN + 1):
            if (line := self._starting_line(kind, group, index)) is not None:
                if self._crosses_nothing(line, last.last_line):
                    start = self._parsed.source.line_starts.item(line + 1) - 1
                    self.runs.append((kind, line, last.last_line, start, last.end))
                    self.holders.append(holder)
                    self._taken.add(last.last_line)
                return

    def _starting_line(self, kind: Kind, group: list[_Sibling], index: int) -> int | None:
        """That of a sibling which has one line to itself, or the blank line above it, so that none is cut in half."""
        line = group[index].first_line
        is_alone = group[index].last_line == line < group[index + 1].first_line
        is_free = is_alone and line not in self._taken
        if is_free and kind is Kind.STATEMENTS:
            return line
        if line and line - 1 not in self._taken and not self._parsed.source.line(line - 1).strip():
            return line - 1
        return line if is_free else None

    def _crosses_nothing(self, first_line: int, last_line: int) -> bool:
        """Sections, imports and runs of comments do not follow the tree of siblings, so this needs checking."""
        blocks = self._blocks
        first, last = blocks.first_line.searchsorted((first_line, last_line + 1))
        if first < last and blocks.last_line[first:last].max() > last_line:
            return False
        around = int(first) - 1
        while around >= 0 and blocks.last_line.item(around) < first_line:
            around = blocks.parent.item(around)
        return around < 0 or blocks.last_line.item(around) >= last_line
