"""One opening order for a tree, so that a new ratio is only a new cut."""

from fractions import Fraction
from typing import NamedTuple, Self

import numpy as np

from autofold.planning.ratio import budget_of
from autofold.planning.tree import Tree
from autofold.text.arrays import Bools, Ints

# The ratios whose budgets are filled, the most used first.
_ANCHORS = [Fraction(percent, 100) for percent in (50, 30, 70, 40, 60, 20, 80, 10, 90)]


class OpeningOrder(NamedTuple):
    opens_at: Ints
    """For each node, the smallest budget at which it is open. Never less than its parent's."""

    @classmethod
    def pack(cls, tree: Tree, whole_cost: int, ranking: list[int], may_fill: Bools) -> Self:
        """Follows the ranking, but lets nodes that `may_fill` overtake one that is too large for an anchor's budget.

        A plain cut would stop at that node and waste the rest of the budget. The nodes that the ranking leaves out
        are always open, and are paid for first.
        """
        cost, parents, fillers = tree.cost.tolist(), tree.parent.tolist(), may_fill.tolist()

        def arrange(ranking: list[int], spent: int, budgets: list[int]) -> list[int]:
            if not budgets or len(ranking) < 2:
                return ranking
            budget, filled = budgets[0], spent
            inside: list[int] = []
            outside: dict[int, None] = {}
            for node in ranking:
                may_open = not outside or (fillers[node] and parents[node] not in outside)
                if may_open and filled + cost[node] <= budget:
                    inside.append(node)
                    filled += cost[node]
                else:
                    outside[node] = None
            below = arrange(inside, spent, [other for other in budgets if other < budget])
            return below + arrange(list(outside), filled, [other for other in budgets if other > budget])

        always_spent = whole_cost - int(tree.cost[ranking].sum())
        order = arrange(ranking, always_spent, [budget_of(ratio, whole_cost) for ratio in _ANCHORS])
        opens_at = np.zeros(len(tree.parent), np.intp)
        opens_at[order] = always_spent + np.cumsum(tree.cost[order])
        return cls(opens_at)

    def cut(self, budget: int) -> Bools:
        """Which nodes are open."""
        return self.opens_at <= budget
