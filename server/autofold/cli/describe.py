"""`autofold describe`"""

import argparse
from functools import partial

from autofold.cli.inputs import PATHS_HELP, print_each
from autofold.cli.options import add_encoding_option
from autofold.describing import description_model
from autofold.descriptions.describing import describe
from autofold.java.methods import find_methods
from autofold.java.syntax import parse
from autofold.text.source import Source
from autofold.views.descriptions import DescribedMethod, as_json, as_text

_VIEWS = {"text": as_text, "json": as_json}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help=PATHS_HELP)
    parser.add_argument("--all", action="store_true", help="include descriptions too unsure or too obvious to show")
    add_encoding_option(parser)
    parser.add_argument("--format", choices=_VIEWS, default="text", help="default: %(default)s")


def run(arguments: argparse.Namespace) -> int:
    description_model()  # A damaged model is one failure, not one for each file.
    return print_each(arguments.paths, arguments.encoding, partial(_describe_file, arguments.format, arguments.all))


def _describe_file(view: str, include_all: bool, path: str, source: Source) -> str:
    methods = find_methods(parse(source))
    generated = iter(describe(description_model(), [method for method in methods if not method.doc]))
    entries = []
    for method in methods:
        if method.doc:
            entries.append(DescribedMethod(method.name_line + 1, method.name, method.doc, "javadoc", True))
        elif (description := next(generated)).shown or include_all:
            entries.append(
                DescribedMethod(method.name_line + 1, method.name, description.text, "model", description.shown)
            )
    return _VIEWS[view](path, entries)
