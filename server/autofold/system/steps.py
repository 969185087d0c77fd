"""Long jobs that report their progress."""

from collections.abc import Callable, Generator
from typing import TypeVar

Result = TypeVar("Result")
Steps = Generator[tuple[int, int], None, Result]
"""A job that yields (done, in all) as it goes."""


def finish(job: Steps[Result], report: Callable[[int, int], None] = lambda done, total: None) -> Result:
    while True:
        try:
            report(*next(job))
        except StopIteration as finished:
            result: Result = finished.value
            return result
