"""Retells a body on one line, such as `for entries: copy(entry, target) · throws ZipException if … +2 more`.

The most telling steps are quoted in the order of the code. Each is abridged to its share of the line, one that depends
on a choice says so, and those that are left out are counted.
"""

from enum import Enum, auto
from itertools import groupby

from autofold.captions.interest import MAIN_ACTION, MAIN_ASSERTION, NOTABLE, TELLING
from autofold.captions.phrases import header, value_of, verb_of
from autofold.syntax.body import Body
from autofold.syntax.file import Syntax
from autofold.syntax.quotation import Quotation
from autofold.syntax.steps import Act, Frame, Guard, Step
from autofold.text.patterns import deferred
from autofold.text.wording import SEPARATOR, counted

_NO_VALUE = deferred(r"returns …(?:$|;| \+)|if …[; ].*if …(?:$|;| \+)")
_ROOM_PER_TRY = 14
_MOST_UNTOLD = 3
_MOST_ACTIONS = 6
_MOST_CHECKS = 3
_EARLIER = "…; "
_SHORTEST_STEP = 28
_SHORTEST_VALUE = 18
_SHORTEST = {Act.ASSERTION: 48, Act.STORE: 34}
_SHORTEST_CONDITION = 22
_UNTOLD = {"if": "if …", "else": "if …", "case": "in case …", "catch": "on error"}
_GUARD_WORDS = {"if": "if", "else": "unless", "case": "in case", "catch": "on"}


class _Need(Enum):
    ESSENTIAL = auto()
    """It is told, however much must be cut."""
    WANTED = auto()
    """It is told if enough of it fits to be understood."""
    OPTIONAL = auto()
    """It is told only if it fits whole."""


class _Share:
    """Code, and the width that it has been given so far."""

    def __init__(self, quotation: Quotation, width: int) -> None:
        self.quotation = quotation
        self.width = width


