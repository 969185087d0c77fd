"""The graph of references between a project's files."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from autofold.linking.modules import Modules, Unit
from autofold.linking.names import Names
from autofold.project.files import ProjectFile
from autofold.project.roles import Role
from autofold.syntax.conventions import Conventions, Scope
from autofold.text.arrays import Ints
from autofold.text.links import EVERYTHING
from autofold.text.profile import Use

_PROSE = (Use.COMMENT, Use.INTRODUCTION)


@dataclass(frozen=True, eq=False)
class References:
    """One entry for each pair of different files of which the source names the target."""

    source: Ints
    target: Ints
    counts: Ints
    """A column for each `Use`."""

    @classmethod
    def among(cls, files: Sequence[ProjectFile], roles: Ints, families: Mapping[Conventions, Modules]) -> Self:
        numbers: dict[Unit, int] = {file: number for number, file in enumerate(files)}
        names = {conventions: Names(modules, is_strict=False) for conventions, modules in families.items()}
        landmarks = _unmistakable([file for file, role in zip(files, roles, strict=True) if role == Role.MAIN])
        rows = [
            (source, numbers[target], use, count)
            for source, file in enumerate(files)
            if roles[source] != Role.VENDORED
            for target, use, count in _references(file, names[file.language.conventions], landmarks)
            if target is not file
        ]
        sources, targets, uses, amounts = np.array(rows, np.intp).reshape(-1, 4).T
        pairs, pair = np.unique(sources * len(files) + targets, return_inverse=True)
        counts = np.zeros((len(pairs), len(Use)), np.int32)
        np.add.at(counts, (pair, uses), amounts)
        return cls(pairs // len(files), pairs % len(files), counts)


def _references(
    file: ProjectFile, names: Names, landmarks: Mapping[str, ProjectFile]
) -> Iterator[tuple[Unit, Use, int]]:
    conventions, aliases = file.language.conventions, {imported.alias for imported in file.links.imports}
    for use, counts in file.profile.uses.items():
        for name, count in counts.items():
            if symbol := names.resolve(file, name):
                yield symbol.unit, use, count
            elif use in _PROSE and name in landmarks and name not in aliases:
                yield landmarks[name], use, count

    used = {name.partition(".")[0] for name in file.profile.uses[Use.CODE]} - set(file.links.exports.values())
    for imported in file.links.imports:
        if imported.alias in used or not (symbol := names.resolve_import(file, imported)):
            continue
        if file.stem == conventions.index_name:
            yield symbol.unit, Use.EXPORT, 1
        # An import of a type's member, or of a file for its effects, may be the only place that names the file.
        is_member = "." in symbol.name or imported.alias == EVERYTHING
        if is_member or conventions.scope is Scope.FILE:
            yield symbol.unit, Use.CODE, 1


def _unmistakable(files: Sequence[ProjectFile]) -> dict[str, ProjectFile]:
    """The types that a comment can name without importing them. Of several copies, the nearest to the top counts."""
    namesakes: dict[str, dict[str, ProjectFile]] = defaultdict(dict)
    for file in sorted(files, key=lambda file: file.path.count("/")):
        for name in file.profile.public_types:
            # In prose, a name with one capital is more likely the first word of a sentence.
            if not name.istitle() and not name.isupper():
                namesakes[name].setdefault(file.qualified_name, file)
    return {name: next(iter(found.values())) for name, found in namesakes.items() if len(found) == 1}
