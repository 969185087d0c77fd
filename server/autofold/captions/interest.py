"""How much each step of a body tells its reader. What the code changes or hands back comes first."""

import re

from autofold.syntax.body import Body
from autofold.syntax.parsing import Parsed
from autofold.syntax.steps import Act, Step
from autofold.text.words import subwords

ESSENTIAL = 100
"""A caption without such a step would mislead."""
TELLING = 34
"""Such a step is worth telling even in part."""
NOTABLE = 20
"""A caption that leaves such a step out says so."""

_WEIGHTS = {
    Act.CHANGE: 42,
    Act.CALL: 42,
    Act.SETTING: 28,
    Act.RESULT: 24,
    Act.VALUE: 8,
    Act.DEFINITION: 22,
    Act.STORE: 50,
    Act.ASSERTION: 24,
    Act.ROUTINE: 0,
    Act.EXIT: 30,
}
_FEEDS_OUTCOME = 16
_MAIN_ASSERTION = 60
_OTHER_RESULT = 56
_PLAIN_RESULT = 36
_IN_CATCH = -22
_NAMED_BY_TEST = 10
_WORD = re.compile(rb"[\w$]++")
_PLAIN_VALUE = re.compile(rb"\(?[\w$]++(?:\.(?:toString|build|String)\(\))?\)?(?:, (?:nil|err))?")
_LONGEST_READ = 300
_OPENING = 40


def weigh(parsed: Parsed, body: Body, steps: list[Step], salience: bytes) -> list[int]:
    """`salience` adds at most about 8, so rare words decide only between steps of one sort."""
    code, weights = parsed.code, [_WEIGHTS[step.act] for step in steps]
    outcomes = _weigh_exits(steps, weights, body, code) + _weigh_assertions(steps, weights)
    wanted = {
        word for step in outcomes for word in _WORD.findall(code, step.start, min(step.end, step.start + _LONGEST_READ))
    }
    is_test = any(step.act is Act.ASSERTION for step in outcomes)
    title = parsed.source.text(max(body.head, body.start - _LONGEST_READ), body.start) if is_test else ""
    subject = {word for word in subwords(title) if len(word) > 3} - {"test", "void", "public", "self", "assert"}
    seen = set()
    for index in range(len(steps) - 1, -1, -1):
        act, verb, _, start, end, variable, guard, _ = steps[index]
        if act is Act.ROUTINE or weights[index] >= ESSENTIAL:
            continue
        opening = code[start : min(end, start + _OPENING)].partition(b"(")[0]
        weight = weights[index] + max(salience[start : start + len(opening)], default=0) // 4
        if variable in wanted:
            weight += _FEEDS_OUTCOME + (act is Act.VALUE) * (_WEIGHTS[Act.RESULT] - _WEIGHTS[Act.VALUE]) // 2
        if subject and act is not Act.ASSERTION and not subject.isdisjoint(subwords(opening.decode(errors="ignore"))):
            weight += _NAMED_BY_TEST
        if guard and guard.keyword == "catch":
            weight += _IN_CATCH
        if (verb, opening) in seen and weights[index] < _OTHER_RESULT:
            weight = min(weight, NOTABLE)
        seen.add((verb, opening))
        weights[index] = weight
    return weights


def _weigh_exits(steps: list[Step], weights: list[int], body: Body, code: bytes) -> list[Step]:
    """Returns those whose values are what the body is for.

    A collapsed block seems to fall through unless it says otherwise, and one result of several must not read as the
    only one. A function is expected to be left, so there a plain `return` is no news.
    """
    exits = [index for index, step in enumerate(steps) if step.act is Act.EXIT]
    results = [index for index in exits if steps[index].verb == "return" and steps[index].start < steps[index].end]
    if not body.is_function:
        passed_on = [index for index, step in enumerate(steps) if step.act is Act.ROUTINE and step.verb]
        for index in {steps[index].verb: index for index in passed_on[-1:] + exits}.values():
            weights[index] = ESSENTIAL + (steps[index].guard is None)
    elif exits and (last := steps[exits[-1]]).guard is None and last.frame is None:
        is_plain = len(results) < 2 and _PLAIN_VALUE.fullmatch(code, last.start, last.end)
        weights[exits[-1]] = (
            0 if last.start == last.end and last.verb == "return" else _PLAIN_RESULT if is_plain else ESSENTIAL + 1
        )
    elif results:
        weights[results[-1]] = ESSENTIAL + 1
    if len(results) > 1:
        weights[max(results[:-1], key=lambda index: code.find(b"(", steps[index].start, steps[index].end) >= 0)] = (
            _OTHER_RESULT
        )
    return [steps[index] for index in results]


def _weigh_assertions(steps: list[Step], weights: list[int]) -> list[Step]:
    """The last one is usually what a test is about. Returns it."""
    assertions = [index for index, step in enumerate(steps) if step.act is Act.ASSERTION]
    for index in assertions[-1:]:
        weights[index] = _MAIN_ASSERTION
    return [steps[index] for index in assertions[-1:]]
