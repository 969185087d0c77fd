"""Reads a body's choices: what holds whichever way they go, and what their conditions do."""

from collections.abc import Callable, Sequence

from autofold.captions.interest import NOTABLE, WORK_IN_CONDITION
from autofold.syntax.idioms import is_question, main_call
from autofold.syntax.parsing import Parsed
from autofold.syntax.steps import Act, Guard, Step


def holds_in_every_way(steps: Sequence[Step], choice: Guard, holds: Callable[[list[int]], bool]) -> bool:
    """Whether one of a choice's ways is always taken, and the test passes for the indexes of each way's own steps."""
    ways: dict[Guard, list[int]] = {}
    for index, step in enumerate(steps):
        if step.guard and step.guard.statement == choice.statement:
            ways.setdefault(step.guard, []).append(index)
    has_last_resort = any(way.keyword == "else" or (way.keyword == "case" and not way.subject) for way in ways)
    # A way with no steps of its own leaves a gap in the numbers.
    are_all_known = len(ways) > 1 and sorted(way.way for way in ways) == list(range(len(ways)))
    return has_last_resort and are_all_known and all(not way.is_partial and holds(own) for way, own in ways.items())


def with_work_in_conditions(parsed: Parsed, steps: list[Step], weights: list[int]) -> tuple[list[Step], list[int]]:
    """Adds a step for each condition that does work, as in `if (!save(file)) return false`."""
    more_steps, more_weights, met = [], [], set()
    for step, weight in zip(steps, weights, strict=True):
        if (guard := step.guard) and guard.keyword == "if" and guard.subject and guard not in met:
            met.add(guard)
            call = main_call(parsed.code, *guard.subject, parsed.language.routine_names, is_for_effect=False)
            if call and not is_question(call):
                depends_on = guard._replace(statement=-1, is_partial=True) if guard.is_partial or guard.way else None
                frame = step.frame if step.frame and step.frame.statement < guard.subject[0] else None
                more_steps.append(Step(Act.RESULT, "", guard.subject[0], *guard.subject, b"", depends_on, frame))
                more_weights.append(WORK_IN_CONDITION if step.act is Act.EXIT else NOTABLE)
        more_steps.append(step)
        more_weights.append(weight)
    return more_steps, more_weights
