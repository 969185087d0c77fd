"""All that the page shows of one file. It is a script, because a page that is opened from disk may not fetch JSON."""

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from autofold.analysis import Analysis
from autofold.planning.ratio import budget_of
from autofold.scoring.names import SCORERS
from autofold.site.index import shown
from autofold.text.arrays import Ints
from autofold.views.styled_lines import styled_lines
from autofold.views.terminal import printable


def file_script(path: str, analysis: Analysis, neighbours: Mapping[str, Sequence[int]]) -> bytes:
    """The page opens a region once the budget reaches its `opensAt`. Every choice was made here."""
    source, regions, overview = analysis.source, analysis.regions, analysis.overview(path)
    spans = zip(regions.first_line.tolist(), regions.last_line.tolist(), regions.outline.tolist(), strict=True)
    budgets = np.array([budget_of(Fraction(percent, 100), source.line_count) for percent in range(101)])
    orders = {scorer: analysis.order(scorer).opens_at for scorer in SCORERS}
    return _script(
        path,
        purpose=printable(overview.purpose),
        words=overview.words,
        **neighbours,
        lines=styled_lines(analysis),
        regions=[
            None
            if is_outline
            else [first, last, printable(analysis.elision(region)), printable(analysis.caption(region))]
            for region, (first, last, is_outline) in enumerate(spans)
        ],
        budgets=budgets.tolist(),
        opensAt={scorer: opens_at.tolist() for scorer, opens_at in orders.items()},
        kept={scorer: _content_kept(analysis, opens_at, budgets) for scorer, opens_at in orders.items()},
    )


def failure_script(path: str, reason: str) -> bytes:
    return _script(path, failure=reason)


def _script(path: str, **fields: Any) -> bytes:
    return f"receiveFile({json.dumps({'path': shown(path), **fields}, separators=(',', ':'))});\n".encode()


def _content_kept(analysis: Analysis, opens_at: Ints, budgets: Ints) -> list[int]:
    """For each budget, the percentage of the file topic's tokens that stay visible."""
    hidden = (opens_at > budgets[:, None]) @ analysis.content_shares()
    return [round(100 * (1 - share)) for share in hidden.tolist()]
