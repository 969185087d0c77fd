"""Reads a project for a command, on all cores, and prints its summary."""

import json
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from autofold.cli.main import report
from autofold.cli.progress import with_progress
from autofold.project.overview import FIRST_FILES
from autofold.project.summary import Summary, purpose_of, read_summary
from autofold.system.workers import map_on_all_cores
from autofold.views.markdown import overview_markdown
from autofold.views.overview_json import Json, overview_json, path_and_line


def summarize(folder: Path) -> Summary:
    """Reports the files that could not be read."""
    summary = with_progress("Reading the project", read_summary(folder, map_on_all_cores))
    report_failures(folder, summary.project.failures)
    return summary


def report_failures(folder: Path, failures: Mapping[str, str]) -> None:
    for path, reason in failures.items():
        report(f"{folder / path}: {reason}")


def print_summary(folder: str, view: str) -> int:
    summary = summarize(Path(folder))
    if view == "json":
        print(json.dumps(_as_json(folder, summary)))
    else:
        sys.stdout.write(overview_markdown(summary.overview))
    return 1 if summary.project.failures else 0


def _as_json(folder: str, summary: Summary) -> Json:
    """Paths start with the folder as it was given."""
    prefix = f"{folder.rstrip('/')}/"
    first = [summary.project.files[index] for index in summary.order[:FIRST_FILES]]
    return {
        "path": folder,
        **overview_json(summary.overview, lambda entry: path_and_line(replace(entry, path=f"{prefix}{entry.path}"))),
        "files": [
            {"path": prefix + file.path, "name": file.qualified_name, "text": purpose_of(Path(folder), file)}
            for file in first
        ],
    }
