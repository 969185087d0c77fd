"""The clock, the unit and the inputs that all the benchmarks share."""

import random
import statistics
import time
from itertools import islice
from pathlib import Path

from tree_sitter import Parser

from autofold.languages import GO, JAVA, JAVASCRIPT, PYTHON, TYPESCRIPT, language_of
from autofold.project.discovery import source_files
from autofold.system.findings import Findings
from autofold.system.sources import Folder, read_source

SIZES = {"100": (80, 125, 40), "1,000": (850, 1200, 40), "10,000": (5000, 20_000, 8)}
"""The fewest lines, the most lines and the number of files for each size."""
LANGUAGES = JAVA, PYTHON, TYPESCRIPT, JAVASCRIPT, GO


def files_in(folder):
    return [folder / name for name in source_files(Folder(folder), Findings())]


class Corpus:
    """Real files of each language and size, drawn by a fixed lot from a folder of projects."""

    def __init__(self, folder: Path):
        projects = {project: files_in(project) for project in sorted(folder.iterdir()) if project.is_dir()}
        everything = [path for paths in projects.values() for path in paths]
        self._shuffled = random.Random(0).sample(everything, len(everything))
        self.paths = [path for path in everything if language_of(path.name) is JAVA]
        if not self.paths:
            raise SystemExit(f"{folder} must hold projects, some of them in Java")
        java_projects = [(project, paths) for project, paths in projects.items() if set(paths) <= set(self.paths)]
        self.project, self.project_files = min(java_projects, key=lambda item: abs(len(item[1]) - 1000))

    def files(self, size, language=JAVA):
        fewest, most, count = SIZES[size]
        fitting = (
            path
            for path in self._shuffled
            if language_of(path.name) is language
            and 15 * fewest < path.stat().st_size < 80 * most
            and fewest <= path.read_bytes().count(b"\n") <= most
        )
        if files := list(islice(fitting, count)):
            return files
        raise SystemExit(f"The projects have no {language.name} files of about {size} lines")

    def texts(self, size, language=JAVA):
        return [read_source(path).text() for path in self.files(size, language)]


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def parse_seconds(text, language=JAVA):
    """The unit: a bare tree-sitter parse. The best of three, which makes every multiple of it larger."""
    parser, data = Parser(language.grammar), text.encode()
    return min(seconds(parser.parse, data) for _ in range(3))


def percentile_95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1] if len(values) > 1 else values[0]


def print_heading():
    print("| What | Unit | Median | 95th percentile | Median time |\n|---|---|---|---|---|")


def print_row(what, unit, values, times=()):
    duration = f"{1000 * statistics.median(times):,.1f} ms" if times else ""
    print(
        f"| {what} | {unit} | {statistics.median(values):.2f} | {percentile_95(values):.2f} | {duration} |", flush=True
    )


def print_ratios(what, unit, pairs):
    """Each pair is a time and its baseline, measured back to back."""
    print_row(what, unit, [time / baseline for time, baseline in pairs], [time for time, _ in pairs])
