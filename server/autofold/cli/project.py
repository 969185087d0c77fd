"""Reads a project for a command, on all cores, and prints its summary."""

import json
import sys
from dataclasses import replace
from pathlib import Path

from autofold.cli.main import report_all
from autofold.cli.progress import with_progress
from autofold.project.door import ProjectIndex, Summary, read_summary
from autofold.system.findings import Findings
from autofold.system.sources import Folder
from autofold.system.workers import map_on_all_cores
from autofold.views.markdown import overview_markdown
from autofold.views.overview_json import Json, overview_json, path_and_line


def summarize(folder: Folder) -> Summary:
    """Reports what could not be read."""
    summary = with_progress("Reading the project", read_summary(ProjectIndex(folder, map_on_all_cores)))
    report_findings(folder, summary.project.findings)
    return summary


def report_findings(folder: Folder, findings: Findings) -> None:
    report_all(findings.messages(folder.prefix))


def print_summary(path: str, encoding: str | None, view: str) -> int:
    folder = Folder(Path(path), encoding)
    summary = summarize(folder)
    if view == "json":
        print(json.dumps(_as_json(path, summary)))
    else:
        sys.stdout.write(overview_markdown(summary.overview))
    return 1 if summary.project.findings.failures else 0


def _as_json(path: str, summary: Summary) -> Json:
    """Paths start with the folder as it was given."""
    prefix = f"{path.rstrip('/')}/"
    return {
        "path": path,
        **overview_json(summary.overview, lambda entry: path_and_line(replace(entry, path=f"{prefix}{entry.path}"))),
        "files": [{"path": prefix + file.path, "name": file.name, "text": file.text} for file in summary.first_files],
    }
