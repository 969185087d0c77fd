"""Long jobs that report their progress."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Steps = Generator[tuple[int, int], None, Result]
"""A job that yields (done, in all) as it goes."""
