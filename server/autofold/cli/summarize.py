"""`autofold summarize`"""

import json
from argparse import ArgumentParser, Namespace
from functools import partial

from autofold.cli.inputs import File, add_input_options, is_folder, print_each
from autofold.views.markdown import overview_markdown
from autofold.views.overview_json import overview_json, path_and_line


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a source file, a project's folder, or - for standard input")
    add_input_options(parser)
    parser.add_argument("--format", choices=["markdown", "json"], default="markdown", help="default: %(default)s")


def run(arguments: Namespace) -> int:
    if is_folder(arguments.path):
        from autofold.cli.project import print_summary

        return print_summary(arguments.path, arguments.encoding, arguments.format)
    return print_each([arguments.path], arguments, partial(_summarize_file, arguments.format))


def _summarize_file(view: str, file: File) -> str:
    overview = file.analysis().overview(file.name)
    if view == "json":
        return json.dumps({"path": file.name, **overview_json(overview, path_and_line)}) + "\n"
    return overview_markdown(overview)
