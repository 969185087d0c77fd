"""Looks a name up as a compiler does: in the file, its imports, its module, and what it imports whole."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from autofold.linking.modules import Modules, Unit, joined
from autofold.syntax.conventions import Scope
from autofold.text.links import DEFAULT_EXPORT, EVERYTHING, Import

_LONGEST_CHAIN = 30


class Symbol(NamedTuple):
    unit: Unit
    name: str
    """With the names of the types around it, such as `Map.Entry`. Empty for the file as a whole."""


_Meaning = Symbol | str | None
"""A string is a module's address."""


class Names:
    def __init__(self, modules: Modules, is_strict: bool) -> None:
        """Where a name has several meanings, a strict lookup finds none. Otherwise the earliest file stands for all."""
        self._modules, self._conventions, self._is_strict = modules, modules.conventions, is_strict
        self._declarers: dict[tuple[str, str], list[Unit]] = defaultdict(list)
        for address, units in modules.members.items():
            for unit in units:
                for name in unit.links.declared:
                    self._declarers[address, name].append(unit)
        self._imports: dict[Unit, dict[str, list[Import]]] = {}
        self._wholes: dict[Unit, list[str]] = {}
        self._offers: dict[tuple[Unit, str], _Meaning] = {}
        self._depth = 0

    def resolve(self, unit: Unit, name: str) -> Symbol | None:
        """What a name, perhaps with dots, means at the top level of a file."""
        head, *rest = name.split(".")
        meaning = self._in_scope(unit, head)
        if meaning is None and rest and self._conventions.scope is Scope.CLAUSE:
            meaning = self._member("", head, unit)
        return self._as_symbol(self._descend(meaning, rest, unit))

    def resolve_import(self, unit: Unit, imported: Import) -> Symbol | None:
        return self._as_symbol(self._imported(unit, imported))

    def _in_scope(self, unit: Unit, name: str) -> _Meaning:
        if name in unit.links.declared:
            return Symbol(unit, name)
        if imports := self._imports_of(unit).get(name):
            return self._only(self._imported(unit, imported) for imported in imports)
        if self._conventions.scope is not Scope.FILE:
            address = self._modules.address_of(unit)
            if (address, name) in self._declarers:
                return self._declared(address, name, unit)
        return self._only(filter(None, (self._public(whole, name, unit) for whole in self._wholes_of(unit))))

    def _imported(self, unit: Unit, imported: Import) -> _Meaning:
        module = self._modules.find(imported.module, unit)
        return self._descend(module, imported.name.split(".") if imported.name else [], unit)

    def _descend(self, meaning: _Meaning, names: Sequence[str], asker: Unit) -> _Meaning:
        for name in names:
            if isinstance(meaning, Symbol):
                meaning = Symbol(meaning.unit, f"{meaning.name}.{name}")
            elif meaning is not None:
                meaning = self._member(meaning, name, asker)
        return meaning

    def _member(self, address: str, name: str, asker: Unit) -> _Meaning:
        file = self._file_of(address)
        if (meaning := self._offered(file, name) if file else self._declared(address, name, asker)) is not None:
            return meaning
        if self._conventions.has_submodules and (below := joined(address, name)) in self._modules.members:
            return below
        # A module can come by a name in more ways than a query knows.
        return Symbol(file, name) if file and not self._is_strict else None

    def _public(self, whole: str, name: str, asker: Unit) -> _Meaning:
        """What importing all of a module brings in."""
        if file := self._file_of(whole):
            return self._offered(file, name) if file.links.declared.get(name, True) else None
        return self._declared(whole, name, asker)

    def _offered(self, file: Unit, name: str) -> _Meaning:
        """A file also offers what it imports, which is how packages pass names on."""
        if (file, name) not in self._offers and self._depth < _LONGEST_CHAIN:
            # An import that comes back here finds nothing.
            self._offers[file, name] = None
            self._depth += 1
            self._offers[file, name] = self._in_scope(file, file.links.exports.get(name, name))
            self._depth -= 1
        return self._offers.get((file, name))

    def _declared(self, address: str, name: str, asker: Unit) -> _Meaning:
        """A project may hold several copies of a package."""
        units = self._declarers.get((address, name), [])
        beside = [unit for unit in units if unit.folder == asker.folder]
        return self._only(Symbol(unit, name) for unit in beside or units)

    def _as_symbol(self, meaning: _Meaning) -> Symbol | None:
        if not isinstance(meaning, str):
            return meaning
        if file := self._file_of(meaning):
            default = self._offered(file, DEFAULT_EXPORT)
            return default if isinstance(default, Symbol) else Symbol(file, "")
        return None

    def _file_of(self, address: str) -> Unit | None:
        """Of a module that is one file. Code comes before its declarations in a file of the same name."""
        units = self._modules.members.get(address, ()) if self._conventions.scope is Scope.FILE else ()
        return min(units, key=lambda unit: len(unit.path), default=None)

    def _only(self, meanings: Iterable[_Meaning]) -> _Meaning:
        distinct = list(dict.fromkeys(meanings))
        if self._is_strict and len(distinct) > 1:
            return None
        return next((meaning for meaning in distinct if meaning is not None), None)

    def _imports_of(self, unit: Unit) -> dict[str, list[Import]]:
        if unit not in self._imports:
            by_alias = self._imports[unit] = {}
            for imported in unit.links.imports:
                by_alias.setdefault(imported.alias or self._package_name(unit, imported), []).append(imported)
        return self._imports[unit]

    def _package_name(self, unit: Unit, imported: Import) -> str:
        address = self._modules.find(imported.module, unit)
        units = self._modules.members[address] if address is not None else ()
        return units[0].links.package if units else ""

    def _wholes_of(self, unit: Unit) -> list[str]:
        if unit not in self._wholes:
            self._wholes[unit] = []
            wholes = (self._imported(unit, imported) for imported in self._imports_of(unit).get(EVERYTHING, ()))
            self._wholes[unit] = [whole for whole in wholes if isinstance(whole, str)]
        return self._wholes[unit]
