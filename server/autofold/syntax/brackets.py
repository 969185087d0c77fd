"""Finds blocks with no grammar, and decides by indentation which bracket is at fault when they do not balance."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from autofold.text.source import Source, Span

_OPEN, _CLOSE = b"{}"
_WIDEST_MARGIN = 400
_CONTINUES_BLOCK = re.compile(rb"case\b|default\s*[:-]|\w+\s*:\s|[{}]")


@dataclass(frozen=True, eq=False)
class Braces:
    pairs: list[Span]
    """Every block, from its `{` to just past its `}`, or past its last code if the `}` is missing."""
    missing: list[int]
    """Where a `}` should have stood."""
    stray: list[int]
    """Each `}` that closes nothing."""


def unmatched_brackets(code: bytes, brackets: bytes) -> list[int]:
    """The positions of those that open nothing or are never closed. `brackets` is one pair, such as `()`."""
    unclosed, stray = [], []
    for position in _positions(code, brackets):
        if code[position] == brackets[0]:
            unclosed.append(position)
        elif unclosed:
            unclosed.pop()
        else:
            stray.append(position)
    return unclosed + stray


def indented_blocks(source: Source, code: bytes) -> list[Span]:
    """Each from the colon that ends its header to the end of its last line."""
    blocks, unclosed, code_end = [], [(0, -1)], 0
    for line in re.finditer(rb"^[ \t]*+\S.*", code, re.MULTILINE):
        indent = _indentation(source.data, line.start())
        while indent <= unclosed[-1][1]:
            blocks.append((unclosed.pop()[0], code_end))
        code_end = line.start() + len(line[0].rstrip())
        if code.endswith(b":", 0, code_end):
            unclosed.append((code_end - 1, indent))
    return blocks + [(start, code_end) for start, _ in unclosed[1:]]


def pair_braces(source: Source, code: bytes) -> Braces:
    pairs, unclosed = [], []
    for position in _positions(code, b"{}"):
        if code[position] == _OPEN:
            unclosed.append(position)
        elif unclosed:
            pairs.append((unclosed.pop(), position + 1))
        else:
            return _pair_by_indentation(source, code)
    return _pair_by_indentation(source, code) if unclosed else Braces(pairs, [], [])


def _pair_by_indentation(source: Source, code: bytes) -> Braces:
    """Trusts indentation only as many times as there are braces too few or too many."""
    braces = Braces([], [], [])
    excess = code.count(b"{") - code.count(b"}")
    unclosed: list[tuple[int, int]] = []  # Position, and the indentation of the statement that it opens.
    code_end = statement_indent = 0
    is_flush = False

    def close_missing() -> None:
        braces.pairs.append((unclosed.pop()[0], code_end))
        braces.missing.append(code_end)

    for start, end in pairwise(source.line_starts.tolist()):
        line = code[start:end].strip()
        if not line:
            continue
        indent = _indentation(source.data, start)
        if len(unclosed) == 1 and unclosed[0][0] == code_end - 1:
            is_flush = indent <= unclosed[0][1] and not line.startswith(b"}")
        # A closing brace or a label may line up with its block's header; any other line there has left the block.
        reach = indent + bool(_CONTINUES_BLOCK.match(line))
        # Some people do not indent members, so the margin ends a top-level block only if its body began further in.
        while excess > 0 and len(unclosed) > is_flush and reach <= unclosed[-1][1]:
            close_missing()
            excess -= 1
        if code[code_end - 1 : code_end] in b";{}" or indent <= statement_indent:
            statement_indent = indent
        for brace in re.finditer(rb"[{}]", code[start:end]):
            position = start + brace.start()
            if brace[0] == b"{":
                unclosed.append((position, statement_indent))
            elif not unclosed or (excess < 0 and line[0] == _CLOSE and indent > unclosed[-1][1]):
                braces.stray.append(position)
                excess += 1
            else:
                braces.pairs.append((unclosed.pop()[0], position + 1))
        code_end = start + len(code[start:end].rstrip())
    while unclosed:
        close_missing()
    return braces


def _positions(code: bytes, brackets: bytes) -> list[int]:
    array = np.frombuffer(code, np.uint8)
    positions: list[int] = np.flatnonzero((array == brackets[0]) | (array == brackets[1])).tolist()
    return positions


def _indentation(data: bytes, line_start: int) -> int:
    margin = data[line_start : line_start + _WIDEST_MARGIN]
    return len(margin[: len(margin) - len(margin.lstrip(b" \t"))].expandtabs(4))
