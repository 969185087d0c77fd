"""A project's types: their methods, their bases, and the methods that override others."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from autofold.linking.modules import Modules, Unit
from autofold.linking.names import Names, Symbol
from autofold.syntax.conventions import Scope
from autofold.text.outline import Outline, Routine

_TYPE_VARIABLE = re.compile(r"[A-Z][A-Z\d]{0,2}")
_BEYOND_ERASURE = re.compile(r"<.*>|@\w++|\b[a-z]\w*+\.(?=\w)| ")


class Member(NamedTuple):
    unit: Unit
    routine: Routine


class Hierarchy:
    """A type is known by its symbol. One with no name stands for a file's own functions."""

    def __init__(self, modules: Modules, outline_of: Callable[[Unit], Outline]) -> None:
        self.modules, self.names, self.outline_of = modules, Names(modules, is_strict=True), outline_of
        self._members: dict[Unit | str, dict[str, dict[str, list[Member]]]] = {}

    def methods(self, owner: Symbol) -> dict[str, list[Member]]:
        """Its own, by name. Where a folder is a module, any of its files may declare them."""
        is_spread = self.modules.conventions.scope is Scope.FOLDER
        home = owner.unit.folder if is_spread else owner.unit
        if home not in self._members:
            members = self._members[home] = defaultdict(dict)
            for unit in self.modules.members[owner.unit.folder] if is_spread else [owner.unit]:
                for routine in self.outline_of(unit).routines:
                    members[routine.owner].setdefault(routine.name, []).append(Member(unit, routine))
        return self._members[home][owner.name]

    def bases(self, owner: Symbol) -> list[Symbol | None]:
        """None stands for one that lies outside the project, or that is not sure."""
        outline = self.outline_of(owner.unit).types.get(owner.name)
        return [self.type_named(base, owner) for base in outline.bases] if outline else []

    def ancestors(self, owner: Symbol) -> Iterator[Symbol]:
        """Each base in turn, with its own ancestors after it."""
        waiting, seen = self.bases(owner)[::-1], {owner}
        while waiting:
            if (base := waiting.pop()) and base not in seen:
                seen.add(base)
                yield base
                waiting += self.bases(base)[::-1]

    def sure_ancestors(self, owner: Symbol) -> Iterator[Symbol]:
        """The line of first bases, as far as it is known. Beyond it, an unknown type could answer a call first."""
        seen = {owner}
        while (base := next(iter(self.bases(owner)), None)) and base not in seen:
            seen.add(owner := base)
            yield base

    def type_named(self, name: str, inside: Symbol) -> Symbol | None:
        """The types around a type hide those of the file's top level."""
        types, around = self.outline_of(inside.unit).types, inside.name
        while around := around.rpartition(".")[0]:
            if f"{around}.{name}" in types:
                return Symbol(inside.unit, f"{around}.{name}")
        symbol = self.names.resolve(inside.unit, name)
        return symbol if symbol and symbol.name in self.outline_of(symbol.unit).types else None

    def overridden(self, method: Member) -> Member | None:
        """The nearest that is documented. None if a nearer one is in doubt."""
        unit, routine = method
        owner = Symbol(unit, routine.owner)
        if not routine.is_virtual or not self.is_told_apart(method):
            return None
        for base in self.ancestors(owner):
            found = [one for one in self.methods(base).get(routine.name, ()) if one.routine.is_virtual]
            if self.modules.conventions.has_overloads:
                found = _overloads_for(routine, found)
            if len(found) > 1:
                return None
            if found and found[0].routine.doc:
                return found[0]
        return None

    def is_told_apart(self, method: Member) -> bool:
        """A getter and a setter, for one, share a name and not a meaning."""
        namesakes = self.methods(Symbol(method.unit, method.routine.owner))[method.routine.name]
        return self.modules.conventions.has_overloads or len(namesakes) == 1


def erased(routine: Routine) -> list[str]:
    return [_BEYOND_ERASURE.sub("", kind).replace("...", "[]") for kind in routine.parameters]


def _overloads_for(routine: Routine, candidates: list[Member]) -> list[Member]:
    """Type arguments are not followed, so only a method that says it overrides may fill in a type variable."""
    own = erased(routine)
    candidates = [one for one in candidates if len(one.routine.parameters) == len(own)]
    exact = [one for one in candidates if erased(one.routine) == own]
    if exact or not routine.is_marked_override:
        return exact
    return [
        one
        for one in candidates
        if all(
            ours == theirs or _TYPE_VARIABLE.fullmatch(theirs)
            for ours, theirs in zip(own, erased(one.routine), strict=True)
        )
    ]
