"""`autofold eval overview`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from autofold.cli.progress import with_progress
from autofold.evaluation.overview import count_hits, hits_table, read_central_classes
from autofold.project.index import ProjectIndex
from autofold.project.summary import read_project
from autofold.system.sources import Folder
from autofold.system.workers import map_on_all_cores


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="the folder that holds the labelled projects")
    parser.add_argument("labels", type=Path, metavar="LABELS", help="a file such as data/central-classes.tsv")


def run(arguments: Namespace) -> int:
    classes = read_central_classes(arguments.labels)
    folders = {name: Folder(arguments.corpus / name) for name in classes}
    hits = {
        name: count_hits(with_progress(name, read_project(ProjectIndex(folders[name], map_on_all_cores))), central)
        for name, central in classes.items()
    }
    print(hits_table(hits, classes))
    return 0
