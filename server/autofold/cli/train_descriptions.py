"""`autofold train descriptions`"""

import argparse
import math
import sys
from pathlib import Path

from autofold.cli.main import report
from autofold.cli.options import add_output_option
from autofold.descriptions.model import KIND
from autofold.models.format import save_model
from autofold.training.descriptions.systems import SHIPPED_SYSTEM, SYSTEMS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_training_arguments(parser, minutes=60)
    parser.add_argument("--system", choices=SYSTEMS, default=SHIPPED_SYSTEM, help="default: %(default)s")
    add_output_option(parser)


def add_training_arguments(parser: argparse.ArgumentParser, minutes: int) -> None:
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR", help="a project to learn from")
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
    # Importing torch takes seconds, which `--help` should not.
    from autofold.training.descriptions.dataset import build_dataset
    from autofold.training.descriptions.fitting import train_system
    from autofold.training.descriptions.pairs import read_projects

    dataset = build_dataset(read_projects(arguments.folders, arguments.work))
    print(f"training on {len(dataset.pairs):,} methods", file=sys.stderr)
    model = train_system(dataset, arguments.system, 60 * arguments.minutes, arguments.work)
    path = arguments.output / f"{KIND}.npz"
    save_model(path, KIND, *model.to_arrays())
    report(f"wrote {path}")
    return 0


def _minutes(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of minutes above 0")
