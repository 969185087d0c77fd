"""The graph of references between a project's files."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from autofold.project.files import ProjectFile, Role
from autofold.text.arrays import Ints
from autofold.text.profile import Use


@dataclass(frozen=True, eq=False)
class References:
    """One entry for each pair of different files of which the source names the target."""

    source: Ints
    target: Ints
    counts: Ints
    """A column for each `Use`."""

    @classmethod
    def among(cls, files: Sequence[ProjectFile], roles: Ints) -> Self:
        types = _Types(files, roles)
        rows: list[tuple[int, int, int, int]] = []
        for source, file in enumerate(files):
            resolve = types.resolver(file)
            for use, names in file.profile.uses.items():
                for name, count in names.items():
                    target = resolve(name, use >= Use.COMMENT)
                    if target is not None and target != source:
                        rows.append((source, target, use, count))
            # A static import may be the only place that names its class.
            rows += [(source, target, Use.CODE, 1) for target in types.owners(file.profile.imports) if target != source]

        sources, targets, uses, amounts = np.array(rows, np.intp).reshape(-1, 4).T
        pairs, pair = np.unique(sources * len(files) + targets, return_inverse=True)
        counts = np.zeros((len(pairs), len(Use)), np.int32)
        np.add.at(counts, (pair, uses), amounts)
        return cls(pairs // len(files), pairs % len(files), counts)


class _Types:
    """Looks names up as the compiler does: in single imports, then the file's package, then imported packages."""

    def __init__(self, files: Sequence[ProjectFile], roles: Ints) -> None:
        self._qualified: dict[str, int] = {}
        self._in_folder: dict[tuple[str, str], int] = {}
        namesakes = defaultdict(set)
        # Of several copies of one type, as in a project with a backport, the nearest to the top stands for all.
        for index in sorted(range(len(files)), key=lambda index: (roles[index], files[index].path.count("/"))):
            file = files[index]
            if name := file.profile.name:
                self._in_folder[file.folder, name] = index
                original = self._qualified.setdefault(file.qualified_name, index)
                # In prose, a name with one capital is more likely the first word of a sentence.
                if roles[index] == Role.MAIN and not name.istitle() and not name.isupper():
                    namesakes[name].add(original)
        self._unmistakable = {name: indexes.pop() for name, indexes in namesakes.items() if len(indexes) == 1}

    def resolver(self, file: ProjectFile) -> Callable[[str, bool], int | None]:
        """From a name as this file writes it, and whether that is in a comment, to the file that declares it."""
        imports, folder = file.profile.imports, file.folder
        single = {imported.rpartition(".")[2]: imported for imported in imports}
        whole_packages = [imported[:-1] for imported in imports if imported.endswith("*")]
        prefixes = [f"{file.profile.package}.".lstrip("."), *whole_packages]

        def resolve(name: str, is_in_comment: bool) -> int | None:
            if name in single or "." in name:
                return self._qualified.get(single.get(name, name))
            if (folder, name) in self._in_folder:
                return self._in_folder[folder, name]
            for prefix in prefixes:
                if prefix + name in self._qualified:
                    return self._qualified[prefix + name]
            return self._unmistakable.get(name) if is_in_comment else None

        return resolve

    def owners(self, imports: Iterable[str]) -> set[int]:
        """The files whose members are imported."""
        return {index for name in imports if (index := self._qualified.get(name.rpartition(".")[0])) is not None}
