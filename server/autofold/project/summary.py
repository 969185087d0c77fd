"""A project's summary, from its index."""

import os
from functools import cache, partial
from typing import NamedTuple

from autofold.analysis import Analysis
from autofold.errors import AutofoldError
from autofold.models.shipped import topic_model
from autofold.overview.model import Overview
from autofold.overview.purpose import authors_words, purpose
from autofold.project.files import ProjectFile
from autofold.project.index import ProjectIndex
from autofold.project.model import Project
from autofold.project.overview import FIRST_FILES, project_overview
from autofold.project.ranking import centrality, reading_order
from autofold.system.findings import Findings
from autofold.system.sources import Folder
from autofold.system.steps import Steps
from autofold.topics.model import ProjectTopic, Topic


class FirstFile(NamedTuple):
    path: str
    name: str
    text: str


class Summary(NamedTuple):
    project: Project
    order: list[int]
    """Indexes of the project's files, the one to read first first."""
    overview: Overview
    first_files: list[FirstFile]


def read_summary(index: ProjectIndex) -> Steps[Summary]:
    project = yield from read_project(index)
    order = reading_order(project, centrality(project))
    purpose_of = cache(partial(_purpose_of, index.folder))
    first = (project.files[number] for number in order[:FIRST_FILES])
    first_files = [FirstFile(file.path, file.qualified_name, purpose_of(file)) for file in first]
    return Summary(project, order, project_overview(project, order, topic_model(), purpose_of), first_files)


def read_project(index: ProjectIndex) -> Steps[Project]:
    topic = yield from index.learn_topic()
    yield from index.update()
    if not (files := index.files):
        raise index.why_empty()
    model, findings = topic_model(), index.findings
    topic = topic or ProjectTopic(model.keys, model.probabilities[Topic.PROJECT])
    return Project(index.name, files, index.mounts, topic, _readme(index.folder, findings), findings)


def _purpose_of(folder: Folder, file: ProjectFile) -> str:
    """Reads the file again: few files need one, and it takes longer than all the rest."""
    try:
        syntax = Analysis(folder.read(file.path).source, file.language_id).syntax
    except AutofoldError:
        return file.profile.introduction
    # A module with no words of its own is often about what it is named after.
    is_silent = not (syntax.file_comment or syntax.main_type)
    namesakes = (one for one in syntax.declarations if _plain(one.name) == _plain(file.stem))
    return (is_silent and next(map(authors_words, namesakes), "")) or purpose(syntax)


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower())).removesuffix("s")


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
