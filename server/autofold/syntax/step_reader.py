"""Reads a body's steps from what the facts query finds in it."""

from bisect import bisect_left
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from tree_sitter import Node

from autofold.syntax.body import Body
from autofold.syntax.idioms import Idiom, has_telling_call, idiom_of
from autofold.syntax.parsing import Parsed
from autofold.syntax.queries import Captures
from autofold.syntax.steps import Act, Frame, Guard, Step
from autofold.text.patterns import deferred
from autofold.text.regions import Kind
from autofold.text.source import Span

# Deeper code is left unread, which bounds the cost of captioning every level of a deep nest.
_DEEPEST = 40
_LONGEST_HEAD = 400
_LONGEST_WRAPPER = 2000
_LONGEST_GAP = 60
_WORD = deferred(rb"[\w$\x80-\xff]++")
_CALLEE = deferred(rb"(?:await )?([\w$.#]{1,60}+(?:\(\)\.\w++)?)\s*+\(")
# A link of a chain that expects something, or a helper that is handed the test.
_CHECKS = deferred(rb"[^{]*\.(?:e|andE)xpect\(|(?:check|verify|expect)\w++\(t, ")
_CONTINUES = deferred(rb"(?:\belse\s++if|\sel)\Z")
_DISCARDED = deferred(rb"(?>(?:(?:_|err),? ?)+)")
_IGNORES = deferred(rb"(?:\{\s*+\}|:\s*+pass)\s*+\Z")
_CATCH_ALL = (b"", b"Exception", b"Throwable", b"BaseException")
_EXITS = frozenset(("return", "throw", "break", "continue", "goto"))
_ABSORBED = {"for": {"break", "continue"}, "while": {"break", "continue"}, "switch": {"break"}}
_IN_SWITCH = frozenset(_ABSORBED["switch"])
_ACTS = {
    **dict.fromkeys((Idiom.LOGGING, Idiom.CHECK, Idiom.HOUSEKEEPING), Act.ROUTINE),
    **dict.fromkeys((Idiom.ASSERTION, Idiom.FAILURE), Act.ASSERTION),
    **dict.fromkeys((Idiom.SETTER, Idiom.NOTICE), Act.SETTING),
    Idiom.LOCKING: Act.VALUE,
}


class _Context(NamedTuple):
    """What holds up to `end`."""

    end: int
    guard: Guard | None = None
    frame: Frame | None = None
    absorbed: frozenset[str] = frozenset()
    """The exits that end here, and so do not leave the body."""
    step_end: int = 0
    """Of the step that this interrupts, if it is a callback."""


def read_steps(parsed: Parsed, body: Body) -> list[Step]:
    """In text order. What a nested class or a named function does is left out."""
    return _Reader(parsed, body).read()


def components(parsed: Parsed, body: Body, start: int, end: int) -> list[str]:
    """Those that the markup in a span of the body is made of."""
    found = parsed.language.facts.matches(body.node, (start, end), _DEEPEST)
    nodes = (captures[role][0] for _, role, captures in found if role == "component")
    return list(dict.fromkeys(parsed.text(node) for node in nodes if start <= node.start_byte < end))


