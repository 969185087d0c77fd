"""Orders a project's files by how early a newcomer should read them."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from autofold.project.model import Project
from autofold.project.signals import signals
from autofold.text.arrays import Floats

# Log odds, rounded from a logistic regression on the projects of data/central-classes-development.tsv. Those from
# "deprecated" on are harsher than the fit: such classes should come first only in a project that has little else.
_WEIGHTS = {
    "packages using": 1.4,
    # What only the project itself leans on is plumbing. What its tests and examples use as well is its face.
    "inner use": -0.8,
    "clients": 0.6,
    "examples": 0.55,
    "mentions": 0.1,
    "packages mentioning": 0.6,
    "introductions": 0.8,
    "documents": 0.2,
    "methods": 0.25,
    "documentation": 0.75,
    "returned by core": 0.4,
    "uses core": 0.4,
    "base of core": 0.35,
    "core package": 0.15,
    "depth": -0.8,
    "outside": -0.4,
    "topic coverage": 0.45,
    "topical name": 0.45,
    "agent": 0.9,
    "name length": -0.85,
    "claim": 0.4,
    "interface": 0.65,
    "program": 0.3,
    "hidden": -0.7,
    "supporting": -1.0,
    "internal": -1.2,
    "deprecated": -2.0,
    "exception": -3.0,
    "utility": -1.0,
    # These two are zero where a file is no module. They are set by hand.
    "exported": 0.8,
    "size": 1.0,
}
_SAME_PACKAGE_COST = 0.1
_VARIANT_COST = 0.6
_CANDIDATES = 100


def centrality(project: Project) -> Floats:
    """Scores compare only within a family of languages."""
    scores = np.zeros(len(project.files))
    for family in np.unique(project.family_numbers[project.is_main]):
        is_kin = project.family_numbers == family
        found = signals(project, is_kin & project.is_main)
        scores += is_kin * sum(_WEIGHTS[name] * signal for name, signal in found.items())
    return scores


def reading_order(project: Project, scores: Floats) -> list[int]:
    """The families of languages take turns, each as often as its share of the code earns."""
    order = by_score(project, scores)
    families = defaultdict(list)
    for index in order:
        if project.is_main[index]:
            families[project.family_numbers[index]].append(index)
    turns: dict[int, float] = {}
    for indexes in families.values():
        lines = 1 + sum(project.files[index].profile.line_count for index in indexes)
        turns |= {index: (place + 0.5) / lines for place, index in enumerate(_varied(project, scores, indexes))}
    return sorted(turns, key=turns.__getitem__) + order[len(turns) :]


def by_score(project: Project, scores: Floats) -> list[int]:
    """The main code first, and each type or module once however many copies of it there are."""
    best_copies: dict[str, int] = {}
    for index in np.lexsort((-scores, project.roles)).tolist():
        file = project.files[index]
        best_copies.setdefault(file.qualified_name if file.package else file.path, index)
    return list(best_copies.values())


def _varied(project: Project, scores: Floats, order: Sequence[int]) -> list[int]:
    """Each file that is taken makes its neighbours and its variants less urgent, so that other parts get a turn."""
    waiting = {index: float(scores[index]) for index in order[:_CANDIDATES]}
    chosen: list[int] = []
    while waiting:
        chosen.append(max(waiting, key=waiting.__getitem__))
        del waiting[chosen[-1]]
        taken = project.files[chosen[-1]]
        for index in waiting:
            other = project.files[index]
            waiting[index] -= _SAME_PACKAGE_COST * (other.package == taken.package)
            waiting[index] -= _VARIANT_COST * other.profile.name.endswith(taken.profile.name)
    return [*chosen, *order[len(chosen) :]]
