"""Runs one job over the files that a command line names."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from autofold.cli.main import report
from autofold.errors import AutofoldError
from autofold.project.discovery import java_files
from autofold.system.sources import read_source, read_stream
from autofold.system.workers import map_on_all_cores
from autofold.text.source import Source

Job = Callable[[str, Source], str]
"""From a file's name and text to what is printed for it. Must pickle."""

PATHS_HELP = "a Java file, a folder of them, or - for standard input"


def print_each(arguments: list[str], job: Job) -> int:
    """Prints the results in argument order, and returns the exit status. One failure does not stop the rest."""
    names, status = [], 0
    for argument in arguments:
        found = list(_expand(argument))
        names += found
        if not found:
            report(f"{argument}: no Java files in this folder")
            status = 1
    attempt = partial(_attempt, job)
    # Only this process can read standard input.
    results = map(attempt, names) if "-" in names else map_on_all_cores(attempt, names)
    for name, result in zip(names, results, strict=True):
        if isinstance(result, AutofoldError):
            report(f"{name}: {result}")
            status = 1
        else:
            sys.stdout.write(result)
    return status


def _expand(argument: str) -> Iterator[str]:
    folder = Path(argument)
    if argument and argument != "-" and folder.is_dir():
        prefix = argument.rstrip("/")
        yield from (f"{prefix}/{path.relative_to(folder).as_posix()}" for path in java_files(folder))
    else:
        yield argument


def _attempt(job: Job, name: str) -> str | AutofoldError:
    try:
        return job(name, read_stream(sys.stdin.buffer) if name == "-" else read_source(name))
    except AutofoldError as error:
        return error
    except Exception as error:  # A fault of ours that one file brings out must not cost the others.
        return AutofoldError(f"internal error, please report it: {error!r}")
