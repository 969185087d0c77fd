"""`autofold fold`"""

import os
import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from autofold.analysis import generated_caption, load_models
from autofold.cli.inputs import PATHS_HELP, File, add_input_options, is_folder, print_each
from autofold.cli.options import ratio
from autofold.planning.ratio import DEFAULT_RATIO
from autofold.scoring.names import ALL_SCORERS, DEFAULT_SCORER
from autofold.system.steps import finish
from autofold.text.regions import RegionOptions
from autofold.views.folded_json import folded_json
from autofold.views.folded_text import heading, plain_text, terminal_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help=PATHS_HELP)
    parser.add_argument(
        "--ratio", type=ratio, default=DEFAULT_RATIO, help="the share of lines to show: 50, 50%% or 0.5 (default: 50)"
    )
    parser.add_argument("--scorer", choices=ALL_SCORERS, default=DEFAULT_SCORER, help="default: %(default)s")
    parser.add_argument("--describe", action="store_true", help="add generated captions, marked with ≈")
    parser.add_argument("--fold-fields", action="store_true", help="let runs of fields fold")
    parser.add_argument("--fold-signatures", action="store_true", help="let wrapped parameter lists fold")
    add_input_options(parser)
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: %(default)s")


def run(arguments: Namespace) -> int:
    load_models(for_descriptions=arguments.describe)
    arguments.has_headings = len(arguments.paths) > 1 or is_folder(arguments.paths[0])
    arguments.is_coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    paths = vars(arguments).pop("paths")
    return print_each(paths, arguments, partial(_fold, arguments))


def _fold(arguments: Namespace, file: File) -> str:
    path, analysis = file.name, file.analysis(RegionOptions(arguments.fold_fields, arguments.fold_signatures))
    plan = analysis.plan(arguments.ratio, arguments.scorer)
    captions = {region: analysis.caption(region) for region in plan.collapsed}
    if arguments.describe and (job := analysis.description_job(plan.collapsed)):
        captions |= {region: generated_caption(found.text) for region, found in finish(job()).items() if found.shown}
    if arguments.format == "json":
        return folded_json(path, analysis, plan, captions)
    text = (terminal_text if arguments.is_coloured else plain_text)(analysis, plan, captions)
    return f"{heading(path, arguments.is_coloured)}{text}\n" if arguments.has_headings else text
