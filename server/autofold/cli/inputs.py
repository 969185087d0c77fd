"""Runs one job over the files that a command line names."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from autofold.analysis import LANGUAGE_IDS, Analysis, Loans, ProjectTopic, language_id_of
from autofold.cli.main import report, report_all
from autofold.cli.options import add_encoding_option
from autofold.errors import AutofoldError, as_failure
from autofold.system.decoding import Decoded
from autofold.system.findings import Findings
from autofold.system.sources import Folder, read_file, read_stream
from autofold.system.workers import map_on_all_cores
from autofold.text.regions import RegionOptions
from autofold.text.source import Source

if TYPE_CHECKING:
    from autofold.cli.project import Reading

PATHS_HELP = "a source file, a folder of them, or - for standard input"
_PIPED_LANGUAGE = "java"


class File(NamedTuple):
    name: str
    source: Source
    language_id: str
    loans: Loans
    topic: ProjectTopic | None

    def analysis(self, options: RegionOptions | None = None) -> Analysis:
        return Analysis(self.source, self.language_id, options, self.topic).borrow(self.loans)


Job = Callable[[File], str]
"""Gives what is printed for a file. Must pickle."""


class _Input(NamedTuple):
    name: str
    read: Callable[[], Decoded]
    language_id: str | None
    """Where its extension does not decide."""
    loans: Loans


def add_input_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        type=str.lower,
        choices=LANGUAGE_IDS,
        metavar="NAME",
        help=f"of the files that are named: {', '.join(LANGUAGE_IDS)} (default: by extension, and java for -)",
    )
    parser.add_argument(
        "--project", type=Path, metavar="DIR", help="learn this project's common words, and borrow its documentation"
    )
    add_encoding_option(parser)


def print_each(paths: list[str], options: Namespace, job: Job) -> int:
    """Prints the results in argument order, and returns the exit status. One failure does not stop the rest."""
    findings, project = Findings(), None
    if options.project:
        from autofold.cli.project import Reading

        project = Reading.of_project(options.project, options.encoding, is_quiet=options.project in map(Path, paths))
    inputs = [found for path in paths for found in _expand(path, options, project, findings)]
    attempt, has_failed = partial(_attempt, job, project.topic if project else None), bool(findings.failures)
    # Only this process can read standard input.
    outcomes = map(attempt, inputs) if "-" in paths else map_on_all_cores(attempt, inputs)
    for (name, *_), outcome in zip(inputs, outcomes, strict=True):
        if isinstance(outcome, AutofoldError):
            report(f"{name}: {outcome}")
            has_failed = True
        else:
            text, guess = outcome
            sys.stdout.write(text)
            if guess:
                findings.guesses[name] = guess
    sys.stdout.flush()
    report_all(findings.messages())
    return int(has_failed)


def is_folder(argument: str) -> bool:
    return argument not in ("", "-") and os.path.isdir(argument)  # noqa: PTH112 (`Path` raises if access is denied)


def _expand(path: str, options: Namespace, project: "Reading | None", findings: Findings) -> list[_Input]:
    encoding, language_id = options.encoding, options.language
    if path == "-":
        return [_Input(path, partial(read_stream, sys.stdin.buffer, encoding), language_id or _PIPED_LANGUAGE, {})]
    if not is_folder(path):
        return [_Input(path, partial(read_file, path, encoding), language_id, project.loans(path) if project else {})]

    from autofold.cli.project import Reading
    from autofold.project.door import source_files

    folder, prefix, found = Folder(Path(path), encoding), f"{path.rstrip('/')}/", Findings()
    names = source_files(folder, found)
    findings.include(found, prefix)
    if not names and not found.failures:
        findings.failures[path] = "no source files in this folder"
    reading = project if project and project.holds(path) else Reading.of_folder(folder)
    return [_Input(prefix + name, partial(folder.read, name), None, reading.loans(prefix + name)) for name in names]


def _attempt(job: Job, topic: ProjectTopic | None, file: _Input) -> tuple[str, str | None] | AutofoldError:
    try:
        language_id = file.language_id or language_id_of(file.name)
        source, guess = file.read()
        return job(File(file.name, source, language_id, file.loans, topic)), guess
    except Exception as error:
        return as_failure(error)
