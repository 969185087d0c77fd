"""Finds blocks with no grammar, and decides by indentation which bracket is at fault when they do not balance."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from autofold.text.patterns import deferred
from autofold.text.source import Source, Span

_OPEN, _CLOSE = b"{}"
_OPENER_OF = dict(zip(b")]}", b"([{", strict=True))
_WIDEST_MARGIN = 400
_LINE = deferred(rb"^[ \t\f]*+\S.*", re.MULTILINE)
_BRACE = deferred(rb"[{}]")
_CONTINUES_BLOCK = deferred(rb"case\b|default\s*[:-]|\w+\s*:\s|[{}]")


class Braces(NamedTuple):
    pairs: list[Span]
    """Every block, from its `{` to just past its `}`, or past its last code if the `}` is missing."""
    missing: list[int]
    """Where a `}` should have stood."""
    stray: list[int]
    """Each `}` that closes nothing."""


class _Line(NamedTuple):
    start: int
    end: int
    """Both without the white space around its code."""
    indent: int
    statement_indent: int
    """That of the line on which its statement began."""
    braces: list[int]

    def lines_up_with(self, header: "_Line") -> bool:
        return self.indent in (header.indent, header.statement_indent)


def unmatched_brackets(code: bytes) -> list[int]:
    """The positions of those that close nothing or are never closed. None is paired across a brace."""
    unclosed: list[int] = []
    unmatched, depth = [], 0
    for position in _positions(code, b"()[]{}"):
        bracket = code[position]
        if bracket == _CLOSE and depth:
            while code[unclosed[-1]] != _OPEN:
                unmatched.append(unclosed.pop())
        if bracket not in _OPENER_OF:
            unclosed.append(position)
            depth += bracket == _OPEN
        elif unclosed and code[unclosed[-1]] == _OPENER_OF[bracket]:
            unclosed.pop()
            depth -= bracket == _CLOSE
        elif len(unclosed) > 1 and code[unclosed[-1]] != _OPEN and code[unclosed[-2]] == _OPENER_OF[bracket]:
            unmatched.append(unclosed.pop())
            unclosed.pop()
        else:
            unmatched.append(position)
    return unclosed + unmatched


def indented_blocks(source: Source, code: bytes) -> list[Span]:
    """Each from the colon that ends its header to the end of its last line. The brackets must balance."""
    blocks, unclosed, code_end, indent, depth = [], [(0, -1)], 0, 0, 0
    for line in _LINE.finditer(code):
        if not depth and not code.endswith(b"\\", 0, code_end):
            indent = _indentation(source.data, line.start())
            while indent <= unclosed[-1][1]:
                blocks.append((unclosed.pop()[0], code_end))
        depth += len(line[0].translate(None, b")]}")) - len(line[0].translate(None, b"([{"))
        code_end = line.start() + len(line[0].rstrip())
        if not depth and code.endswith(b":", 0, code_end):
            unclosed.append((code_end - 1, indent))
    return blocks + [(start, code_end) for start, _ in unclosed[1:]]


def pair_braces(source: Source, code: bytes) -> Braces:
    """Trusts indentation only as many times as there are braces too few or too many, and only for those in doubt."""
    lines = list(_lines(source, code))
    braces, suspects = Braces([], [], []), _suspects(lines, code)
    excess = code.count(b"{") - code.count(b"}")
    unclosed: list[tuple[int, int]] = []  # Position, and the indentation of the statement that it opens.
    code_end, is_flush = 0, False

    def close_missing() -> None:
        braces.pairs.append((unclosed.pop()[0], code_end))
        braces.missing.append(code_end)

    for line in lines:
        if len(unclosed) == 1 and unclosed[0][0] == code_end - 1:
            is_flush = line.indent <= unclosed[0][1] and code[line.start] != _CLOSE
        # A closing brace or a label may line up with its block's header; any other line there has left the block.
        reach = line.indent + bool(_CONTINUES_BLOCK.match(code, line.start))
        # Some people do not indent members, so the margin ends a top-level block only if its body began further in.
        while excess > 0 and len(unclosed) > is_flush and reach <= unclosed[-1][1] and unclosed[-1][0] in suspects:
            close_missing()
            excess -= 1
        for position in line.braces:
            if code[position] == _OPEN:
                unclosed.append((position, line.statement_indent))
            elif not unclosed or (
                excess < 0 and position == line.start and line.indent > unclosed[-1][1] and position in suspects
            ):
                braces.stray.append(position)
                excess += 1
            else:
                braces.pairs.append((unclosed.pop()[0], position + 1))
        code_end = line.end
    while unclosed:
        close_missing()
    return braces


def _lines(source: Source, code: bytes) -> Iterator[_Line]:
    """Those with code. A literal of several lines does not break its line."""
    end = statement_indent = 0
    for line in _LINE.finditer(code):
        indent = _indentation(source.data, line.start())
        if code[end - 1 : end] in b";{}" or indent <= statement_indent:
            statement_indent = indent
        start, end = line.end() - len(line[0].lstrip()), line.start() + len(line[0].rstrip())
        yield _Line(start, end, indent, statement_indent, [at.start() for at in _BRACE.finditer(code, start, end)])


def _suspects(lines: list[_Line], code: bytes) -> set[int]:
    """The braces that may have lost their partners. Counting pairs such a brace with one that belongs a level up.

    Sloppy indentation leaves no such trace, so it is not blamed.
    """
    suspects, cleared = {code.rfind(b"}")}, set()
    unclosed: list[tuple[int, _Line]] = []
    closed_early: dict[int, tuple[int, _Line]] = {}  # By depth, the last `}` that did not line up with its header.
    for line, position in ((each, brace) for each in lines for brace in each.braces):
        if code[position] == _OPEN:
            unclosed.append((position, line))
            continue
        if (early := closed_early.pop(len(unclosed), None)) and line.lines_up_with(early[1]):
            suspects.add(early[0])
        if not unclosed:
            continue
        opener, header = unclosed.pop()
        if position in suspects:
            suspects.add(opener)
        if not line.lines_up_with(header):
            closed_early[len(unclosed)] = position, header
            if unclosed and line.lines_up_with(unclosed[-1][1]):
                suspects.add(opener)
                cleared.add(unclosed[-1][0])
    return suspects.union(opener for opener, _ in unclosed) - cleared


def _positions(code: bytes, brackets: bytes) -> list[int]:
    positions: list[int] = np.flatnonzero(np.isin(np.frombuffer(code, np.uint8), list(brackets))).tolist()
    return positions


def _indentation(data: bytes, line_start: int) -> int:
    margin = data[line_start : line_start + _WIDEST_MARGIN]
    return len(margin[: len(margin) - len(margin.lstrip(b" \t"))].expandtabs(4))
