"""The folds of one text at one ratio."""

from collections.abc import Collection
from typing import NamedTuple, Self

import numpy as np

from autofold.text.arrays import Bools, Ints
from autofold.text.regions import Regions


class Plan(NamedTuple):
    collapsed: list[int]
    """Only the outermost closed regions, so that opening one shows all of it."""
    visible: int

    @classmethod
    def of(cls, regions: Regions, line_count: int, opened: Bools, keep_lines: Collection[int] = ()) -> Self:
        if keep_lines:
            kept = np.array(sorted(line for line in keep_lines if 0 <= line < line_count), np.intp)
            opened = opened | hiding_any(regions, kept)
        collapsed = np.flatnonzero(~opened & np.append(opened, True)[regions.parent])
        return cls(collapsed.tolist(), line_count - int(regions.own_lines[~opened].sum()))


def hiding_any(regions: Regions, sorted_lines: Ints) -> Bools:
    """The regions that must be open for these lines to show."""
    through_last = sorted_lines.searchsorted(regions.last_line, "right")
    return through_last > sorted_lines.searchsorted(regions.first_line, "right")
