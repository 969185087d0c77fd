"""Compares rankings of a project's files with the classes that its documentation presents as central."""

from collections import defaultdict
from collections.abc import Mapping, Set
from pathlib import Path

import numpy as np

from autofold.errors import AutofoldError
from autofold.project.model import Project
from autofold.project.overview import FIRST_FILES
from autofold.project.ranking import by_score, centrality, reading_order
from autofold.project.signals import name_topicality, reference_counts
from autofold.text.arrays import Floats
from autofold.views.markdown import table

_SMOOTHING = 0.01

Hits = Mapping[str, int]
"""For each ranking, how many central classes are among its first files."""


def read_central_classes(path: Path) -> dict[str, set[str]]:
    """Each line holds a project, a tab and a qualified name."""
    classes = defaultdict(set)
    for number, line in enumerate(path.read_text(encoding="utf-8", errors="replace").splitlines(), 1):
        project, tab, name = line.partition("\t")
        if not tab:
            raise AutofoldError(f"{path}:{number}: expected a project, a tab and a class")
        classes[project].add(name)
    if not classes:
        raise AutofoldError(f"{path} lists no classes")
    return dict(classes)


def count_hits(project: Project, central: Set[str]) -> Hits:
    """The baselines get the same help as the overview: no tests, examples, generated code or copies."""
    if missing := central - {file.qualified_name for file in project.files}:
        raise AutofoldError(f"{project.name} has no class {min(missing)}")
    orders = {
        "Overview": reading_order(project, centrality(project)),
        "Reference counts": by_score(project, reference_counts(project)),
        "Topic, by text": by_score(project, _topic_fit(project)),
        "Topic, by name": by_score(project, name_topicality(project)),
    }
    return {
        name: len(central & {project.files[index].qualified_name for index in order[:FIRST_FILES]})
        for name, order in orders.items()
    }


def hits_table(hits: Mapping[str, Hits], classes: Mapping[str, Set[str]]) -> str:
    rankings = list(next(iter(hits.values())))
    total = sum(map(len, classes.values()))
    rows: list[list[object]] = [
        *([project, len(classes[project]), *found.values()] for project, found in hits.items()),
        ["All", total, *(f"{sum(found[name] for found in hits.values()) / total:.0%}" for name in rankings)],
    ]
    return table(["Project", "Central classes", *rankings], rows)


def _topic_fit(project: Project) -> Floats:
    """The paper's measure, up to a constant: minus the KL divergence from the project topic to a file's words."""
    unseen = _SMOOTHING * len(project.topic.keys) + 1
    return np.array(
        [
            project.topic.probabilities_of(file.word_keys) @ np.log1p(file.word_counts / _SMOOTHING)
            - np.log(file.word_counts.sum() + unseen)
            for file in project.files
        ]
    )
