"""Learns the topic of a project on disk, and caches it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from autofold.errors import AutofoldError
from autofold.java.file import JavaFile
from autofold.models.format import model_path
from autofold.models.shipped import topic_model
from autofold.project.cache import digest, recall, remember
from autofold.project.discovery import java_files
from autofold.system.sources import read_source
from autofold.system.steps import Steps
from autofold.topics.bags import Bags
from autofold.topics.inference import infer_project
from autofold.topics.model import ProjectTopic

Mapper = Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]]

# A project's common words show as clearly in a sample, which bounds time and memory.
_MOST_FILES = 1000
_LARGEST_FILE = 200_000


def learn_project_topic(folder: Path, mapper: Mapper = map) -> Steps[ProjectTopic | None]:
    """Yields (files read, files to read) as it goes. The result is None for a folder with no Java."""
    folder = folder.resolve()
    sample = topic_sample(java_files(folder))
    fingerprint = digest(_stamp(model_path("topics")), [(str(path), _stamp(path)) for path in sample])
    if cached := recall("project", str(folder), fingerprint, lambda arrays: ProjectTopic(**arrays)):
        return cached

    files = []
    for done, bags in enumerate(mapper(_read_bags, sample), 1):
        if bags and len(bags.word):
            files.append(bags)
        yield done, len(sample)
    if not files:
        return None
    topic = infer_project(topic_model(), files)
    remember("project", str(folder), fingerprint, {"keys": topic.keys, "probabilities": topic.probabilities})
    return topic


def topic_sample(paths: Sequence[Path]) -> list[Path]:
    """The files that a project's topic is learned from."""
    small = [path for path in paths if (stamp := _stamp(path)) and stamp[0] <= _LARGEST_FILE]
    return small[:: -(-len(small) // _MOST_FILES) or 1]


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def _read_bags(path: Path) -> Bags | None:
    try:
        return Bags.of(JavaFile(read_source(path)))
    except AutofoldError:
        return None
