"""Counts what makes folds read badly. It needs no labels."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from autofold.analysis import Analysis
from autofold.planning.plan import Plan
from autofold.scoring.shapes import Shapes
from autofold.text.regions import COMMENTS, Kind

FAULTS = (
    "One-line blocks, of collapsed code",
    "One-line comments, of collapsed comments",
    "Files with the main function closed beside trivia",
    "Like siblings treated unlike",
    "Credit lines shown",
)


def fault_shares(analyses: Sequence[Analysis], plans: Sequence[Plan]) -> list[tuple[int, int]]:
    """For each of `FAULTS`, how often it occurs, and how often it could."""
    found, possible = Counter[str](), Counter[str]()
    for analysis, plan in zip(analyses, plans, strict=True):
        for fault, (count, chances) in zip(FAULTS, _faults(analysis, plan), strict=True):
            found[fault] += count
            possible[fault] += chances
    return [(found[fault], possible[fault]) for fault in FAULTS]


def _faults(analysis: Analysis, plan: Plan) -> list[tuple[int, int]]:
    regions, shapes = analysis.regions, Shapes(analysis.syntax)
    is_collapsed = np.isin(np.arange(len(regions)), plan.collapsed)
    is_open = regions.sum_on_path(is_collapsed) == 0
    comments = is_collapsed & regions.of_kind(*COMMENTS)
    code = is_collapsed & ~comments & (regions.kind != Kind.IMPORTS)
    main = shapes.main_function
    is_upstaged = main is not None and not is_open[main] and is_open[shapes.is_trivial_function].any()
    is_repeat = (shapes.first_alike != np.arange(len(regions))) & (is_open | is_collapsed)
    counts = [
        ((code & shapes.is_one_liner).sum(), code.sum()),
        ((comments & shapes.is_one_liner).sum(), comments.sum()),
        (is_upstaged, main is not None),
        ((is_open != is_open[shapes.first_alike]).sum(), is_repeat.sum()),
        (shapes.credit_lines[is_open].sum(), shapes.credit_lines.sum()),
    ]
    return [(int(count), int(chances)) for count, chances in counts]
