"""Runs one job on each of a folder's files."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from autofold.analysis import Analysis, language_id_of
from autofold.errors import AutofoldError, as_failure
from autofold.syntax.file import Syntax
from autofold.system.findings import Findings
from autofold.system.sources import Folder

Result = TypeVar("Result")
Mapper = Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]]


def read_each(
    folder: Folder, names: Sequence[str], job: Callable[[str, Syntax], Result], findings: Findings, mapper: Mapper = map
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
    folder: Folder, job: Callable[[str, Syntax], Result], name: str
) -> tuple[Result, str | None] | AutofoldError:
    try:
        source, guess = folder.read(name)
        return job(name, Analysis(source, language_id_of(name)).syntax), guess
    except Exception as error:
        return as_failure(error)
