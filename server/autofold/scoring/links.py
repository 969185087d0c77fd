"""Each block's relatives."""

from typing import NamedTuple

import numpy as np

from autofold.text.arrays import Ints
from autofold.text.regions import COMMENTS, MEMBER_BODIES, Kind, Regions

# The lines that annotations and a wrapped signature may take between a comment and the body that it documents.
_LONGEST_HEAD = 8


class Links(NamedTuple):
    """For each region, another region's index, or -1."""

    parent: Ints
    member: Ints
    """The nearest member around it, or itself."""
    partner: Ints
    """For a comment, the body that it documents, and the reverse."""
    previous: Ints
    """The sibling before it. Comments and code each have their own sequence."""
    next: Ints


def link(regions: Regions, has_docstrings: bool) -> Links:
    count, is_comment = len(regions), regions.of_kind(*COMMENTS)
    partner, following = np.full((2, count), -1)
    is_close = regions.first_line[1:] - regions.last_line[:-1] <= _LONGEST_HEAD
    is_docstring = (regions.kind == Kind.DOC) & has_docstrings
    are_siblings = regions.parent[:-1] == regions.parent[1:]
    comments = np.flatnonzero((is_comment & ~is_docstring)[:-1] & ~is_comment[1:] & are_siblings & is_close)
    partner[comments], partner[comments + 1] = comments + 1, comments
    bodies = np.flatnonzero(is_docstring[1:] & (regions.parent[1:] == np.arange(count - 1)))
    partner[bodies], partner[bodies + 1] = bodies + 1, bodies

    previous = previous_siblings(regions)
    following[previous[previous >= 0]] = np.flatnonzero(previous >= 0)
    return Links(regions.parent, regions.nearest(regions.of_kind(*MEMBER_BODIES)), partner, previous, following)


def previous_siblings(regions: Regions) -> Ints:
    sequence = regions.parent * 2 + regions.of_kind(*COMMENTS)
    order = sequence.argsort(kind="stable")
    adjacent = np.flatnonzero(sequence[order[:-1]] == sequence[order[1:]])
    previous = np.full(len(regions), -1)
    previous[order[adjacent + 1]] = order[adjacent]
    return previous
