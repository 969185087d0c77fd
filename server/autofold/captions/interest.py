"""How much each step of a body tells its reader. What the code changes or hands back comes first."""

from autofold.syntax.body import Body
from autofold.syntax.idioms import is_tidying
from autofold.syntax.steps import Act, Step
from autofold.text.patterns import deferred
from autofold.text.regions import Kind
from autofold.text.source import Span

ESSENTIAL = 100
"""A caption without such a step would mislead."""
MAIN_ASSERTION = 70
MAIN_ACTION = 69
"""A test has one of each, and no other step weighs as much as either."""
WORK_IN_CONDITION = 50
"""A call whose failure ends the body is often what the body is for."""
TELLING = 34
"""Such a step is worth telling even in part."""
NOTABLE = 20
"""Leaving such a step out may change what the others seem to mean."""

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
    Act.EXIT: 40,
}
_FEEDS_OUTCOME = 16
_PLAIN_RESULT = 36
_EMPTIES = -8
_TIDIES = -14
_HAS_ARGUMENTS = 5
_NO_ARGUMENTS = (b"()", b"();")
_IN_CATCH = -18
_IN_CHOICE = -4
_IN_LOOP = {Act.CHANGE: 8, Act.CALL: 8, Act.SETTING: 8, Act.RESULT: 20}
_WORD = deferred(rb"[\w$]++")
_PLAIN_VALUE = deferred(rb"\(?[\w$]++(?:\.(?:toString|build|String)\(\))?\)?(?:, (?:nil|err))?")
_PRELIMINARY = deferred(
    rb"(?i)not_?(?:n[ui]l|equal)|is not None|no_?err|err != nil|nil\(t, err|err, IsNil|BeDefined|ifError"
    rb"|\(err, null\)|hasNext|size\(\)|\blen\("
)
_EMPTY_START = deferred(rb"= (?:null|None|nil|0|[fF]alse|[tT]rue|\[\]|\{\}|\"\"|new \w++(?:<.*>)?\(\))\Z")
_OWN = (b"this.", b"self.")
_NEARER = 12
_FEW = 3
_MOST_OUTCOMES = 6
_LONGEST_READ = 300
_OPENING = 40


def weigh(body: Body, steps: list[Step], code: bytes, salience: bytes) -> list[int]:
    """`salience` adds at most about 8, so rare words decide only between steps of one sort."""
    weights = [_WEIGHTS[step.act] for step in steps]
    results = _weigh_exits(body, steps, weights, code)
    # What returns a value is no test, unless that is the promise of its checks.
    is_promise = any(step.act is Act.ASSERTION and step.frame and step.frame.keyword == "callback" for step in steps)
    has_result = any(not steps[index].guard for index in results) or (bool(results) and results[-1] == len(steps) - 1)
    # Nor is what ends by throwing.
    is_precondition = bool(steps) and steps[-1].act is Act.EXIT and steps[-1].verb == "throw"
    assertion = None if (has_result and not is_promise) or is_precondition else _main_assertion(steps, code)
    outcomes = results if assertion is None else [assertion]
    wanted: set[bytes] = set()
    seen = set()
    wrappers = {step.frame.statement for step in steps if step.frame and step.frame.keyword == "callback"}
    # From the end, so that each step knows whether an outcome is made from what it sets.
    for index in range(len(steps) - 1, -1, -1):
        act, verb, _, start, end, variable, guard, _ = step = steps[index]
        is_emptying = (variable in wanted or act is Act.CHANGE) and bool(_EMPTY_START.search(code, start, end))
        feeds_outcome = variable in wanted and not is_emptying
        if feeds_outcome or index in outcomes:
            wanted.update(_WORD.findall(code, *telling_span(step)))
        in_catch = guard.keyword == "catch" if guard else body.kind == Kind.CATCH
        if act is Act.ROUTINE:
            # What becomes of an error matters, even if it is only logged.
            weights[index] = max(weights[index], (NOTABLE if guard else TELLING) * in_catch)
        elif act is not Act.EXIT:
            opening = code[start : min(end, start + _OPENING)].partition(b"(")[0]
            weight = weights[index] + max(salience[start : start + len(opening) + 1])
            weight += _FEEDS_OUTCOME * feeds_outcome + _EMPTIES * (is_emptying and act is Act.CHANGE)
            if act is Act.CALL:
                weight += (
                    _TIDIES if is_tidying(opening) else _HAS_ARGUMENTS * (not code.endswith(_NO_ARGUMENTS, 0, end))
                )
            weight += _IN_LOOP.get(act, 0) if step.frame else 0
            if guard:
                weight = max(weight + (_IN_CATCH if in_catch else _IN_CHOICE * (1 + guard.is_partial)), NOTABLE)
            elif index == len(steps) - 1 and variable and not body.is_function:
                weight = max(weight, _WEIGHTS[Act.CHANGE])
            # Of the fields of one object, one speaks for the rest.
            likeness = (
                verb,
                opening.partition(b".")[0] if act is Act.CHANGE and not opening.startswith(_OWN) else opening,
            )
            # What a callback does means little without the call that takes it.
            weight = MAIN_ACTION if step.place in wrappers else weight
            weights[index] = min(weight, NOTABLE if likeness in seen and not guard else MAIN_ACTION - 1)
            seen.add(likeness)
    if max(weights, default=NOTABLE) < NOTABLE:
        # Then its messages are what it is for, and the longest says most.
        routine = (index for index, step in enumerate(steps) if step.act is Act.ROUTINE)
        if (longest := max(routine, key=lambda index: steps[index].end - steps[index].start, default=None)) is not None:
            weights[longest] = NOTABLE - 1
    if assertion is not None:
        if (action := _main_action(steps, weights, assertion)) is not None:
            weights[action] = MAIN_ACTION
        weights[assertion] = MAIN_ASSERTION
    return weights


