"""What holds whichever way a body's choices go."""

from collections.abc import Callable, Sequence

from autofold.syntax.steps import Guard, Step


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
