"""Chooses the command, and turns every failure into a message and an exit status."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

from autofold.errors import AutofoldError
from autofold.views.terminal import printable

COMMANDS = {
    "fold": "print source files folded to what matters",
    "describe": "print one line for each method",
    "summarize": "print a short overview of a file or a project",
    "browse": "show a project as a web page",
    "serve": "run the language server",
    "train": "rebuild a model",
    "train topics": "train the topic model on folders of code",
    "train scorer": "train the default scorer on labelled files",
    "train descriptions": "train the description model on folders of Java",
    "eval": "measure a model",
    "eval folds": "compare every scorer with labelled files",
    "eval captions": "check captions, and draw some for a reader to judge",
    "eval descriptions": "compare the description systems at an equal budget",
    "eval overview": "compare rankings of a project's files with its central classes",
}
_TRAINING_PACKAGES = {"numba", "torch"}


def main() -> int:
    statuses: list[int] = []
    # Registered first, it runs after every library's own clean-up.
    atexit.register(_exit_at_once, statuses)
    statuses.append(_run())
    return statuses[0]


def _exit_at_once(statuses: list[int]) -> None:
    """Taking the interpreter apart, object by object, would add a twentieth to a short run."""
    for status in statuses:
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(status)


def _run() -> int:
    tune_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        # Imports make many objects and no garbage. Walking them, now and at exit, takes a tenth of a short run.
        gc.disable()
        arguments = _parser(sys.argv[1:]).parse_args()
        gc.freeze()
        gc.enable()
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has seen enough. Without this, Python complains as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (AutofoldError, OSError) as error:
        report(str(error))
        return 1
    except ModuleNotFoundError as error:
        if error.name not in _TRAINING_PACKAGES:
            raise
        report(f"this command needs {error.name}; install Autofold with its extra, as in: pip install '.[train]'")
        return 1
    return status


def tune_process() -> None:
    """Must run before numpy is imported."""
    # Our matrices are too small to gain from threads, and starting them slows numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Once glibc has freed a block this large, it keeps smaller ones for reuse. Otherwise every file's arrays come from
    # fresh pages, whose faults take a tenth of the time to fold.
    bytes(4 << 20)
    # Folding a file makes thousands of objects and next to no garbage, so collecting at every 700 only costs time.
    # The older generations then come round sooner, since a closed file's declarations keep its whole tree alive.
    gc.set_threshold(20_000, 1, 1)


def report(message: str) -> None:
    print(f"autofold: {printable(message)}", file=sys.stderr)


def report_all(messages: Iterable[str]) -> None:
    for message in messages:
        report(message)


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print(f"autofold {version('autofold-lsp')}")
        parser.exit()


def _parser(words: list[str]) -> argparse.ArgumentParser:
    """Imports only the command that `words` name, so that none pays for another's libraries."""
    root = argparse.ArgumentParser(prog="autofold", description="Folds unfamiliar code down to what matters.")
    root.add_argument("--version", action=_ShowVersion, nargs=0, help="print the version")
    groups = {"": root.add_subparsers(required=True, metavar="COMMAND")}
    # Help and mistakes need them all.
    named = {command: summary for command, summary in COMMANDS.items() if command.split()[:1] == words[:1]}
    for command, summary in (named or COMMANDS).items():
        group, _, name = command.rpartition(" ")
        parser = groups[group].add_parser(name, help=summary, description=summary.capitalize() + ".")
        path = command.split()
        if any(other.startswith(command + " ") for other in COMMANDS):
            groups[command] = parser.add_subparsers(required=True, metavar="MODEL")
        elif words[: len(path)] == path:
            module = import_module("autofold.cli." + "_".join(path))
            module.add_arguments(parser)
            parser.set_defaults(run=module.run)
    return root
