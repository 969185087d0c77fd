"""`autofold describe`"""

import argparse
from functools import partial

from autofold.analysis import load_models
from autofold.cli.inputs import PATHS_HELP, File, add_input_options, print_each
from autofold.views.descriptions import as_json, as_text

_VIEWS = {"text": as_text, "json": as_json}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help=PATHS_HELP)
    parser.add_argument("--all", action="store_true", help="include descriptions too unsure or too obvious to show")
    add_input_options(parser)
    parser.add_argument("--format", choices=_VIEWS, default="text", help="default: %(default)s")


def run(arguments: argparse.Namespace) -> int:
    load_models(for_descriptions=True)
    job = partial(_describe_file, arguments.format, arguments.all)
    return print_each(arguments.paths, arguments, job)


def _describe_file(view: str, include_all: bool, file: File) -> str:
    return _VIEWS[view](file.name, file.analysis().described_methods(include_all))
