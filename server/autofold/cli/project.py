"""Reads a project for a command, on all cores."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Self

from autofold.analysis import Loans, ProjectTopic
from autofold.cli.main import report_all
from autofold.cli.progress import with_progress
from autofold.errors import AutofoldError
from autofold.project.door import ProjectIndex, Summary, read_summary
from autofold.system.findings import Findings
from autofold.system.sources import Folder
from autofold.system.workers import map_on_all_cores
from autofold.views.markdown import overview_markdown
from autofold.views.overview_json import Json, overview_json, path_and_line

_TITLE = "Reading the project"


class Reading:
    """What a folder has for the files that a command prints."""

    def __init__(self, index: ProjectIndex, topic: ProjectTopic | None) -> None:
        with_progress(_TITLE, index.update())
        self.topic = topic
        self._folder, self._lender = index.folder, index.lender()

    @classmethod
    def of_folder(cls, folder: Folder) -> Self:
        return cls(ProjectIndex(folder, map_on_all_cores), None)

    @classmethod
    def of_project(cls, path: Path, encoding: str | None, is_quiet: bool) -> Self:
        """A folder that is also printed is reported then, so it can be quiet now."""
        index = ProjectIndex(Folder(path, encoding), map_on_all_cores)
        reading = cls(index, with_progress(_TITLE, index.learn_topic()))
        if reading.topic is None or not is_quiet:
            report_findings(index.folder, index.findings)
        if reading.topic is None:
            raise AutofoldError(f"{path}: no source files in this folder")
        return reading

    def holds(self, path: str) -> bool:
        return self._locate(path) is not None

    def loans(self, path: str) -> Loans:
        name = self._locate(path)
        return self._lender.loans(name.as_posix()) if name else {}

    def _locate(self, path: str) -> Path | None:
        return self._folder.locate(str(Path(path).absolute()))


def summarize(folder: Folder) -> Summary:
    """Reports what could not be read."""
    summary = with_progress(_TITLE, read_summary(ProjectIndex(folder, map_on_all_cores)))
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