class _Reader:
    def __init__(self, parsed: Parsed, body: Body) -> None:
        self._parsed, self._code, self._body = parsed, parsed.code, body
        self._steps: list[Step] = []
        self._contexts = [
            _Context(len(parsed.code) + _LONGEST_HEAD, absorbed=_IN_SWITCH if body.kind == Kind.SWITCH else frozenset())
        ]
        self._unread_until = body.start
        self._step_end = self._control_start = -1
        self._cases: dict[int, int] = {}
        """By its start, the number of each switch's latest case."""
        self._locals: set[bytes] = set()
        self._saved: set[tuple[bytes, bytes]] = set()
        """Each variable that was declared with a value, and that value."""
        head = self._code[max(body.head, body.start - _LONGEST_HEAD) : body.start] if body.is_function else b""
        self._parameters = set(_WORD.findall(head.partition(b"(")[2]))

    def read(self) -> list[Step]:
        body, contexts = self._body, self._contexts
        found: list[tuple[int, int, int, int, str, Captures]] = []
        for pattern, role, captures in self._parsed.language.facts.matches(body.node, (body.start, body.end), _DEEPEST):
            start, end = captures[role][0].byte_range
            if body.start <= start < body.end:
                found.append((start, pattern, len(found), end, role, captures))
        found.sort()
        for start, _, _, end, role, captures in found:
            while contexts[-1].end <= start:
                self._step_end = max(self._step_end, contexts.pop().step_end)
            # Inside a step, only a callback has steps of its own.
            if start >= self._unread_until and (start >= self._step_end or role in ("callback", "declaration")):
                _HANDLERS[role](self, role, start, end, captures)
        return self._steps

    def _add(self, act: Act, place: int, span: Span, variable: bytes = b"", verb: str = "") -> None:
        context = self._contexts[-1]
        self._steps.append(Step(act, verb, place, *span, variable, context.guard, context.frame))
        self._step_end = max(span[1], place + 1)

    def _step(self, role: str, start: int, end: int, captures: Captures) -> None:
        if self._code[start] != ord(" "):
            self._call(start, start, end)

    def _call(self, place: int, start: int, end: int) -> None:
        callee = _CALLEE.match(self._code, start, end)
        idiom = idiom_of(callee[1]) if callee else None
        if idiom is Idiom.FAILURE:
            # Under a condition, that says why it fails. Otherwise only its message does.
            message = self._code.find(b'"', start, end) if self._contexts[-1].guard is None else -1
            span = (message, self._code.find(b'"', message + 1) + 1) if message >= 0 else (end, end)
            self._add(Act.ASSERTION, place, span, verb="fail")
            self._step_end = end
            return
        act = _ACTS.get(idiom, Act.CALL) if idiom else Act.CALL
        owner, dot, _ = callee[1].partition(b".") if callee else (b"", b"", b"")
        if act is Act.CALL and _CHECKS.match(self._code, start, min(end, start + _LONGEST_HEAD)):
            act = Act.ASSERTION
        is_own = bool(dot) and owner in self._locals and act in (Act.CALL, Act.SETTING)
        self._add(Act.SETTING if is_own else act, place, (start, end), owner if is_own else b"")

    def _assignment(self, role: str, start: int, end: int, captures: Captures) -> None:
        code = self._code
        target_start, target_end = captures["target"][0].byte_range
        value_start = captures["value"][0].start_byte if "value" in captures else end
        target = code[target_start:target_end]
        names = _WORD.findall(target) or [b""]
        is_plain = b"." not in target and (b"[" not in target or role == "local") and not target.startswith(b"*")
        if role == "local":
            self._locals.update(names)
            if value_start == end:
                return
            self._saved.add((target, code[value_start : min(end, value_start + _LONGEST_HEAD)]))
        if is_plain and _DISCARDED.fullmatch(target) and code.find(b"(", value_start, end) >= 0:
            self._call(start, value_start, end)
        elif is_plain and (names[0] in self._locals or names[0] in self._parameters):
            is_result = has_telling_call(code, value_start, end, self._parsed.language.routine_names)
            act = Act.RESULT if is_result else Act.VALUE
            self._add(act, start, (min(start, target_start) if role != "local" else target_start, end), names[0])
        elif (value := code[value_start:end], target) in self._saved:
            self._add(Act.CHANGE, start, (target_start, target_end), verb="restore")
            self._step_end = end
        elif value == names[-1].lstrip(b"_") and value in self._parameters:
            self._add(Act.STORE, start, (value_start, end))
        elif names[0] in self._locals:
            self._add(Act.SETTING, start, (start, end), names[0])
        else:
            self._add(Act.CHANGE, start, (start, end))

    def _exit(self, role: str, start: int, end: int, captures: Captures) -> None:
        absorbed = self._contexts[-1].absorbed
        value = captures["value"][0].byte_range if "value" in captures else (end, end)
        is_in_callback = "return" in absorbed
        if role not in absorbed or (value[0] < value[1] and not is_in_callback):
            self._add(Act.EXIT, start, value, verb=role)
        elif value[0] < value[1]:
            self._add(Act.CALL if self._code.find(b"(", *value) >= 0 else Act.VALUE, start, value, verb=role)
        elif (guard := self._contexts[-1].guard) and guard.keyword == "if":
            # It does not leave the body, but the steps after it depend on it.
            self._add(Act.SETTING, start, value, verb=role)
        self._step_end = end

    def _error_guard(self, role: str, start: int, end: int, captures: Captures) -> None:
        if "return" not in self._contexts[-1].absorbed:
            self._add(Act.ROUTINE, start, (end, end), verb="return")
        self._unread_until = end

    def _assertion(self, role: str, start: int, end: int, captures: Captures) -> None:
        self._add(Act.ASSERTION, start, (start, end))

    def _routine(self, role: str, start: int, end: int, captures: Captures) -> None:
        self._add(Act.ROUTINE, start, (start, end))

    def _aside(self, role: str, start: int, end: int, captures: Captures) -> None:
        self._add(Act.VALUE, start, (start, end))

    def _definition(self, role: str, start: int, end: int, captures: Captures) -> None:
        name = captures["name"][0].byte_range
        self._add(Act.DEFINITION, start, name, self._code[slice(*name)], "define")
        self._unread_until = end

    def _declaration(self, role: str, start: int, end: int, captures: Captures) -> None:
        self._unread_until = end

    def _choice(self, role: str, start: int, end: int, captures: Captures) -> None:
        """Its guard holds from its body on, so that a step in its header does not depend on it."""
        outer, steps = self._contexts[-1], self._steps
        # A pattern with a subject comes before the general one for the same statement.
        if start == self._control_start:
            return
        self._control_start = start
        subject = captures["subject"][0].byte_range if "subject" in captures else None
        if role == "catch":
            self._catch_throws(captures[role][0], self._code[slice(*subject)] if subject else b"")
        if role == "catch" and steps and steps[-1].verb == "fail" and steps[-1].guard == outer.guard and subject:
            steps[-1] = steps[-1]._replace(verb="expect", start=subject[0], end=subject[1])
            self._unread_until = end if _IGNORES.search(self._code, start, end) else start
        elif role == "catch" and _IGNORES.search(self._code, start, end):
            self._add(Act.SETTING, start, subject or (start, start), verb="ignore")
            self._unread_until = end
        guard = self._guard(role, captures[role][0], subject)
        if role == "if":
            body_end = captures["body"][0].end_byte
            # Only a lone choice of two is told by the opposite of its condition.
            is_lone = outer.guard is None and self._code.find(b"elif ", body_end, end) < 0
            otherwise = Guard("else", subject if is_lone else None, guard.statement, guard.way + 1, guard.is_partial)
            if self._code.startswith(b"elif", start):
                self._contexts[-1] = outer._replace(guard=otherwise)
            self._contexts.append(_Context(end, otherwise, outer.frame, outer.absorbed))
            end = body_end
        self._contexts.append(_Context(end, guard, outer.frame, outer.absorbed))
        if role == "if" and subject:
            self._contexts.append(_Context(subject[0], outer.guard, outer.frame, outer.absorbed))

    def _guard(self, keyword: str, node: Node, subject: Span | None) -> Guard:
        outer, start = self._contexts[-1].guard, node.start_byte
        if keyword == "case":
            switch = (node.parent or node).start_byte
            way = self._cases[switch] = self._cases.get(switch, -1) + 1
            follows_label = self._code[max(start - _LONGEST_GAP, 0) : start].rstrip().endswith(b":")
            shares_steps = way > 0 and follows_label and self._parsed.language.cases_fall_through
            return Guard(keyword, subject, switch, way, shares_steps or outer is not None)
        if outer and outer.keyword == "else" and _CONTINUES.search(self._code, max(start - _LONGEST_GAP, 0), start + 2):
            return Guard(keyword, subject, outer.statement, outer.way, outer.is_partial)
        return Guard(keyword, subject, start, 0, outer is not None)

    def _catch_throws(self, clause: Node, caught: bytes) -> None:
        """What the clause's own `try` throws at it does not leave the body."""
        tried = clause.parent and clause.parent.child_by_field_name("body")
        start, end = tried.byte_range if tried else (0, 0)
        for index in range(bisect_left(self._steps, start, key=attrgetter("place")), len(self._steps)):
            step = self._steps[index]
            if step.act is Act.EXIT and step.verb == "throw" and step.place < end:
                thrown = self._code[step.start : step.end].partition(b"(")[0]
                if caught in _CATCH_ALL or not set(_WORD.findall(thrown)).isdisjoint(_WORD.findall(caught)):
                    self._steps[index] = step._replace(act=Act.VALUE)

    def _loop(self, role: str, start: int, end: int, captures: Captures) -> None:
        """Or a switch, which like a loop is what `break` leaves."""
        outer = self._contexts[-1]
        if start == self._control_start:
            return
        self._control_start = start
        # A pattern that reached into a counting loop would take milliseconds to compile, so its fields are read here.
        counting = captures[role][0].child_by_field_name("condition") if role == "for" else None
        subject = captures["subject"][0] if "subject" in captures else counting
        frame = outer.frame or (None if role == "switch" else Frame(role, subject and subject.byte_range, start))
        self._contexts.append(_Context(end, outer.guard, frame, outer.absorbed.union(_ABSORBED[role])))
        # The counting in its header is no step.
        if role == "for" and (body := captures[role][0].child_by_field_name("body")):
            self._unread_until = body.start_byte

    def _callback(self, role: str, start: int, end: int, captures: Captures) -> None:
        """What it does counts as the body's, but its exits are its own."""
        outer = self._contexts[-1]
        if start >= self._step_end or not self._steps or not self._is_handed_over(start):
            self._unread_until = end
            return
        wrapper = outer.frame if outer.frame and outer.frame.keyword == "callback" else None
        wrapper = wrapper or Frame("callback", None, self._wrapper_place())
        self._contexts.append(
            _Context(end, outer.guard if outer.frame == wrapper else None, wrapper, _EXITS, self._step_end)
        )
        self._step_end = -1

    def _is_handed_over(self, start: int) -> bool:
        """Whether a function is passed to the step's own call or returned, and not kept or asserted on."""
        place = self._wrapper_place()
        step = next(step for step in reversed(self._steps) if step.place == place)
        before = self._code[place : min(start, place + _LONGEST_WRAPPER)]
        is_in_literal = before.count(b"{") - before.count(b"}") > (b"new " in before)
        depth = before.count(b"(") - before.count(b")")
        is_direct = depth == 1 or (step.act is Act.EXIT and not depth)
        return step.act not in (Act.ROUTINE, Act.ASSERTION) and not is_in_literal and is_direct

    def _wrapper_place(self) -> int:
        """The step may have had another callback before this one."""
        frame, place = self._steps[-1].frame, self._steps[-1].place
        is_after_callback = frame and frame.keyword == "callback" and frame != self._contexts[-1].frame
        return frame.statement if frame and is_after_callback else place


_HANDLERS: dict[str, Callable[[_Reader, str, int, int, Captures], None]] = {
    "step": _Reader._step,
    "local": _Reader._assignment,
    "assignment": _Reader._assignment,
    "assertion": _Reader._assertion,
    "routine": _Reader._routine,
    "aside": _Reader._aside,
    "error_guard": _Reader._error_guard,
    "function": _Reader._definition,
    "callback": _Reader._callback,
    "declaration": _Reader._declaration,
    "component": _Reader._declaration,
    **dict.fromkeys(_EXITS, _Reader._exit),
    **dict.fromkeys(("if", "else", "case", "catch"), _Reader._choice),
    **dict.fromkeys(_ABSORBED, _Reader._loop),
}
