"""Chooses the few references that show how a project's core files fit together."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from autofold.project.model import Project
from autofold.text.profile import Use

_MOST_EDGES_AT_A_FILE = 5


class Edge(NamedTuple):
    source: int
    target: int
    is_inheritance: bool


def core_edges(project: Project, core: Sequence[int]) -> list[Edge]:
    """Inheritance and the strongest uses, with no cycles, and less the uses that a path of other edges implies."""
    edges: list[Edge] = []
    reaches = {file: {file} for file in core}
    parts = {file: {file} for file in core}
    degree = Counter[int]()
    for edge in (*_inheritance(project, core), *_uses(project, core)):
        source, target, is_inheritance = edge
        is_crowded = max(degree[source], degree[target]) >= _MOST_EDGES_AT_A_FILE
        # A crowded file still takes the edge that keeps the graph in one piece.
        is_needed = is_inheritance or target not in parts[source]
        if target in reaches[source] or source in reaches[target] or (is_crowded and not is_needed):
            continue
        edges.append(edge)
        degree.update((source, target))
        joined = parts[source] | parts[target]
        parts |= dict.fromkeys(joined, joined)
        for reached in reaches.values():
            if source in reached:
                reached |= reaches[target]

    def is_implied(edge: Edge) -> bool:
        siblings = (other for other in edges if other.source == edge.source and other != edge)
        return any(edge.target in reaches[other.target] for other in siblings)

    return [edge for edge in edges if edge.is_inheritance or not is_implied(edge)]


def _inheritance(project: Project, core: Sequence[int]) -> Iterator[Edge]:
    """To each file's nearest ancestors in the core, through any bases outside it."""
    references, bases = project.references, defaultdict(list)
    inherits = references.counts[:, Use.SUPERTYPE] > 0
    for source, target in zip(references.source[inherits].tolist(), references.target[inherits].tolist(), strict=True):
        bases[source].append(target)
    for file in core:
        waiting, seen = [file], {file}
        while waiting:
            for base in bases[waiting.pop()]:
                if base in core:
                    yield Edge(file, base, True)
                elif base not in seen:
                    seen.add(base)
                    waiting.append(base)


def _uses(project: Project, core: Sequence[int]) -> Iterator[Edge]:
    """The strongest first. What a file returns says more about it than what it merely names."""
    references = project.references
    inside = np.isin(references.source, core) & np.isin(references.target, core)
    pairs = np.flatnonzero(inside & (references.counts[:, Use.CODE] > 0))
    strength = np.log1p(references.counts[pairs][:, [Use.CODE, Use.RESULT, Use.INTRODUCTION]]).sum(axis=1)
    for pair in pairs[np.argsort(-strength, kind="stable")]:
        yield Edge(int(references.source[pair]), int(references.target[pair]), False)
