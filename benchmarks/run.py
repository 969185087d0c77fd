"""Prints the table of docs/performance.md. Run it with `make bench`, on Linux, with nothing else running."""

import sys
from pathlib import Path

from autofold.cli.main import tune_process


def main(folder, *chosen):
    tune_process()
    from command_rows import print_command_rows
    from measuring import Corpus, print_heading
    from process_rows import print_process_rows
    from server_rows import print_opening_rows, print_server_rows

    if not Path(folder).is_dir():
        raise SystemExit(f"{folder} is not a folder. docs/performance.md says how to fetch one.")
    groups = {
        "opening": print_opening_rows,
        "server": print_server_rows,
        "commands": print_command_rows,
        "process": print_process_rows,
    }
    corpus = Corpus(Path(folder))
    print_heading()
    for name in chosen or groups:
        groups[name](corpus)


if __name__ == "__main__":
    main(*sys.argv[1:])
