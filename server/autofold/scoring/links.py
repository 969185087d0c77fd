"""Each block's relatives."""

from typing import NamedTuple

import numpy as np

from autofold.text.arrays import Ints
from autofold.text.regions import COMMENTS, MEMBER_BODIES, Regions

# The lines that annotations and a wrapped signature may take between a comment and the body that it documents.
_LONGEST_HEAD = 8


class Links(NamedTuple):
    """For each region, another region's index, or -1."""

    parent: Ints
    member: Ints
    """The nearest member around it, or itself."""
    partner: Ints
    """For a comment, the body that it introduces, and the reverse."""
    previous: Ints
    """The sibling before it. Comments and code each have their own sequence."""
    next: Ints


def link(regions: Regions) -> Links:
    count, is_comment = len(regions), regions.of_kind(*COMMENTS)
    partner, previous, following = np.full((3, count), -1)
    is_close = regions.first_line[1:] - regions.last_line[:-1] <= _LONGEST_HEAD
    comments = np.flatnonzero(
        is_comment[:-1] & ~is_comment[1:] & (regions.parent[:-1] == regions.parent[1:]) & is_close
    )
    partner[comments], partner[comments + 1] = comments + 1, comments

    sequence = regions.parent * 2 + is_comment
    order = sequence.argsort(kind="stable")
    adjacent = np.flatnonzero(sequence[order[:-1]] == sequence[order[1:]])
    before, after = order[adjacent], order[adjacent + 1]
    previous[after], following[before] = before, after
    return Links(regions.parent, regions.nearest(regions.of_kind(*MEMBER_BODIES)), partner, previous, following)
