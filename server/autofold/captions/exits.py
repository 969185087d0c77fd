"""Words the ways in which a body is left, so that one of several never reads as the only one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from autofold.syntax.body import Body
from autofold.syntax.facts import Effect, Exit, Facts
from autofold.syntax.file import Syntax
from autofold.text.wording import shorten

_PLAIN_VALUE = re.compile(r"\(?[\w$]++(?:\.(?:toString|build|String)\(\))?\)?(?:, (?:nil|err))?")
_THROWN = re.compile(r"(?:new )?([\w.$]++)")
_SHORTEST_VALUE = 16
_MOST_VALUES = 4


class Phrase(NamedTuple):
    place: int
    forms: list[str]
    """The fullest first."""


def exit_phrases(
    syntax: Syntax, facts: Facts, body: Body, effects: Sequence[Effect], width: int
) -> tuple[list[Phrase], list[Phrase]]:
    """Those that must be told before any effect, and those that can wait.

    A collapsed block seems to fall through unless it says otherwise, whereas a function is expected to be left.
    """
    by_keyword: dict[str, list[Exit]] = {}
    for way_out in facts.exits:
        by_keyword.setdefault(way_out.keyword, []).append(way_out)
    pressing: list[Phrase] = []
    minor: list[Phrase] = []
    for keyword, exits in by_keyword.items():
        last = exits[-1]
        shares_line = len(by_keyword) > 1 or facts.assertions or any(effect.start < last.start for effect in effects)
        room = width * (4 if last.is_certain else 3) // 7 if shares_line else width
        forms = _Wording(syntax, keyword, exits, room).forms(body.is_function)
        phrase = Phrase(body.end + 1 if last.is_certain else last.start if last.condition else body.end, forms)
        if not body.is_function or keyword == "fail":
            pressing.insert(0 if last.is_certain else len(pressing), phrase)
        elif keyword != "return":
            (pressing if last.is_certain else minor).append(phrase)
        elif any(way_out.value for way_out in exits):
            is_plain = len(exits) == 1 and _PLAIN_VALUE.fullmatch(forms[0].removeprefix("returns "))
            if is_plain and facts.builds_text:
                continue
            (minor if is_plain and shares_line else pressing).append(phrase._replace(forms=forms[:-1]))
        elif not last.is_certain and last.condition:
            minor.append(phrase._replace(forms=forms[:-1]))
    if facts.passes_errors:
        (minor if body.is_function else pressing).append(Phrase(body.end, ["may return an error"]))
    return pressing, minor


class _Wording:
    """Of the exits that share a keyword."""

    def __init__(self, syntax: Syntax, keyword: str, exits: list[Exit], width: int) -> None:
        self._quoter, self._keyword, self._exits, self._width = syntax.quoter, keyword, exits, width
        self._verb = syntax.language.throw_verb if keyword == "throw" else keyword

    def forms(self, is_function: bool) -> list[str]:
        """The last one is the bare verb."""
        first, last = self._exits[0], self._exits[-1]
        returns_somehow = is_function and self._keyword == "return" and len(self._exits) > 1 and last.value
        is_statement = self._keyword in ("break", "continue", "goto")
        does = self._verb if is_statement else f"{self._verb}s"
        verb = does if last.is_certain or returns_somehow else f"may {self._verb}"
        room = max(self._width - len(verb) - 1, _SHORTEST_VALUE)
        values = list(dict.fromkeys(self._value(way_out, room) for way_out in self._exits[::-1][:_MOST_VALUES]))
        condition = self._quoter.quote(*first.condition) if first.condition else ""

        forms = []
        if condition and len(self._exits) == 1:
            forms.append(f"{does} {values[0]}".rstrip() + f" if {condition}")
        elif condition and len(self._exits) == len(values) == 2 and all(values) and last.is_certain:
            forms.append(f"{does} {values[0]}, or {values[1]} if {condition}")
        has_others = len(values) > 1 or len(self._exits) > _MOST_VALUES
        if all(values) and len(self._exits) <= _MOST_VALUES:
            forms.append(f"{verb} {' or '.join(values[::-1])}")
        forms = [form for form in forms if len(form) <= self._width + _SHORTEST_VALUE // 2]
        if values[0]:
            ending = " or …" if has_others else ""
            forms.append(f"{verb} {shorten(values[0], max(room - len(ending), _SHORTEST_VALUE))}{ending}")
        return [*forms, verb]

    def _value(self, way_out: Exit, room: int) -> str:
        if not way_out.value:
            return ""
        text = self._quoter.abridge(*way_out.value, room)
        if text.startswith("(<") and text.endswith(">)"):
            text = text[1:-1]
        if self._keyword == "throw" and (thrown := _THROWN.match(text)):
            is_only_one = len(self._exits) == 1 and way_out.is_certain and len(text) <= room
            return text.removeprefix("new ").removesuffix("()") if is_only_one else thrown[1]
        return text