def retell(syntax: Syntax, body: Body, steps: list[Step], weights: list[int], width: int) -> str | None:
    """None if what would be left out could change the meaning of the rest."""
    is_test = MAIN_ASSERTION in weights
    if not (_is_one_scenario(steps) if is_test else _may_fit(steps, weights, width)):
        return None
    fillers = _fillers(weights) if is_test else range(0)
    room_for_marks = len(f"{_EARLIER * is_test} +{len(steps) - 1} more") if len(steps) > 1 else 0
    line = _Line(syntax, body, steps, width - room_for_marks)
    for index in sorted(range(len(steps)), key=lambda index: (-weights[index], -index))[: width // _ROOM_PER_TRY]:
        step, weight = steps[index], weights[index]
        if weight >= MAIN_ACTION or (not line.told and step.start < step.end):
            line.add(index, _Need.ESSENTIAL)
        elif is_test:
            if index in fillers and weight:
                line.add(index, _Need.OPTIONAL)
        elif weight >= (NOTABLE if step.frame else 1):
            line.add(index, _Need.WANTED if weight >= TELLING else _Need.OPTIONAL)
        if index not in line.told and weight >= NOTABLE and not (is_test or _is_preparation(step)):
            return None

    # A preparation may go untold, but only beside the main step.
    tells_main = any(weights[index] >= TELLING and (is_test or not steps[index].guard) for index in line.told)
    untold = [index for index in range(len(steps)) if index not in line.told]
    notable = [steps[index] for index in untold if weights[index] >= NOTABLE]
    told_variables = {steps[index].variable for index in line.told}
    only_prepare = all(
        _is_preparation(step) and step != steps[-1] and step.variable not in told_variables for step in notable
    )
    if notable and not is_test and not (tells_main and only_prepare):
        return None
    left_out = [index for index in untold if steps[index].act is not Act.EXIT]
    earlier = _EARLIER * (is_test and bool(left_out) and left_out[0] < min(line.told))
    checks = sum(steps[index].act is Act.ASSERTION for index in left_out)
    others = sum(not earlier or index > min(line.told) for index in left_out)
    more = f" +{counted(checks, 'check')}" if checks and is_test else f" +{others} more" * bool(others)
    text = earlier + line.text(room_for_marks - len(earlier + more)) + more
    return text if is_test or (len(text) <= width and not _NO_VALUE.search(text)) else None


def _is_one_scenario(steps: list[Step]) -> bool:
    """Whether a test is short enough for one action and one assertion to stand for it."""
    acts = [step.act for step in steps if step.act not in (Act.VALUE, Act.ROUTINE)]
    checks = acts.count(Act.ASSERTION)
    ends_in_its_checks = all(act is Act.ASSERTION for act in acts[-checks:])
    return ends_in_its_checks and checks <= _MOST_CHECKS and len(acts) - checks <= _MOST_ACTIONS


def _fillers(weights: list[int]) -> range:
    """The steps that may join a test's main ones. In a longer test, those outside them would read as a part of them."""
    if len(weights) <= _MOST_UNTOLD or MAIN_ACTION not in weights:
        return range(len(weights) * (len(weights) <= _MOST_UNTOLD))
    return range(weights.index(MAIN_ACTION), weights.index(MAIN_ASSERTION))


def _may_fit(steps: list[Step], weights: list[int], width: int) -> bool:
    """Spares trying a body that is plainly too long."""
    notable = [
        step for step, weight in zip(steps, weights, strict=True) if weight >= NOTABLE and step.act is not Act.STORE
    ]
    needed = [step for step in notable if not _is_preparation(step)]
    shortest = sum(min(step.end - step.start, _SHORTEST_VALUE) + _SHORTEST_VALUE // 3 for step in needed)
    return shortest <= width and len(notable) - len(needed) <= _MOST_UNTOLD


def _is_preparation(step: Step) -> bool:
    return step.act is Act.RESULT and not step.guard and not step.frame


class _Line:
    def __init__(self, syntax: Syntax, body: Body, steps: list[Step], width: int) -> None:
        self._syntax, self._body, self._steps = syntax, body, steps
        self._room = width + len("; ")
        self.told: dict[int, _Share | None] = {}
        """By step, in order of interest. None for one that another speaks for."""
        self._conditions: dict[Guard, _Share] = {}
        self._headers: dict[Frame, str] = {}

    def add(self, index: int, need: _Need) -> None:
        """Takes a step if it fits, with its condition and the loop or the call that it is in."""
        step = self._steps[index]
        if index in self.told or (need is not _Need.ESSENTIAL and self._room < _SHORTEST_VALUE // 2):
            return
        if step.frame and step.frame.keyword == "callback" and step.frame not in self._headers:
            self._add_with_wrapper(index, step.frame, need)
            return
        quotation, cost = self._quotation(step), len("; ") + len(verb_of(self._syntax, step))
        shortest = _SHORTEST.get(step.act, _SHORTEST_VALUE if step.verb else _SHORTEST_STEP)
        is_whole = need is _Need.OPTIONAL
        share = _Share(quotation, len(quotation) if is_whole else quotation.length_within(shortest))
        condition = _Share(Quotation(b""), 0)
        if step.guard and step.guard not in self._conditions:
            subject = self._subject(step.guard)
            condition = _Share(subject, len(subject) if is_whole else min(len(subject), _SHORTEST_CONDITION))
            cost += len(" otherwise" if step.guard.keyword == "else" else f" {_UNTOLD[step.guard.keyword]}")
        loop = header(self._syntax, step.frame) if step.frame and step.frame not in self._headers else None
        cost += len(loop) + 2 if loop else bool(step.guard and step.guard in self._conditions) * 2

        # A step that says something by itself can do without its condition's text.
        if cost + share.width + condition.width > self._room and need is not _Need.OPTIONAL and quotation:
            condition.width = 0
        if (excess := cost + share.width + condition.width - self._room) > 0:
            if need is not _Need.ESSENTIAL:
                return
            share.width = max(share.width - excess, min(share.width, 1))
            condition.width = 0
        self._room -= cost + share.width + condition.width
        self.told[index] = share
        if step.guard:
            self._conditions.setdefault(step.guard, condition)
        if step.frame and loop:
            self._headers[step.frame] = loop
        if step.act is Act.STORE:
            self.told |= {other: None for other in self._stores(step) if other != index}

    def text(self, spare: int) -> str:
        self._share_out(self._room + spare)
        told = [(self._steps[index], share) for index, share in sorted(self.told.items()) if share]
        text, frame, branches, is_in_branch = "", None, set(), False
        for (step_frame, guard), group in groupby(told, lambda entry: (entry[0].frame, entry[0].guard)):
            steps = [
                (verb_of(self._syntax, step) + share.quotation.abridged(share.width)).rstrip() for step, share in group
            ]
            if step_frame and step_frame != frame:
                text += (" " if step_frame.keyword == "callback" else text and SEPARATOR) + self._headers[step_frame]
            else:
                text += text and (SEPARATOR if step_frame != frame or is_in_branch else "; ")
            condition = self._condition(guard, guard.statement in branches) if guard else ""
            # After several steps, a condition would seem to be about the last alone.
            frame, is_in_branch = step_frame, bool(guard) and len(steps) > 1
            text += f"{condition}: {'; '.join(steps)}" if is_in_branch else f"{'; '.join(steps)} {condition}".rstrip()
            branches.add(guard and guard.statement)
        return text

    def _share_out(self, room: int) -> None:
        """First to what can be made whole, in order of interest, and then to the first of what is still cut."""
        cut = []
        for index, step_share in self.told.items():
            guard = self._steps[index].guard
            for share in filter(None, (step_share, guard and self._conditions[guard])):
                if (missing := len(share.quotation) - share.width) <= room:
                    share.width, room = share.width + missing, room - missing
                else:
                    cut.append(share)
        for share in cut:
            if share.width + room >= _SHORTEST_VALUE:
                used = len(share.quotation.abridged(share.width + room))
                share.width, room = share.width + room, room - max(used - share.width, 0)

    def _add_with_wrapper(self, index: int, frame: Frame, need: _Need) -> None:
        """A step of a callback comes after the call that takes the callback, and says more than that call does."""
        wrapper = next(number for number, step in enumerate(self._steps) if step.place == frame.statement)
        self.add(wrapper, need)
        if share := self.told.get(wrapper):
            quotation = share.quotation.without_blocks()
            width = min(share.width, quotation.length_within(_SHORTEST_VALUE))
            self._room += share.width - width - len(" → ")
            self.told[wrapper], self._headers[frame] = _Share(quotation, width), "→ "
            self.add(index, _Need.ESSENTIAL if len(self.told) == 1 else need)

    def _subject(self, guard: Guard) -> Quotation:
        if guard.keyword == "else" and any(other.statement == guard.statement for other in self._conditions):
            return Quotation(b"")
        subject = self._syntax.quoter.quotation(*guard.subject or (0, 0)).without_noise()
        both = "… and " if self._syntax.language.is_indented else "… && "
        joint = {"if": both, "case": "…, "}.get(guard.keyword)
        return subject.after(joint) if guard.is_partial and joint and subject else subject

    def _quotation(self, step: Step) -> Quotation:
        if step.act is not Act.STORE:
            return value_of(self._syntax, self._body, step, is_brief=step.guard is not None and len(self._steps) > 1)
        stores = (self._steps[index] for index in self._stores(step))
        return Quotation.of_prose(
            f"stores {', '.join(self._syntax.quoter.quote(one.start, one.end) for one in stores)}"
        )

    def _stores(self, step: Step) -> list[int]:
        return [
            index for index, other in enumerate(self._steps) if other.act is Act.STORE and other.guard == step.guard
        ]

    def _condition(self, guard: Guard, has_told_branch: bool) -> str:
        if guard.keyword == "else" and has_told_branch:
            return "otherwise"
        share = self._conditions[guard]
        text = share.quotation.abridged(share.width) if share.width else ""
        if guard.keyword == "case" and not share.quotation:
            return "by default"
        if text.removeprefix("… and").strip("… &,"):
            return f"{_GUARD_WORDS[guard.keyword]} {text}"
        return _UNTOLD[guard.keyword]
