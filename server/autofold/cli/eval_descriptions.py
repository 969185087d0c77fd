"""`autofold eval descriptions`"""

import argparse
from pathlib import Path

from autofold.cli.train_descriptions import add_training_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_training_arguments(parser, minutes=10)
    parser.add_argument("--held-out", nargs="+", type=Path, required=True, metavar="DIR", help="a project to score on")


def run(arguments: argparse.Namespace) -> int:
    # Importing torch takes seconds, which `--help` should not.
    from autofold.evaluation.descriptions import compare_systems

    seconds = 60 * arguments.minutes
    for line in compare_systems(arguments.folders, arguments.held_out, seconds, arguments.work, arguments.encoding):
        print(line, flush=True)
    return 0
