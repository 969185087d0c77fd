"""Folds the source files under some folders, and checks each against all of Autofold's promises."""

import argparse
import random
import traceback
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from tqdm import tqdm

from autofold.analysis import Analysis, language_id_of
from autofold.errors import AutofoldError
from autofold.languages import language_of
from autofold.planning.ratio import DEFAULT_RATIO
from autofold.system.sources import read_source
from autofold.system.workers import map_on_all_cores
from autofold.views.markdown import table
from promises import check_captions, check_overview, check_plans, check_regions

LONG_FILE = 100
HEADS = ["Language", "Files", "Refused", "Failed", "With parse errors", "Shown at 50", "Where the outline fits"]


class Measures(NamedTuple):
    lines: int
    has_errors: bool
    """Even once it is mended."""
    shown: float
    outline: float
    """Both are shares of the lines."""


Result = Measures | str | None
"""Or what went wrong, or None for a file that is refused as binary or too large."""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--most", type=int, help="a seeded sample of this many files of each language")
    arguments = parser.parse_args()

    rows, has_failed = [], False
    for language, paths in sorted(files_by_language(arguments.folders).items()):
        paths = random.Random(0).sample(paths, min(len(paths), arguments.most or len(paths)))
        results = []
        for result in tqdm(map_on_all_cores(check, paths), language, len(paths), unit="file", disable=None):
            results.append(result)
            if isinstance(result, str):
                print(result, flush=True)
                has_failed = True
        rows.append([language, *report(results)])
    print(table(HEADS, rows))
    print(f"\nThe shares shown are of files with {LONG_FILE} lines or more.")
    return int(has_failed)


def files_by_language(folders: list[Path]) -> dict[str, list[Path]]:
    files = defaultdict(list)
    for path in sorted(path for folder in folders for path in folder.rglob("*")):
        if (language := language_of(path.name)) and path.is_file():
            files[language.name].append(path)
    return files


def check(path: Path) -> Result:
    try:
        source = read_source(path)
    except AutofoldError:
        return None
    try:
        reading = Analysis(source, language_id_of(path.name))
        plan, outline = reading.plan(DEFAULT_RATIO), reading.plan(0 * DEFAULT_RATIO)
        check_regions(reading.regions, source.line_count)
        check_plans(reading)
        check_captions(reading, {*plan.collapsed, *outline.collapsed})
        check_overview(reading)
    except Exception:
        return f"{path}\n{traceback.format_exc()}"
    lines = max(source.line_count, 1)
    return Measures(lines, reading.syntax.parsed.root.has_error, plan.visible / lines, outline.visible / lines)


def report(results: list[Result]) -> list[str]:
    measured = [result for result in results if isinstance(result, Measures)]
    long = [file for file in measured if file.lines >= LONG_FILE]
    counts = len(results), results.count(None), sum(isinstance(result, str) for result in results)
    shares = (
        [float(file.has_errors) for file in measured],
        [file.shown for file in long],
        [file.shown for file in long if file.outline <= DEFAULT_RATIO],
    )
    return [*(f"{count:,}" for count in counts), *(f"{mean(values):.1%}" if values else "" for values in shares)]


if __name__ == "__main__":
    raise SystemExit(main())
