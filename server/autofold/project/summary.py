"""Reads a whole project from disk, parsing each file once."""

import os
from collections.abc import Container
from functools import partial
from typing import NamedTuple

import numpy as np

from autofold.errors import AutofoldError
from autofold.models.shipped import topic_model
from autofold.overview.model import Overview
from autofold.overview.purpose import purpose
from autofold.project.batch import Mapper, read_each, syntax_of
from autofold.project.discovery import source_files
from autofold.project.files import ProjectFile
from autofold.project.findings import Findings
from autofold.project.model import Project
from autofold.project.overview import project_overview
from autofold.project.ranking import centrality, reading_order
from autofold.project.topic import topic_sample
from autofold.syntax.file import Syntax
from autofold.syntax.references import profile
from autofold.system.sources import Folder
from autofold.system.steps import Steps
from autofold.topics.bags import Bags
from autofold.topics.inference import infer_project
from autofold.topics.model import ProjectTopic, Topic


class Summary(NamedTuple):
    project: Project
    order: list[int]
    """Indexes of the project's files, the one to read first first."""
    overview: Overview


def read_summary(folder: Folder, mapper: Mapper = map) -> Steps[Summary]:
    """Yields (files read, files to read) as it goes."""
    project = yield from read_project(folder, mapper)
    order = reading_order(project, centrality(project))
    return Summary(project, order, project_overview(project, order, topic_model(), partial(purpose_of, folder)))


def read_project(folder: Folder, mapper: Mapper = map) -> Steps[Project]:
    model, findings = topic_model(), Findings()
    names = source_files(folder, findings)
    job = partial(_read_file, frozenset(topic_sample(folder, names)))
    files, sampled = [], []
    for done, result in enumerate(read_each(folder, names, job, findings, mapper), 1):
        if result:
            file, bags = result
            files.append(file)
            sampled += [bags] if bags and len(bags.word) else []
        yield done, len(names)
    if not files:
        raise AutofoldError(f"{folder.path}: {_why_empty(findings)}")
    average = ProjectTopic(model.keys, model.probabilities[Topic.PROJECT])
    topic = infer_project(model, sampled) if sampled else average
    return Project(folder.path.resolve().name, files, topic, _readme(folder, findings), findings)


def purpose_of(folder: Folder, file: ProjectFile) -> str:
    """Reads the file again: few files need one, and it takes longer than all the rest."""
    try:
        return purpose(syntax_of(file.path, folder.read(file.path).source))
    except AutofoldError:
        return file.profile.introduction


def _read_file(topic_sample: Container[str], name: str, syntax: Syntax) -> tuple[ProjectFile, Bags | None]:
    bags = Bags.of(syntax)
    counts = np.bincount(bags.word, bags.count, len(bags.keys)).astype(np.float32)
    file = ProjectFile(name, profile(syntax, name), bags.keys, counts)
    return file, bags if name in topic_sample else None


def _why_empty(findings: Findings) -> str:
    if first := next(findings.messages(), None):
        return f"none of its source files could be read ({first})"
    return "no source files in this folder"


def _readme(folder: Folder, findings: Findings) -> str:
    """A summary is whole without one, so one that cannot be read is no failure."""
    for path in sorted(folder.path.glob("[Rr][Ee][Aa][Dd][Mm][Ee]*"), key=lambda path: (len(path.stem), path.name)):
        try:
            source, guess = folder.read(path.name)
        except AutofoldError as error:
            if not os.path.isdir(path):  # noqa: PTH112 (`Path` raises if access is denied)
                findings.skipped[path.name] = str(error)
        else:
            findings.guesses |= {path.name: guess} if guess else {}
            return source.text()
    return ""
