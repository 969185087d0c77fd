"""Reads a whole project from disk, parsing each file once."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from autofold.errors import AutofoldError
from autofold.java.file import JavaFile
from autofold.java.references import profile
from autofold.models.shipped import topic_model
from autofold.overview.model import Overview
from autofold.overview.purpose import purpose
from autofold.project.discovery import java_files
from autofold.project.files import ProjectFile
from autofold.project.model import Project
from autofold.project.overview import project_overview
from autofold.project.ranking import centrality, reading_order
from autofold.project.topic import Mapper, topic_sample
from autofold.system.sources import read_source
from autofold.system.steps import Steps
from autofold.topics.bags import Bags
from autofold.topics.inference import infer_project
from autofold.topics.model import ProjectTopic, Topic


class Summary(NamedTuple):
    project: Project
    order: list[int]
    """Indexes of the project's files, the one to read first first."""
    overview: Overview


class _Job(NamedTuple):
    path: str
    is_in_topic_sample: bool


def read_summary(folder: Path, mapper: Mapper = map) -> Steps[Summary]:
    """Yields (files read, files to read) as it goes."""
    project = yield from read_project(folder, mapper)
    order = reading_order(project, centrality(project))
    return Summary(project, order, project_overview(project, order, topic_model(), partial(purpose_of, folder)))


def read_project(folder: Path, mapper: Mapper = map) -> Steps[Project]:
    model, paths = topic_model(), java_files(folder)
    if not paths:
        raise AutofoldError(f"{folder}: no Java files in this folder")
    sample = set(topic_sample(paths))
    jobs = [_Job(path.relative_to(folder).as_posix(), path in sample) for path in paths]
    files, sampled, failures = [], [], {}
    for done, (job, result) in enumerate(zip(jobs, mapper(partial(_read_file, folder), jobs), strict=True), 1):
        if isinstance(result, AutofoldError):
            failures[job.path] = str(result)
        else:
            file, bags = result
            files.append(file)
            sampled += [bags] if bags and len(bags.word) else []
        yield done, len(jobs)
    if not files:
        path, reason = next(iter(failures.items()))
        raise AutofoldError(f"{folder}: none of its Java files could be read ({path}: {reason})")
    average = ProjectTopic(model.keys, model.probabilities[Topic.PROJECT])
    topic = infer_project(model, sampled) if sampled else average
    return Project(folder.resolve().name, files, topic, _readme(folder), failures)


def purpose_of(folder: Path, file: ProjectFile) -> str:
    """Reads the file again: few files need one, and it takes longer than all the rest."""
    try:
        return purpose(JavaFile(read_source(folder / file.path)))
    except AutofoldError:
        return file.profile.introduction


def _read_file(folder: Path, job: _Job) -> tuple[ProjectFile, Bags | None] | AutofoldError:
    path = folder / job.path
    try:
        java = JavaFile(read_source(path))
    except AutofoldError as error:
        return error
    bags = Bags.of(java)
    counts = np.bincount(bags.word, bags.count, len(bags.keys)).astype(np.float32)
    file = ProjectFile(job.path, profile(java.parsed, path.stem), bags.keys, counts)
    return file, bags if job.is_in_topic_sample else None


def _readme(folder: Path) -> str:
    for path in sorted(folder.glob("[Rr][Ee][Aa][Dd][Mm][Ee]*"), key=lambda path: (len(path.stem), path.name)):
        with suppress(AutofoldError):
            if path.is_file():
                return read_source(path).text()
    return ""
