"""Learns the topic of a project on disk, and caches it."""

from collections.abc import Sequence
from pathlib import Path

from autofold.models.format import model_path
from autofold.models.shipped import topic_model
from autofold.project.batch import Mapper, read_each
from autofold.project.cache import digest, recall, remember
from autofold.project.discovery import source_files
from autofold.project.findings import Findings
from autofold.syntax.file import Syntax
from autofold.system.sources import Folder
from autofold.system.steps import Steps
from autofold.topics.bags import Bags
from autofold.topics.inference import infer_project
from autofold.topics.model import ProjectTopic

# A project's common words show as clearly in a sample, which bounds time and memory.
_MOST_FILES = 1000
_LARGEST_FILE = 200_000


def learn_project_topic(
    path: Path, mapper: Mapper = map, encoding: str | None = None, findings: Findings | None = None
) -> Steps[ProjectTopic | None]:
    """Yields (files read, files to read) as it goes. The result is None for a folder with no code."""
    folder, findings = Folder(path.resolve(), encoding), findings or Findings()
    sample = topic_sample(folder, source_files(folder, findings))
    stamps = [(name, _stamp(folder.path / name)) for name in sample]
    fingerprint = digest(_stamp(model_path("topics")), encoding, stamps)
    if cached := recall("project", str(folder.path), fingerprint, lambda arrays: ProjectTopic(**arrays)):
        return cached

    files = []
    for done, bags in enumerate(read_each(folder, sample, _bags_of, findings, mapper), 1):
        if bags and len(bags.word):
            files.append(bags)
        yield done, len(sample)
    if not files:
        return None
    topic = infer_project(topic_model(), files)
    remember("project", str(folder.path), fingerprint, {"keys": topic.keys, "probabilities": topic.probabilities})
    return topic


def topic_sample(folder: Folder, names: Sequence[str]) -> list[str]:
    """The files that a project's topic is learned from."""
    small = [name for name in names if (stamp := _stamp(folder.path / name)) and stamp[0] <= _LARGEST_FILE]
    return small[:: -(-len(small) // _MOST_FILES) or 1]


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def _bags_of(_: str, syntax: Syntax) -> Bags:
    return Bags.of(syntax)
