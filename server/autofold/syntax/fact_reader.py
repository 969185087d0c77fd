"""Reads a body's facts from what the facts query finds in it."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from autofold.syntax.body import Body
from autofold.syntax.facts import Effect, Exit, Facts, Frame, Use
from autofold.syntax.idioms import Idiom, idiom_of
from autofold.syntax.language import Language
from autofold.syntax.parsing import Parsed
from autofold.syntax.queries import Captures
from autofold.text.regions import Kind
from autofold.text.source import Span

# Deeper code is left unread, which bounds the cost of captioning every level of a deep nest.
_DEEPEST = 40
_LONGEST_HEAD = 400
_LONGEST_LABEL = 32
_WORD = re.compile(rb"[\w$\x80-\xff]++")
_SELF = (b"this.", b"self.", b"cls.")
_ALL_EXITS = frozenset(("return", "throw", "break", "continue", "goto"))
_ABSORBED = {"for": {"break", "continue"}, "while": {"break", "continue"}, "switch": {"break"}}


class _Context(NamedTuple):
    """What holds up to `end`."""

    end: int
    frame: Frame | None = None
    is_certain: bool = True
    condition: Span | None = None
    absorbed: frozenset[str] = frozenset()
    """The exits that end here, and so do not leave the body."""


def read_facts(parsed: Parsed, body: Body) -> Facts:
    return _Reader(parsed, body).read()


class _Reader:
    def __init__(self, parsed: Parsed, body: Body) -> None:
        self._parsed, self._code, self._body = parsed, parsed.code, body
        self._facts = Facts()
        self._contexts = [_Context(len(parsed.code) + _LONGEST_HEAD)]
        self._unread_until = body.start
        self._value_until = self._call_until = self._chain_start = self._control_start = -1
        self._chain_use = Use.STEP
        self._routine = _routine_calls(parsed.language)
        self._shows_locals = body.kind == Kind.STATEMENTS or (parsed.language.is_indented and not body.is_function)
        self._locals: set[bytes] = set()
        head = self._code[max(body.head, body.start - _LONGEST_HEAD) : body.start] if body.is_function else b""
        self._parameters = set(_WORD.findall(head.partition(b"(")[2]))

    def read(self) -> Facts:
        body, contexts = self._body, self._contexts
        found: list[tuple[int, int, int, int, str, Captures]] = []
        for pattern, role, captures in self._parsed.language.facts.matches(body.node, (body.start, body.end), _DEEPEST):
            start, end = captures[role][0].byte_range
            if body.start <= start < body.end:
                found.append((start, -end, pattern, len(found), role, captures))
        found.sort()
        for start, negated_end, _, _, role, captures in found:
            if start >= self._unread_until:
                while contexts[-1].end <= start:
                    contexts.pop()
                _HANDLERS.get(role, _Reader._named_effect)(self, role, start, -negated_end, captures)
        self._facts.declared = self._locals | self._parameters
        return self._facts

    def _call(self, role: str, start: int, end: int, captures: Captures) -> None:
        code = self._code
        name_start, name_end = name = captures["name"][0].byte_range
        if start != self._chain_start:
            opening = code[start : min(code.find(b"(", start, end), name_end)]
            if len(opening) < 2 * _LONGEST_LABEL and self._is_whole_idiom(idiom_of(opening), start, end):
                self._unread_until = end
                return
            use = Use.OPERAND if start < self._call_until else Use.RESULT if start < self._value_until else Use.STEP
            self._chain_start, self._chain_use = (start, use) if opening != code[start:name_end] else (-1, use)
            self._call_until = max(self._call_until, end)
        else:
            # The last link of a chain is what it is for.
            use = max(self._chain_use, Use.RESULT)

        plain_name = code[name_start:name_end]
        idiom = idiom_of(plain_name)
        if idiom is Idiom.ASSERTION:
            self._facts.assertions.append((name_start, end))
            return
        is_routine = plain_name in self._routine or (idiom is Idiom.GETTER and end - name_end <= len("()"))
        if (is_routine and use is not Use.STEP) or (self._facts.builds_text and plain_name == b"append"):
            return
        label_start = self._label_start(start, name_start, name_end)
        label = code[label_start:name_end]
        if idiom is Idiom.GETTER:
            use = max(use, Use.OPERAND)
        elif use is Use.STEP and (idiom is Idiom.SETTER or self._is_own_variable(label)):
            use = Use.SETTING
        self._add("calls", label, use, label_start, end, name)

    def _is_whole_idiom(self, idiom: Idiom | None, start: int, end: int) -> bool:
        """Notes a call whose arguments are of no further interest."""
        if idiom is Idiom.ASSERTION:
            self._facts.assertions.append((start, end))
        elif idiom is Idiom.FAILURE:
            context = self._contexts[-1]
            self._facts.exits.append(Exit("fail", start, None, context.is_certain, context.condition))
        elif idiom is Idiom.CHECK:
            name = start, self._code.find(b"(", start)
            self._add("calls", self._code[slice(*name)], Use.CHECK, start, end, name)
        else:
            return idiom is Idiom.LOGGING
        return True

    def _label_start(self, start: int, name_start: int, name_end: int) -> int:
        """Takes in as much of the receiver as is short and plain."""
        code = self._code
        if start < name_start and code.startswith(_SELF, start):
            start = code.index(b".", start) + 1
        callee = code[start:name_start]
        if name_end - start <= _LONGEST_LABEL and b" " not in callee and b"\n" not in callee:
            return start
        receiver = callee[:-1].rpartition(b".")[2]
        is_plain = (
            callee.endswith(b".") and receiver.isalnum() and len(receiver) + name_end - name_start < _LONGEST_LABEL
        )
        return name_start - len(receiver) - 1 if is_plain else name_start

    def _is_own_variable(self, label: bytes) -> bool:
        return b"." in label and label.partition(b".")[0] in self._locals

    def _creation(self, role: str, start: int, end: int, captures: Captures) -> None:
        name = captures["name"][0].byte_range
        label = self._code[slice(*name)].partition(b"<")[0]
        if label not in self._routine and 0 < len(label) < 2 * _LONGEST_LABEL:
            use = Use.OPERAND if start < self._call_until else Use.RESULT
            self._add("creates", label, use, name[0], end, name)
        self._call_until = max(self._call_until, end)

    def _local(self, role: str, start: int, end: int, captures: Captures) -> None:
        target = captures["target"][0].byte_range
        self._locals.update(_WORD.findall(self._code, *target))
        self._value_until = max(self._value_until, end)
        if self._shows_locals and target[1] < end and (self._parsed.language.is_indented or len(self._contexts) == 1):
            self._add("sets", self._code[slice(*target)], Use.SETTING, start, end, target)

    def _assignment(self, role: str, start: int, end: int, captures: Captures) -> None:
        code, facts = self._code, self._facts
        target_start, target_end = captures["target"][0].byte_range
        self._value_until = max(self._value_until, end)
        target = code[target_start:target_end]
        owner, _, member = target.rpartition(b".")
        if owner and code[target_end:end].strip(b" =") == member.lstrip(b"_#") in self._parameters:
            facts.stored.append(member.lstrip(b"_#").decode(errors="replace"))
            return
        variable = target.partition(b",")[0]
        if variable in self._locals or variable in self._parameters or variable == b"_":
            return
        use = Use.SETTING if re.split(rb"[.\[]", target, maxsplit=1)[0] in self._locals else Use.STATE
        if target.startswith(_SELF):
            skipped = target.index(b".") + 1
            target, start = target[skipped:], start + skipped * (start == target_start)
        if len(target) > _LONGEST_LABEL and b"[" in target:
            target = target.partition(b"[")[0] + "[…]".encode()
        self._add("sets", target, use, start, end, (target_start, target_end))

    def _named_effect(self, role: str, start: int, end: int, captures: Captures) -> None:
        """For a role such as `effect.yields`, which brings its own verb."""
        name = captures["name"][0].byte_range if "name" in captures else (start, start)
        value = captures["value"][0].byte_range if "value" in captures else name
        label = self._code[slice(*name)] if name[0] < name[1] else self._code[slice(*value)][:_LONGEST_LABEL]
        verb = role.removeprefix("effect.")
        self._add(verb, label, Use.SETTING if "name" in captures else Use.STATE, *value, name)
        if "body" in captures:
            self._unread_until = end

    def _add(self, verb: str, label: bytes, use: Use, start: int, end: int, name: Span) -> None:
        frame = self._contexts[-1].frame
        frame = frame if frame and start >= frame.start else None
        self._facts.effects.append(Effect(verb, label.decode(errors="replace"), use, start, end, name, frame))

    def _exit(self, role: str, start: int, end: int, captures: Captures) -> None:
        context = self._contexts[-1]
        self._value_until = max(self._value_until, end)
        if role == "throw":
            self._unread_until = end
        is_labelled = role in ("break", "continue") and "value" in captures and "return" not in context.absorbed
        if role not in context.absorbed or is_labelled:
            value = captures["value"][0].byte_range if "value" in captures else None
            exits = self._facts.exits
            # Two patterns find an exit that has a value, and the one with the value comes first.
            if not exits or exits[-1].start != start:
                exits.append(Exit(role, start, value, context.is_certain, context.condition))

    def _control(self, role: str, start: int, end: int, captures: Captures) -> None:
        outer, contexts = self._contexts[-1], self._contexts
        # A pattern with a subject comes before the general one for the same statement.
        if start == self._control_start:
            return
        self._control_start = start
        subject = captures["subject"][0].byte_range if "subject" in captures else None
        header_end = subject[1] if subject else start
        body_start, body_end = captures["body"][0].byte_range if "body" in captures else (header_end, end)
        self._value_until = max(self._value_until, body_start)
        if role == "catch" and self._ends_with_failure(start):
            self._facts.exits.pop()
            self._facts.expected = subject
        frame = outer.frame or Frame(role, subject, start, body_start)
        if not outer.frame:
            self._facts.frames.append(frame)
        if role == "if":
            other = outer.frame or Frame("else", subject, start, body_end)
            contexts.append(_Context(end, other, False, None, outer.absorbed))
            contexts.append(_Context(body_end, frame, False, subject if outer.is_certain else None, outer.absorbed))
        else:
            contexts.append(_Context(end, frame, False, None, outer.absorbed.union(_ABSORBED.get(role, ()))))

    def _ends_with_failure(self, catch_start: int) -> bool:
        exits = self._facts.exits
        is_failure = bool(exits) and exits[-1].keyword == "fail" and exits[-1].is_certain
        return is_failure and self._code.count(b";", exits[-1].start, catch_start) <= 1

    def _function(self, role: str, start: int, end: int, captures: Captures) -> None:
        """What a callback does counts as the body's, but its exits are its own."""
        self._contexts.append(_Context(end, self._contexts[-1].frame, False, None, _ALL_EXITS))
        self._value_until = self._call_until = -1

    def _declaration(self, role: str, start: int, end: int, captures: Captures) -> None:
        self._unread_until = end

    def _assertion(self, role: str, start: int, end: int, captures: Captures) -> None:
        self._facts.assertions.append((start, end))
        self._unread_until = end

    def _error_guard(self, role: str, start: int, end: int, captures: Captures) -> None:
        self._facts.passes_errors |= "return" not in self._contexts[-1].absorbed
        self._unread_until = end

    def _text_builder(self, role: str, start: int, end: int, captures: Captures) -> None:
        self._facts.builds_text = True


_HANDLERS: dict[str, Callable[[_Reader, str, int, int, Captures], None]] = {
    "call": _Reader._call,
    "creation": _Reader._creation,
    "local": _Reader._local,
    "assignment": _Reader._assignment,
    "function": _Reader._function,
    "declaration": _Reader._declaration,
    "assertion": _Reader._assertion,
    "error_guard": _Reader._error_guard,
    "text_builder": _Reader._text_builder,
    **dict.fromkeys(_ALL_EXITS, _Reader._exit),
    **dict.fromkeys(("if", "for", "while", "switch", "catch"), _Reader._control),
}


@cache
def _routine_calls(language: Language) -> frozenset[bytes]:
    return frozenset(language.routine_calls.encode().split())
