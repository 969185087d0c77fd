"""Finds whose documentation holds for a function that has none. Wherever there is doubt, it finds none."""

from collections.abc import Callable, Iterable

from autofold.linking.hierarchy import Hierarchy, Member, erased
from autofold.linking.interfaces import Interfaces
from autofold.linking.modules import Modules, Unit
from autofold.linking.names import Symbol
from autofold.syntax.conventions import Conventions
from autofold.text.links import Links
from autofold.text.outline import Handover, Loan, Loans, Outline, Receiver, Routine, Work


def loans_within(outline: Outline, conventions: Conventions) -> Loans:
    """The hand-overs that one file shows on its own."""
    names = [*outline.types, *(routine.name for routine in outline.routines if not routine.owner)]
    unit = Unit("file.x", Links(declared=dict.fromkeys(names, True)))
    return Lender(Modules(conventions, [unit], [], ""), lambda _: outline).loans(unit, for_overrides=False)


class Lender:
    def __init__(self, modules: Modules, outline_of: Callable[[Unit], Outline]) -> None:
        self._conventions = modules.conventions
        self._hierarchy = hierarchy = Hierarchy(modules, outline_of)
        self._promised = Interfaces(hierarchy).implemented if self._conventions.is_structural else hierarchy.overridden

    def loans(self, unit: Unit, for_overrides: bool = True) -> Loans:
        loans = {}
        for routine in self._hierarchy.outline_of(unit).routines:
            if routine.doc or routine.work <= Work.CONSTANT:
                continue
            borrower = Member(unit, routine)
            promised = self._promised(borrower) if for_overrides and routine.owner else None
            promised = promised if promised and _binds(promised.routine, routine) else None
            if lender := promised or (self._callee(borrower, routine.handover) if routine.handover else None):
                source = lender.routine
                name = f"{source.owner}.{source.name}".lstrip(".")
                loans[routine.extent.start] = Loan(routine.extent, routine.name, name, source.doc, not promised)
        return loans

    def _callee(self, caller: Member, handover: Handover) -> Member | None:
        """It must take all the arguments and no more, or its sentence may speak of choices that are not made."""
        name = handover.callee.rpartition(".")[2]
        for owner, declared_name in self._homes(caller, handover, name):
            if namesakes := self._hierarchy.methods(owner).get(declared_name):
                fitting = self._fitting(caller.routine, namesakes, owner)
                if fitting or not self._conventions.has_overloads:
                    return fitting[0] if len(fitting) == 1 and _lends(fitting[0].routine, handover) else None
        return None

    def _homes(self, caller: Member, handover: Handover, name: str) -> Iterable[tuple[Symbol, str]]:
        """Where the callee may be declared, the first place that would hide the others first, and under what name."""
        hierarchy, own = self._hierarchy, Symbol(caller.unit, caller.routine.owner)
        is_implicit = self._conventions.has_implicit_self and name == handover.callee
        if own.name and (handover.receiver is not Receiver.NONE or is_implicit):
            if handover.receiver is not Receiver.BASE:
                yield own, name
            yield from ((base, name) for base in hierarchy.sure_ancestors(own))
        if handover.receiver is Receiver.NONE and (symbol := hierarchy.names.resolve(caller.unit, handover.callee)):
            owner, _, declared_name = symbol.name.rpartition(".")
            yield Symbol(symbol.unit, owner), declared_name

    def _fitting(self, caller: Routine, namesakes: list[Member], owner: Symbol) -> list[Member]:
        is_alone = len(namesakes) == 1 and not (self._conventions.has_overloads and self._hierarchy.bases(owner))
        if is_alone:
            return [one for one in namesakes if len(one.routine.parameters) == len(caller.parameters)]
        return [one for one in namesakes if self._conventions.has_overloads and erased(one.routine) == erased(caller)]


def _binds(base: Routine, override: Routine) -> bool:
    """The sentence on a body may be about that body alone, and an override may be there to undo it."""
    if base.work is Work.NONE:
        return True
    names_its_type = base.owner.rpartition(".")[2] in base.doc.split()
    return base.work is not Work.CONSTANT and override.work is Work.MORE and not names_its_type


def _lends(callee: Routine, handover: Handover) -> bool:
    """A sentence on a result does not hold for a caller that drops it."""
    return bool(callee.doc) and (handover.returns or "return" not in callee.doc.lower())
