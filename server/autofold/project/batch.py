"""Runs one job on each of a folder's files."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from autofold.errors import AutofoldError
from autofold.project.findings import Findings
from autofold.system.sources import Folder
from autofold.text.source import Source

Result = TypeVar("Result")
Mapper = Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]]


def read_each(
    folder: Folder, names: Sequence[str], job: Callable[[str, Source], Result], findings: Findings, mapper: Mapper = map
) -> Iterator[Result | None]:
    """A result for each name, or None for a file that cannot be read. The job may have to pickle."""
    for name, outcome in zip(names, mapper(partial(_attempt, folder, job), names), strict=True):
        if isinstance(outcome, AutofoldError):
            findings.failures[name] = str(outcome)
            yield None
        else:
            result, guess = outcome
            if guess:
                findings.guesses[name] = guess
            yield result


def _attempt(
    folder: Folder, job: Callable[[str, Source], Result], name: str
) -> tuple[Result, str | None] | AutofoldError:
    try:
        source, guess = folder.read(name)
        return job(name, source), guess
    except AutofoldError as error:
        return error
