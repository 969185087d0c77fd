"""Finds the interface that a method implements, in a language whose types do not say so."""

import re
from collections import defaultdict
from functools import cached_property

from autofold.linking.hierarchy import Hierarchy, Member
from autofold.linking.names import Symbol

_NAME = re.compile(r"[^\W\d]\w*+(?:\.\w++)?|\S")
_FEWEST_BEYOND_CHANCE = 3

_Signature = list[Symbol | str]


class Interfaces:
    def __init__(self, hierarchy: Hierarchy) -> None:
        self._hierarchy = hierarchy
        self._verdicts: dict[tuple[str, str, Symbol], bool] = {}

    def implemented(self, method: Member) -> Member | None:
        """The documented method of an interface that its type surely satisfies. None if several disagree."""
        owner, found = Symbol(method.unit, method.routine.owner), {}
        for interface, wanted in self._by_method.get(method.routine.name, ()):
            key = method.unit.folder, owner.name, interface
            if key not in self._verdicts:
                self._verdicts[key] = self._satisfies(owner, interface)
            if self._verdicts[key]:
                found[wanted.routine.doc] = wanted
        return next(iter(found.values())) if len(found) == 1 else None

    def _satisfies(self, owner: Symbol, interface: Symbol) -> bool:
        """A few methods on common types, such as `Close() error`, may fit by chance. Then it takes an assertion."""
        hierarchy = self._hierarchy
        parts = [interface, *hierarchy.ancestors(interface)]
        if self._is_asserted(owner, interface):
            return True
        if any(None in hierarchy.bases(part) for part in parts):
            return False
        wanted = [one for part in parts for namesakes in hierarchy.methods(part).values() for one in namesakes]
        if not all(self._offers(owner, one) for one in wanted):
            return False
        names_own_type = any(isinstance(part, Symbol) for one in wanted for part in self._signature(one))
        return names_own_type or len(wanted) >= _FEWEST_BEYOND_CHANCE

    def _offers(self, owner: Symbol, wanted: Member) -> bool:
        offered = self._hierarchy.methods(owner).get(wanted.routine.name, [])
        is_visible = wanted.routine.is_public or wanted.unit.folder == owner.unit.folder
        return is_visible and bool(offered) and all(self._signature(one) == self._signature(wanted) for one in offered)

    def _is_asserted(self, owner: Symbol, interface: Symbol) -> bool:
        hierarchy = self._hierarchy
        asserted = (
            hierarchy.names.resolve(unit, claimed)
            for unit in hierarchy.modules.members[owner.unit.folder]
            for satisfier, claimed in unit.links.conformances
            if satisfier == owner.name
        )
        return any(claim and interface in (claim, *hierarchy.ancestors(claim)) for claim in asserted)

    def _signature(self, member: Member) -> _Signature:
        """The project's own types are resolved, since each package writes them differently."""
        text = f"{','.join(member.routine.parameters)};{','.join(member.routine.results)}"
        return [self._hierarchy.names.resolve(member.unit, part) or part for part in _NAME.findall(text)]

    @cached_property
    def _by_method(self) -> dict[str, list[tuple[Symbol, Member]]]:
        """The documented methods of all interfaces but those of tests."""
        hierarchy, found = self._hierarchy, defaultdict(list)
        for units in hierarchy.modules.members.values():
            for unit in (unit for unit in units if not re.search(hierarchy.modules.conventions.tests, unit.path)):
                outline = hierarchy.outline_of(unit)
                interfaces = {name for name, one in outline.types.items() if one.is_interface}
                for routine in outline.routines:
                    if routine.doc and routine.owner in interfaces:
                        found[routine.name].append((Symbol(unit, routine.owner), Member(unit, routine)))
        return found
