"""Finds the module that an import names. A module is known by its address: a path with no extension."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from autofold.syntax.conventions import Conventions, Scope
from autofold.text.links import Links


@dataclass(frozen=True, eq=False)
class Unit:
    """A file, as far as other files can see it."""

    path: str
    """From the project's folder, with `/` between the parts."""
    links: Links

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def stem(self) -> str:
        return self.path.rpartition("/")[2].rpartition(".")[0].removesuffix(".d")


class Mount(NamedTuple):
    """A name by which a folder is imported from anywhere."""

    name: str
    folder: str


class Modules:
    def __init__(self, conventions: Conventions, units: Sequence[Unit], mounts: Sequence[Mount], root: str) -> None:
        """`root` is the name of the project's own folder, which may be a package."""
        self.conventions = conventions
        members = defaultdict(list)
        for unit in units:
            members[self.address_of(unit)].append(unit)
        self.members: Mapping[str, Sequence[Unit]] = {
            **{parent: () for address in members for parent in _ancestors(address)},
            **members,
        }
        """The files of each module. One that only holds other modules has none."""
        self._packages = {unit.folder for unit in units if unit.stem == conventions.index_name}
        self._mounts = defaultdict(list)
        for name, folder in (*mounts, *self._top_packages(root), *(() if mounts else self._implied_mount(units))):
            self._mounts[name].append(folder)

    def address_of(self, unit: Unit) -> str:
        if self.conventions.scope is Scope.CLAUSE:
            return unit.links.package.replace(".", "/")
        is_folder = self.conventions.scope is Scope.FOLDER or unit.stem == self.conventions.index_name
        return unit.folder if is_folder else joined(unit.folder, unit.stem)

    def find(self, module: str, importer: Unit) -> str | None:
        """None for one that lies outside the project."""
        path = self.conventions.module_path(module)
        if self.conventions.scope is Scope.CLAUSE:
            return path
        if path.startswith("."):
            return self._first_module(joined(importer.folder, path), "")
        found = (self._first_module(folder, rest) for folder, rest in self._homes(path, importer))
        return next((address for address in found if address is not None), None)

    def _homes(self, path: str, importer: Unit) -> Iterator[tuple[str, str]]:
        """Each folder in which an absolute import may start, with the rest of its path."""
        for name in (path, *_ancestors(path)):
            for folder in sorted(self._mounts.get(name, ()), key=lambda folder: -nearness(folder, importer.folder)):
                yield folder, path[len(name) + 1 :]
        # Without submodules, a bare name is far more likely a library than a file of the same name.
        if self.conventions.scope is Scope.FILE and (self.conventions.has_submodules or "/" in path):
            for folder in _ancestors(importer.path):
                if not (self.conventions.has_submodules and folder in self._packages):
                    yield folder, path.lstrip("/")

    def _first_module(self, folder: str, path: str) -> str | None:
        for sources in ("", *self.conventions.source_folders):
            address = joined(folder, sources, path)
            if self.members.get(address) or (self.conventions.has_submodules and address in self.members):
                return address
        return None

    def _top_packages(self, root: str) -> Iterator[Mount]:
        for folder in sorted(self._packages) if self.conventions.has_submodules else ():
            parent, _, name = folder.rpartition("/")
            if not folder or parent not in self._packages:
                yield Mount(name or root, folder)

    def _implied_mount(self, units: Sequence[Unit]) -> list[Mount]:
        """A folder below its manifest shows its name by its imports: the start that leads to most of its modules."""
        if self.conventions.scope is not Scope.FOLDER:
            return []
        paths = {self.conventions.module_path(imported.module) for unit in units for imported in unit.links.imports}
        starts = Counter(
            start
            for path in sorted(paths)
            for start in _ancestors(path)
            if start and self.members.get(path[len(start) + 1 :])
        )
        return [Mount(start, "") for start, count in starts.most_common(1) if count > 1]


def joined(*parts: str) -> str:
    path = posixpath.normpath("/".join(filter(None, parts)))
    return "" if path == "." else path


def nearness(folder: str, other: str) -> int:
    return len(posixpath.commonprefix([folder.split("/"), other.split("/")]))


def _ancestors(path: str) -> Iterator[str]:
    """The nearest first, and the empty path last."""
    while path:
        yield (path := path.rpartition("/")[0])
