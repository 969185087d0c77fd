"""Finds unresolved merge conflicts, in a text of any language."""

import numpy as np

from autofold.text.arrays import Ints
from autofold.text.patterns import deferred
from autofold.text.source import Source

_MARKER = deferred(rb"(<+|=+|>+)\s")
# Git's default. A shorter run could be code, so it counts only as part of a whole conflict.
_UNMISTAKABLE_LENGTH = 7


def conflict_lines(source: Source) -> Ints:
    """In order: each conflict's lines with its markers, and the markers that a half-resolved one left behind."""
    in_conflict = np.zeros(source.line_count, bool)
    # By the markers' length, since the conflicts in a merge base nest with longer ones.
    opened_on: dict[int, int] = {}
    divided_on: dict[int, int] = {}
    for line, marker in _markers(source):
        length = len(marker)
        if marker.startswith(b"="):
            divided_on[length] = line
            continue
        is_unmistakable = length >= _UNMISTAKABLE_LENGTH
        in_conflict[line] |= is_unmistakable
        if marker.startswith(b"<"):
            opened_on.setdefault(length, line)
        elif length in opened_on and (is_unmistakable or divided_on.get(length, -1) > opened_on[length]):
            in_conflict[opened_on.pop(length) : line + 1] = True
    return np.flatnonzero(in_conflict)


def _markers(source: Source) -> list[tuple[int, bytes]]:
    first_bytes = np.frombuffer(source.data, np.uint8)[source.line_starts[:-1]]
    # The three characters are neighbours in ASCII.
    lines = np.flatnonzero((first_bytes >= ord("<")) & (first_bytes <= ord(">"))).tolist()
    return [(line, match[1]) for line in lines if (match := _MARKER.match(source.data, source.line_starts[line]))]
