"""`autofold serve`"""

from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="talk over standard input and output (the default)")
    parser.add_argument("--clientProcessId", type=int, dest="editor", metavar="PID", help="exit when this process ends")


def run(arguments: Namespace) -> int:
    from autofold.lsp.start import serve

    return serve(arguments.editor)
