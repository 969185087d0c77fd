"""The paper's tables, in Markdown."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from autofold.evaluation.folds.agreement import UNITS, Comparison, visible_lines
from autofold.evaluation.folds.legibility import FAULTS, fault_shares
from autofold.text.regions import KIND_NAMES, Kind
from autofold.views.markdown import table

_BOILERPLATE = ("header", "imports", "constructor", "get", "set", "is", "has", "add", "remove", "read", "write")
_VERB = re.compile(r"[a-z]*")


def headline(title: str, systems: Mapping[str, Comparison]) -> str:
    def row(system: Comparison) -> list[str]:
        (everywhere, margin), (choice, choice_margin) = system.scores("all lines"), system.scores("choice lines")
        cells = [_interval(everywhere.accuracy, margin.accuracy), _interval(choice.f1, choice_margin.f1)]
        return [*cells, f"{system.visible_share():.1%}"]

    columns = ["Accuracy, all lines", "F1, choice lines", "Lines shown"]
    return _table(title, columns, {name: row(system) for name, system in systems.items()})


def by_language(systems: Mapping[str, Comparison]) -> str:
    """Accuracy on all lines, then F1 on choice lines."""
    languages = {name: system.by_language() for name, system in systems.items()}

    def cell(system: Comparison) -> str:
        choice, margin = system.scores("choice lines")
        return f"{system.scores('all lines')[0].accuracy:.3f} / {_interval(choice.f1, margin.f1)}"

    rows = {name: map(cell, parts.values()) for name, parts in languages.items()}
    return _table("By language: accuracy / choice F1", next(iter(languages.values())), rows)


def legibility(system: Comparison) -> str:
    languages = system.by_language()
    columns = [
        [
            f"{count} of {chances} ({count / max(chances, 1):.1%})"
            for count, chances in fault_shares(part.analyses, part.plans)
        ]
        for part in languages.values()
    ]
    return f"### How the default folds read\n\n{table(['Fault', *languages], zip(FAULTS, *columns, strict=True))}\n"


def paper_tables(systems: Mapping[str, Comparison]) -> Iterator[str]:
    paper_units = UNITS[:4]
    for unit, number in zip(paper_units, ("III", "IV", "V", "VI"), strict=True):
        rows = {name: map(_interval, *system.scores(unit)) for name, system in systems.items()}
        yield _table(f"{unit.capitalize()} (Table {number})", ["Accuracy", "F1", "Precision", "Recall"], rows)
    yield _table(
        "How often boilerplate is folded (Table VII)",
        _BOILERPLATE,
        {name: _folded_shares(system) for name, system in systems.items()},
    )
    yield _table(
        "Area under the ROC curve (Table VIII)",
        [unit.capitalize() for unit in paper_units],
        {name: [f"{system.area_under_curve(unit):.3f}" for unit in paper_units] for name, system in systems.items()},
    )


def _folded_shares(system: Comparison) -> list[str]:
    folded = defaultdict(list)
    for analysis, plan in zip(system.analyses, system.plans, strict=True):
        regions, visible = analysis.regions, visible_lines(analysis, plan)
        for region, kind in enumerate(regions.kind):
            name = analysis.source.text(regions.name_start[region], regions.name_end[region])
            group = _VERB.findall(name)[0] if kind == Kind.METHOD else KIND_NAMES[kind]
            folded[group].append(not visible[regions.first_line[region] + 1])
    return [f"{np.mean(folded[group]):.0%}" if folded[group] else "none" for group in _BOILERPLATE]


def _interval(value: float, margin: float) -> str:
    return f"{value:.3f} ± {margin:.3f}"


def _table(title: str, columns: Iterable[str], rows: Mapping[str, Iterable[str]]) -> str:
    body = table(["Scorer", *columns], ([name, *cells] for name, cells in rows.items()))
    return f"### {title}\n\n{body}\n"
