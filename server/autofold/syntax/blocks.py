"""Places the candidates on lines, and settles the kinds that depend on what lies around them."""

from itertools import chain

import numpy as np

from autofold.syntax.candidates import Candidate
from autofold.syntax.parsing import Parsed
from autofold.text.arrays import Ints
from autofold.text.patterns import deferred
from autofold.text.regions import TYPE_BODIES, Kind, Regions, nest

_ENDS_NO_HEADER = np.zeros(256, bool)
_ENDS_NO_HEADER[list(b";,{}([=:")] = True
_CARRIES_CODE = bytes(byte > ord(" ") and byte not in b")];," for byte in range(256))
_LONE_BRACE = deferred(rb"\n[ \t\f]*+\{[ \t\f]*+\n")
_LONGEST_HEADER = 80


def place_blocks(parsed: Parsed, candidates: list[Candidate]) -> Regions:
    table = np.fromiter(chain.from_iterable(candidates), np.intp, 6 * len(candidates)).reshape(-1, 6).T
    kind, offsets = table[0], table[1:]
    head, start, end = offsets[:3]
    source = parsed.source
    start[:] = _hoist_lone_braces(parsed, start)
    end[:] = _without_trailing_space(source.data, end)
    np.minimum(head, start, out=head)
    last_line = source.lines_at(end - 1)
    blocks = nest(kind, source.lines_at(start), last_line - _code_follows(parsed, end, last_line), offsets)
    _name_bare_blocks(blocks, parsed)
    _name_types(blocks)
    return blocks


def _hoist_lone_braces(parsed: Parsed, starts: Ints) -> Ints:
    """Moves the start of a block whose `{` has a line to itself up to the end of its header."""
    if not _LONE_BRACE.search(parsed.code):
        return starts
    code = np.frombuffer(parsed.code, np.uint8)
    # The ends are guards, so that there is something before and after every brace.
    marks = np.concatenate(([0], np.flatnonzero(code > ord(" ")), [len(code)]))
    place = marks[1:-1].searchsorted(starts) + 1
    before, after = marks[place - 1], marks.take(place + 1, mode="clip")
    line_before, line, line_after = parsed.source.lines_at(np.stack((before, starts, after)))
    is_lone = (code[starts] == ord("{")) & (line_before < line) & (line < line_after)
    ends_header = ~_ENDS_NO_HEADER[code[before]] | (parsed.language.needs_semicolons & (code[before] == ord("=")))
    return np.where(is_lone & (place > 1) & ends_header, before + 1, starts)


def _without_trailing_space(data: bytes, ends: Ints) -> Ints:
    """A node may take in its line end, and a mended brace stands in white space."""
    ends = np.minimum(ends, len(data))
    for index in np.flatnonzero(np.frombuffer(data, np.uint8)[ends - 1] <= ord(" ")).tolist():
        start = max(0, ends[index] - _LONGEST_HEADER)
        ends[index] = start + len(data[start : ends[index]].rstrip())
    return ends


def _code_follows(parsed: Parsed, ends: Ints, last_lines: Ints) -> Ints:
    """1 where a closing line must stay visible, as in `} else {`."""
    # The empty parentheses that call a function literal carry nothing either.
    marks = np.flatnonzero(np.frombuffer(parsed.code.replace(b"()", b"))").translate(_CARRIES_CODE), bool))
    line_ends = parsed.source.line_starts[last_lines + 1]
    return (marks.searchsorted(line_ends) > marks.searchsorted(ends)).astype(np.intp)


def _name_bare_blocks(blocks: Regions, parsed: Parsed) -> None:
    """A block that no statement owns is an initializer, or else belongs to a declaration that does not parse."""
    for index in np.flatnonzero(blocks.kind == Kind.BLOCK).tolist():
        parent, start = blocks.parent[index], blocks.start[index]
        if blocks.head[index] < start or not (parent < 0 or blocks.kind[parent] in TYPE_BODIES):
            continue
        before = parsed.code[max(0, start - _LONGEST_HEADER) : start].rstrip()
        if before.endswith((b";", b"{", b"}")):
            blocks.kind[index] = Kind.INITIALIZER
        elif parent < 0 and (b"class " in before.rpartition(b"\n")[2] or not parsed.language.has_modules):
            blocks.kind[index] = Kind.CLASS
        else:
            blocks.kind[index] = Kind.METHOD


def _name_types(blocks: Regions) -> None:
    """A type or a namespace is at the top level if only namespaces lie around it."""
    is_open = blocks.sum_on_path(~blocks.of_kind(Kind.TYPE, Kind.SECTION)) == 0
    at_top_level = np.append(is_open, True)[blocks.parent]
    is_type = blocks.of_kind(Kind.TYPE, Kind.CLASS)
    blocks.kind[is_type] = np.where(at_top_level, Kind.TYPE, Kind.CLASS)[is_type]
