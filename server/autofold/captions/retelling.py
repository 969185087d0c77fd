"""Retells a body on one line, such as `for entries: copy(entry, target) · throws ZipException if … +2 more`.

The most telling steps are quoted in the order of the code. Each is abridged to its share of the line, one that depends
on a choice says so, and those that are left out are counted.
"""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from autofold.captions.interest import ESSENTIAL, NOTABLE, TELLING, weigh
from autofold.syntax.body import Body
from autofold.syntax.file import Syntax
from autofold.syntax.quotation import Quotation
from autofold.syntax.step_reader import components, read_steps
from autofold.syntax.steps import Act, Frame, Guard, Step
from autofold.text.wording import SEPARATOR

_MOST_TRIED = 6
_SHORTEST_STEP = 24
_SHORTEST_VALUE = 18
_SHORTEST = {Act.ASSERTION: 40, Act.STORE: 34}
_SHORTEST_CONDITION = 22
_LONGEST_SUBJECT = 24
_LONGEST_LIST = 44
_UNTOLD = {"if": "if …", "else": "if …", "case": "in case …", "catch": "on error"}
_GUARD_WORDS = {"if": "if", "else": "unless", "case": "in case", "catch": "on"}


class _Need(Enum):
    ESSENTIAL = auto()
    """It is told, however much must be cut."""
    WANTED = auto()
    """It is told if enough of it fits to be understood."""
    OPTIONAL = auto()
    """It is told only if it fits whole."""


@dataclass(slots=True)
class _Share:
    """Code, and the width that it has been given so far."""

    quotation: Quotation
    width: int


def retell(syntax: Syntax, body: Body, salience: bytes, width: int) -> str:
    """Empty if the body has no step worth telling."""
    steps = read_steps(syntax.parsed, body)
    weights = weigh(syntax.parsed, body, steps, salience)
    ranked = sorted(range(len(steps)), key=lambda index: (-weights[index], -index))
    room_for_count = len(f" +{len(steps) - 1} more") if len(steps) > 1 else 0
    line = _Line(syntax, body, steps, width - room_for_count)
    for index in ranked[:_MOST_TRIED]:
        weight = weights[index]
        if weight >= ESSENTIAL or (not line.told and steps[index].start < steps[index].end):
            line.add(index, _Need.ESSENTIAL)
        elif weight > 0:
            line.add(index, _Need.WANTED if weight >= TELLING else _Need.OPTIONAL)
    untold = sum(weight >= NOTABLE and index not in line.told for index, weight in enumerate(weights))
    more = f" +{untold} more" if untold else ""
    return line.text(room_for_count - len(more)) + more if line.told else ""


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
        quotation, cost = self._quotation(step), len("; ") + len(self._verb(step))
        shortest = _SHORTEST.get(step.act, _SHORTEST_VALUE if step.verb else _SHORTEST_STEP)
        is_whole = need is _Need.OPTIONAL
        share = _Share(quotation, len(quotation) if is_whole else quotation.length_within(shortest))
        condition = _Share(Quotation(b""), 0)
        if step.guard and step.guard not in self._conditions:
            subject = self._subject(step.guard)
            condition = _Share(subject, len(subject) if is_whole else min(len(subject), _SHORTEST_CONDITION))
            cost += len(" otherwise" if step.guard.keyword == "else" else f" {_UNTOLD[step.guard.keyword]}")
        header = self._header(step.frame) if step.frame and step.frame not in self._headers else None
        cost += len(header) + 2 if header else bool(step.guard and step.guard in self._conditions) * 2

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
        if step.frame and header:
            self._headers[step.frame] = header
        if step.act is Act.STORE:
            self.told |= {other: None for other in self._stores(step) if other != index}

    def text(self, spare: int) -> str:
        self._share_out(self._room + spare)
        told = [(self._steps[index], share) for index, share in sorted(self.told.items()) if share]
        text, frame, branches, is_in_branch = "", None, set(), False
        for (step_frame, guard), group in groupby(told, lambda entry: (entry[0].frame, entry[0].guard)):
            steps = [(self._verb(step) + share.quotation.abridged(share.width)).rstrip() for step, share in group]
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
        return subject.after(both) if guard.is_nested and guard.keyword == "if" else subject

    def _quotation(self, step: Step) -> Quotation:
        quoter, code = self._syntax.quoter, self._syntax.parsed.code
        if step.act is Act.STORE:
            names = [quoter.quote(self._steps[index].start, self._steps[index].end) for index in self._stores(step)]
            return Quotation.of_prose(f"stores {', '.join(names)}")
        if step.act is Act.ROUTINE and step.verb:
            return Quotation.of_prose("an error")
        opening = code[step.start : step.start + _LONGEST_LIST].lstrip(b"( \t\n")
        if opening.startswith(b"<") and (parts := components(self._syntax.parsed, self._body, step.start, step.end)):
            return Quotation.of_prose(f"markup with {', '.join(parts)}")
        is_created = step.verb == "throw" and code.startswith(b"new ", step.start)
        return quoter.quotation(step.start + len("new ") * is_created, step.end).without_noise()

    def _stores(self, step: Step) -> list[int]:
        return [
            index for index, other in enumerate(self._steps) if other.act is Act.STORE and other.guard == step.guard
        ]

    def _verb(self, step: Step) -> str:
        if step.verb in ("", "break", "continue", "goto"):
            return step.verb and f"{step.verb} "
        return f"{self._syntax.language.throw_verb if step.verb == 'throw' else step.verb}s "

    def _header(self, frame: Frame) -> str:
        subject = self._syntax.quoter.quotation(*frame.subject or (0, 0)).without_noise().abridged(_LONGEST_SUBJECT)
        return "in a loop: " if subject.lower() in ("", "true") else f"{frame.keyword} {subject}: "

    def _condition(self, guard: Guard, has_told_branch: bool) -> str:
        if guard.keyword == "else" and has_told_branch:
            return "otherwise"
        share = self._conditions[guard]
        text = share.quotation.abridged(share.width) if share.width else ""
        if guard.keyword == "case" and not share.quotation:
            return "by default"
        if text.removeprefix("… and").strip("… &"):
            return f"{_GUARD_WORDS[guard.keyword]} {text}"
        return _UNTOLD[guard.keyword]
