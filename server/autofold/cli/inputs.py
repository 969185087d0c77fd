"""Runs one job over the files that a command line names."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from autofold.analysis import LANGUAGE_IDS, language_id_of
from autofold.cli.main import report, report_all
from autofold.cli.options import add_encoding_option
from autofold.errors import AutofoldError
from autofold.system.decoding import Decoded
from autofold.system.findings import Findings
from autofold.system.sources import Folder, read_file, read_stream
from autofold.system.workers import map_on_all_cores
from autofold.text.source import Source

Job = Callable[[str, Source, str], str]
"""From a file's name, text and language to what is printed for it. Must pickle."""

PATHS_HELP = "a source file, a folder of them, or - for standard input"
_PIPED_LANGUAGE = "java"


class _Input(NamedTuple):
    name: str
    read: Callable[[], Decoded]
    language_id: str | None = None
    """Where its extension does not decide."""


def add_input_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        type=str.lower,
        choices=LANGUAGE_IDS,
        metavar="NAME",
        help=f"of the files that are named: {', '.join(LANGUAGE_IDS)} (default: by extension, and java for -)",
    )
    add_encoding_option(parser)


def print_each(arguments: list[str], encoding: str | None, language_id: str | None, job: Job) -> int:
    """Prints the results in argument order, and returns the exit status. One failure does not stop the rest."""
    findings = Findings()
    inputs = [found for argument in arguments for found in _expand(argument, encoding, language_id, findings)]
    attempt, has_failed = partial(_attempt, job), bool(findings.failures)
    # Only this process can read standard input.
    outcomes = map(attempt, inputs) if "-" in arguments else map_on_all_cores(attempt, inputs)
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


def _expand(argument: str, encoding: str | None, language_id: str | None, findings: Findings) -> list[_Input]:
    if argument == "-":
        return [_Input(argument, partial(read_stream, sys.stdin.buffer, encoding), language_id or _PIPED_LANGUAGE)]
    if not is_folder(argument):
        return [_Input(argument, partial(read_file, argument, encoding), language_id)]

    from autofold.project.door import source_files

    folder, prefix, found = Folder(Path(argument), encoding), f"{argument.rstrip('/')}/", Findings()
    names = source_files(folder, found)
    findings.include(found, prefix)
    if not names and not found.failures:
        findings.failures[argument] = "no source files in this folder"
    return [_Input(prefix + name, partial(folder.read, name)) for name in names]


def _attempt(job: Job, file: _Input) -> tuple[str, str | None] | AutofoldError:
    try:
        language_id = file.language_id or language_id_of(file.name)
        source, guess = file.read()
        return job(file.name, source, language_id), guess
    except AutofoldError as error:
        return error
    except Exception as error:  # A fault of ours that one file brings out must not cost the others.
        return AutofoldError(f"internal error, please report it: {error!r}")
