"""A folded file as one line of JSON."""

import json
from collections.abc import Mapping

from autofold.analysis import Analysis
from autofold.planning.plan import Plan
from autofold.text.regions import KIND_NAMES


def folded_json(path: str, analysis: Analysis, plan: Plan, captions: Mapping[int, str]) -> str:
    regions, collapsed = analysis.regions, set(plan.collapsed)
    rows = zip(regions.first_line.tolist(), regions.last_line.tolist(), regions.kind.tolist(), strict=True)
    folds = [
        {
            "start": first + 1,
            "end": last + 1,
            "kind": KIND_NAMES[kind],
            "collapsed": region in collapsed,
            "text": captions.get(region, ""),
        }
        for region, (first, last, kind) in enumerate(rows)
    ]
    return (
        json.dumps({"path": path, "lines": analysis.source.line_count, "visible": plan.visible, "folds": folds}) + "\n"
    )
