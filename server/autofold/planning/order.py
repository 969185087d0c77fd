"""One opening order for a text, so that a new ratio is only a new cut."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np

from autofold.planning.ratio import line_budget
from autofold.text.arrays import Bools, Ints
from autofold.text.regions import Regions

# The ratios whose budgets are filled, the most used first.
_ANCHORS = [Fraction(percent, 100) for percent in (50, 30, 70, 40, 60, 20, 80, 10, 90)]


@dataclass(frozen=True, eq=False)
class OpeningOrder:
    opens_at: Ints
    """For each region, the smallest line budget at which it is open. Never less than its parent's."""

    @classmethod
    def pack(cls, regions: Regions, line_count: int, ranking: list[int], may_fill: Bools) -> Self:
        """Follows the ranking, but lets regions that `may_fill` overtake one that is too large for an anchor's budget.

        A plain cut would stop at that region and waste the rest of the budget. The regions that the ranking leaves out
        are always open, and are paid for first.
        """
        lines, parents, fillers = regions.own_lines.tolist(), regions.parent.tolist(), may_fill.tolist()

        def arrange(ranking: list[int], visible: int, budgets: list[int]) -> list[int]:
            if not budgets or len(ranking) < 2:
                return ranking
            budget, filled = budgets[0], visible
            inside: list[int] = []
            outside: dict[int, None] = {}
            for region in ranking:
                may_open = not outside or (fillers[region] and parents[region] not in outside)
                if may_open and filled + lines[region] <= budget:
                    inside.append(region)
                    filled += lines[region]
                else:
                    outside[region] = None
            below = arrange(inside, visible, [other for other in budgets if other < budget])
            return below + arrange(list(outside), filled, [other for other in budgets if other > budget])

        always_visible = line_count - int(regions.own_lines[ranking].sum())
        order = arrange(ranking, always_visible, [line_budget(ratio, line_count) for ratio in _ANCHORS])
        opens_at = np.zeros(len(regions), np.intp)
        opens_at[order] = always_visible + np.cumsum(regions.own_lines[order])
        return cls(opens_at)

    def cut(self, budget: int) -> Bools:
        """Which regions are open."""
        return self.opens_at <= budget
