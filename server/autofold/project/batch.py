"""Runs one job on each of a folder's files."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from autofold.analysis import language_id_of
from autofold.errors import AutofoldError
from autofold.languages import LANGUAGES
from autofold.project.findings import Findings
from autofold.syntax.file import Syntax
from autofold.system.sources import Folder
from autofold.text.source import Source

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


def syntax_of(name: str, source: Source) -> Syntax:
    return Syntax(source, LANGUAGES[language_id_of(name)])


def _attempt(
    folder: Folder, job: Callable[[str, Syntax], Result], name: str
) -> tuple[Result, str | None] | AutofoldError:
    try:
        source, guess = folder.read(name)
        return job(name, syntax_of(name, source)), guess
    except AutofoldError as error:
        return error
