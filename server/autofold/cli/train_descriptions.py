"""`autofold train descriptions`"""

import argparse
import math
import sys
from pathlib import Path

from autofold.cli.model_output import ModelOutput, add_output_options
from autofold.cli.options import add_encoding_option
from autofold.descriptions.model import KIND
from autofold.training.descriptions.systems import SHIPPED_SYSTEM, SYSTEMS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_training_arguments(parser, minutes=60)
    parser.add_argument("--system", choices=SYSTEMS, default=SHIPPED_SYSTEM, help="default: %(default)s")
    add_output_options(parser)


def add_training_arguments(parser: argparse.ArgumentParser, minutes: int) -> None:
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR", help="a project to learn from")
    add_encoding_option(parser)
    parser.add_argument(
        "--minutes",
        type=_minutes,
        default=minutes,
        help="CPU time for a system, over all runs (default: %(default)s)",
    )
    parser.add_argument(
        "--work",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="holds the methods that were read and the checkpoints; name it again to resume",
    )


def run(arguments: argparse.Namespace) -> int:
    output = ModelOutput(arguments, KIND)

    # Importing torch takes seconds, which `--help` should not.
    from autofold.training.descriptions.dataset import build_dataset
    from autofold.training.descriptions.fitting import train_system
    from autofold.training.descriptions.pairs import read_projects

    dataset = build_dataset(read_projects(arguments.folders, arguments.work, arguments.encoding))
    print(f"training on {len(dataset.pairs):,} methods", file=sys.stderr)
    model = train_system(dataset, arguments.system, 60 * arguments.minutes, arguments.work)
    output.save(*model.to_stored())
    return 0


def _minutes(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of minutes above 0")
