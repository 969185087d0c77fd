"""The shapes of code that make folds read badly, whatever a scorer thinks of it."""

import re
from functools import cached_property

import numpy as np

from autofold.scoring.links import previous_siblings
from autofold.syntax.file import Syntax
from autofold.text.arrays import Bools, Floats, Ints
from autofold.text.patterns import deferred
from autofold.text.regions import CALLABLES, COMMENTS, RUNS, STATEMENT_BODIES, Kind
from autofold.text.words import NAME_BYTES

_SAYS_SOMETHING = bytes(byte > ord(" ") and byte not in b"{}()[];,/*#" for byte in range(256))
_NAMES_AND_SPACES = NAME_BYTES + b" \t"
_CREDIT = deferred(rb"@(?:author|version|since|copyright)\b")
# A call or a literal that is merely wrapped reads worse collapsed than whole.
_MERELY_WRAPPED = {Kind.ARGUMENTS: 6, Kind.OBJECT: 2, Kind.ELEMENT: 2}
_SHORTEST_ALGORITHM = 8


class Shapes:
    """Each array has an entry for each region."""

    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self._regions = regions = syntax.regions
        is_body = regions.of_kind(*STATEMENT_BODIES, Kind.SWITCH)
        self._is_inner = regions.sum_on_path(is_body) > is_body
        self._is_function = regions.of_kind(*CALLABLES) & ~self._is_inner
        # A lone bracket or the end of a comment says nothing, and nor does a comment among code.
        self._said_lines = self._hidden_among(self._lines_that_say_something(syntax.source.data))
        code_lines = self._hidden_among(self._lines_that_say_something(syntax.parsed.code))
        self._content_lines = np.where(regions.of_kind(*COMMENTS, Kind.STRING), self._said_lines, code_lines)

    @cached_property
    def empty_share(self) -> Floats:
        """Of a region's own lines, those that are blank or only close something."""
        regions, said = self._regions, self._said_lines
        in_children = np.bincount(regions.parent + 1, said, len(regions) + 1)[1:]
        return np.asarray(1 - (said - in_children) / regions.own_lines)

    @cached_property
    def is_merely_wrapped(self) -> Bools:
        most_lines = np.zeros(len(Kind), np.intp)
        most_lines[list(_MERELY_WRAPPED)] = list(_MERELY_WRAPPED.values())
        return np.asarray(self._regions.last_line - self._regions.first_line <= most_lines[self._regions.kind])

    @cached_property
    def is_one_liner(self) -> Bools:
        """A block or a comment inside a body that hides one line of its kind, and is no routine guard."""
        regions, parsed = self._regions, self._syntax.parsed
        is_one_liner: Bools = self._is_inner & (self._content_lines <= 1)
        if parsed.language.routine_guard:
            guard = re.compile(parsed.language.routine_guard)
            for region in np.flatnonzero(is_one_liner & (regions.kind == Kind.IF)).tolist():
                is_one_liner[region] = not guard.search(parsed.code, regions.head[region], regions.end[region])
        return is_one_liner

    @cached_property
    def first_alike(self) -> Ints:
        """The first of a row of siblings that differ only in their names and values. Most are their own."""
        regions, code = self._regions, self._syntax.parsed.code
        previous, lines = previous_siblings(regions), regions.last_line - regions.first_line
        may_match = (previous >= 0) & (regions.kind == regions.kind[previous]) & (lines == lines[previous])
        may_match &= ~(regions.outline | regions.of_kind(*COMMENTS, *RUNS, Kind.IMPORTS))

        def skeleton(region: int) -> bytes:
            return code[regions.start.item(region) : regions.end.item(region)].translate(None, _NAMES_AND_SPACES)

        first = np.arange(len(regions))
        for region, before in zip(np.flatnonzero(may_match).tolist(), previous[may_match].tolist(), strict=True):
            if skeleton(region) == skeleton(before):
                first[region] = first[before]
        return first

    @cached_property
    def main_function(self) -> int | None:
        """The longest, unless all are short."""
        lines = self._content_lines * self._is_function
        return int(lines.argmax()) if lines.max(initial=0) >= _SHORTEST_ALGORITHM else None

    @cached_property
    def is_trivial_function(self) -> Bools:
        return np.asarray(self._is_function & (self._content_lines <= 1))

    @cached_property
    def credit_lines(self) -> Ints:
        """How many of a comment's lines only say who wrote the code, and when."""
        source = self._syntax.source
        is_credit = np.zeros(source.line_count, bool)
        is_credit[source.lines_at(np.array([tag.start() for tag in _CREDIT.finditer(source.data)], np.intp))] = True
        return np.asarray(self._hidden_among(is_credit) * self._regions.of_kind(*COMMENTS))

    @cached_property
    def is_only_credits(self) -> Bools:
        return np.asarray((self.credit_lines > 0) & (self._content_lines <= self.credit_lines))

    def _lines_that_say_something(self, text: bytes) -> Bools:
        marks = np.frombuffer(text.translate(_SAYS_SOMETHING), bool)
        return np.asarray(np.logical_or.reduceat(marks, self._syntax.source.line_starts[:-1]))

    def _hidden_among(self, lines: Bools) -> Ints:
        through = lines.cumsum()
        return np.asarray(through[self._regions.last_line] - through[self._regions.first_line])
