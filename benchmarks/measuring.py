"""The clock, the unit and the inputs that all the benchmarks share."""

import random
import statistics
import time
from pathlib import Path

from tree_sitter import Parser

from autofold.languages.java import JAVA
from autofold.project.discovery import source_files
from autofold.system.findings import Findings
from autofold.system.sources import Folder, read_source

SIZES = {"100": (80, 125, 40), "1,000": (850, 1200, 40), "10,000": (5000, 20_000, 8)}
"""The fewest lines, the most lines and the number of files for each size."""


def java_files(folder):
    return [folder / name for name in source_files(Folder(folder), Findings())]


class Corpus:
    """Real files of each size, drawn by a fixed lot from a folder of projects."""

    def __init__(self, folder: Path):
        self.paths = java_files(folder)
        self.files = {size: [] for size in SIZES}
        for path in random.Random(0).sample(self.paths, len(self.paths)):
            for size, (fewest, most, count) in SIZES.items():
                is_candidate = len(self.files[size]) < count and 15 * fewest < path.stat().st_size < 80 * most
                if is_candidate and fewest <= path.read_bytes().count(b"\n") <= most:
                    self.files[size].append(path)
        projects = {project: java_files(project) for project in sorted(folder.iterdir()) if project.is_dir()}
        if not all(self.files.values()) or not projects:
            raise SystemExit(f"{folder} must hold projects with files of about {', '.join(SIZES)} lines")
        self.project, self.project_files = min(projects.items(), key=lambda item: abs(len(item[1]) - 1000))

    def texts(self, size):
        return [read_source(path).text() for path in self.files[size]]


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def parse_seconds(text):
    """The unit: a bare tree-sitter parse. The best of three, which makes every multiple of it larger."""
    parser, data = Parser(JAVA.grammar), text.encode()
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