def _weigh_exits(body: Body, steps: list[Step], weights: list[int], code: bytes) -> list[int]:
    """Returns the steps whose values are what the body is for.

    A collapsed block seems to fall through unless it says otherwise. A function is expected to be left, so there a
    plain `return` is no news.
    """
    exits = [index for index, step in enumerate(steps) if step.act is Act.EXIT]
    results = [index for index in exits if steps[index].verb == "return" and steps[index].start < steps[index].end]
    errors = [index for index, step in enumerate(steps) if step.act is Act.ROUTINE and step.verb == "return"]
    if not body.is_function:
        for index in {steps[index].verb: index for index in errors[-1:] + exits}.values():
            weights[index] = ESSENTIAL + (steps[index].guard is None)
    elif exits and (last := steps[exits[-1]]).guard is None and last.frame is None:
        value = code[last.start : last.end]
        if last.verb == "return" and value in (b"", b"nil") and len(results) < 2:
            weights[exits[-1]] = 0
        else:
            weights[exits[-1]] = _PLAIN_RESULT if len(results) < 2 and _PLAIN_VALUE.fullmatch(value) else ESSENTIAL + 1
    elif results:
        weights[results[-1]] = ESSENTIAL + 1
    for index in errors[-1:]:
        weights[index] = max(weights[index], _PLAIN_RESULT)
    return results[-_MOST_OUTCOMES:]


def _main_assertion(steps: list[Step], code: bytes) -> int | None:
    """Earlier ones often check the set-up, so it is the first of the last run that checks more than for a result."""
    chosen = fallback = None
    is_in_run = False
    for index, step in enumerate(steps):
        if step.act is Act.ASSERTION:
            fallback = index
            is_conditional = step.guard is not None and step.verb != "fail" and chosen is not None
            if not is_in_run and not is_conditional and not _PRELIMINARY.search(code, *telling_span(step)):
                chosen, is_in_run = index, True
        elif step.act not in (Act.ROUTINE, Act.VALUE):
            is_in_run = False
    return fallback if chosen is None else chosen


def _main_action(steps: list[Step], weights: list[int], assertion: int) -> int | None:
    """The weightiest of the few steps that lead up to the assertion."""
    actions: list[int] = []
    for index in range(assertion - 1, -1, -1):
        if steps[index].act is Act.ASSERTION and actions:
            break
        if steps[index].act not in (Act.ASSERTION, Act.VALUE) and weights[index] >= NOTABLE:
            actions.append(index)
    return max(actions[:_FEW], key=lambda index: weights[index] + _NEARER * index, default=None)


def telling_span(step: Step) -> Span:
    """A failure is explained by its condition."""
    start, end = step.guard.subject if step.verb == "fail" and step.guard and step.guard.subject else step[3:5]
    return start, min(end, start + _LONGEST_READ)
