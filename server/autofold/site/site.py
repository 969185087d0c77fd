"""A project's web site: makes each of its files when asked, or writes them all to a folder."""

import re
import threading
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from autofold.analysis import Analysis, Loans, language_id_of
from autofold.errors import AutofoldError
from autofold.project.discovery import SITE_MARKER
from autofold.project.lending import ProjectLender
from autofold.project.summary import Summary
from autofold.site.file_script import failure_script, file_script
from autofold.site.index import index_page, static_files
from autofold.system.files import write_atomically
from autofold.system.sources import Folder
from autofold.system.steps import Steps
from autofold.system.workers import map_on_all_cores
from autofold.text.arrays import Ints
from autofold.text.profile import Use
from autofold.topics.model import ProjectTopic

INDEX = "index.html"

_SCRIPT_NAME = re.compile(r"files/([0-9]{1,9})\.js")
_SUBFOLDERS = ("files", "static")
_NEIGHBOURS = 8


class _Job(NamedTuple):
    path: str
    neighbours: dict[str, list[int]]
    loans: Loans


class Site:
    def __init__(self, folder: Folder, summary: Summary) -> None:
        project = self._project = summary.project
        self._order = summary.order + sorted(set(range(len(project.files))) - set(summary.order))
        self._places = np.argsort(self._order)
        self._fixed = {INDEX: index_page(project, self._order, summary.overview), **static_files()}
        self._lender, self._lending = ProjectLender(project.files, project.mounts, project.name), threading.Lock()
        self._make_script = partial(_make_script, folder, project.topic)

    def content(self, name: str) -> bytes | None:
        """A name is only ever looked up, so none can lead outside the site."""
        if (script := _SCRIPT_NAME.fullmatch(name)) and int(script[1]) < len(self._order):
            return self._make_script(self._job(int(script[1])))[0]
        return self._fixed.get(name)

    def write(self, output: Path) -> Steps[dict[str, str]]:
        """Yields (files done, files in all). Returns the reason for each file that could not be read."""
        check_output(output)
        write_atomically(
            output / SITE_MARKER, b"Made by `autofold browse`, which may replace the site in this folder.\n"
        )
        for stale in output.glob("files/*.js"):
            if _SCRIPT_NAME.fullmatch(f"files/{stale.name}"):
                stale.unlink()
        for name, content in self._fixed.items():
            write_atomically(output / name, content)
        jobs, failures = [self._job(place) for place in range(len(self._order))], {}
        for place, (script, failure) in enumerate(map_on_all_cores(self._make_script, jobs)):
            write_atomically(output / f"files/{place}.js", script)
            if failure:
                failures[jobs[place].path] = failure
            yield place + 1, len(jobs)
        return failures

    def _job(self, place: int) -> _Job:
        index, references = self._order[place], self._project.references

        def earliest(own_end: Ints, other_end: Ints) -> list[int]:
            pairs = np.flatnonzero(own_end == index)
            others = other_end[pairs[references.counts[pairs, Use.CODE] > 0]]
            return sorted(self._places[others].tolist())[:_NEIGHBOURS]

        uses, users = earliest(references.source, references.target), earliest(references.target, references.source)
        path = self._project.files[index].path
        with self._lending:
            return _Job(path, {"uses": uses, "usedBy": users}, self._lender.loans(path))


def check_output(output: Path) -> None:
    """Allows a new folder, an empty one, or one that holds an earlier site and no link to write through."""
    if output.exists() and not (output / SITE_MARKER).is_file() and (not output.is_dir() or any(output.iterdir())):
        raise AutofoldError(f"{output} exists and was not made by `autofold browse`; name a new or empty folder")
    for name in (SITE_MARKER, *_SUBFOLDERS):
        if Folder(output).locate(name) != Path(name):
            raise AutofoldError(f"{output / name} is a link; remove it, or name a new or empty folder")


def _make_script(folder: Folder, topic: ProjectTopic, job: _Job) -> tuple[bytes, str]:
    """With the reason, if the file can no longer be read."""
    try:
        analysis = Analysis(folder.read(job.path).source, language_id_of(job.path), project=topic).borrow(job.loans)
    except AutofoldError as error:
        return failure_script(job.path, str(error)), str(error)
    return file_script(job.path, analysis, job.neighbours), ""
