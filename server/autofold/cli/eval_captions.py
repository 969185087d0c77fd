"""`autofold eval captions`"""

import random
from argparse import ArgumentParser, Namespace
from pathlib import Path

from autofold.analysis import Analysis, language_id_of
from autofold.cli.main import report
from autofold.cli.options import positive_integer
from autofold.errors import AutofoldError
from autofold.evaluation.captions import CaptionedFold, captioned_folds, exits_table, sheet
from autofold.project.discovery import source_files
from autofold.system.findings import Findings
from autofold.system.sources import Folder


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR", help="a project to draw from")
    parser.add_argument("--files", type=positive_integer, default=40, help="of each project (default: %(default)s)")
    parser.add_argument("--sheet", type=Path, metavar="FILE", help="write a random draw of folds here, as Markdown")
    parser.add_argument("--count", type=positive_integer, default=100, help="on the sheet (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="another seed gives another draw")


def run(arguments: Namespace) -> int:
    lot = random.Random(arguments.seed)
    folds: list[CaptionedFold] = []
    for folder in map(Folder, arguments.folders):
        names = source_files(folder, Findings())
        for name in lot.sample(names, min(arguments.files, len(names))):
            try:
                folds += captioned_folds(folder.prefix + name, Analysis(folder.read(name).source, language_id_of(name)))
            except AutofoldError as error:
                report(f"{folder.prefix}{name}: {error}")
    print(exits_table(folds))
    if arguments.sheet:
        arguments.sheet.write_text(sheet(folds, arguments.count, arguments.seed), encoding="utf-8")
    return 0
