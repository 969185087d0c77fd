"""Chooses the files that a project's topic is learned from, and caches what they gave."""

from collections.abc import Mapping

from autofold.models.format import model_path
from autofold.project.cache import Stamp, digest, recall, remember, stamp_of
from autofold.system.sources import Folder
from autofold.topics.model import ProjectTopic

_KIND = "project"
# A project's common words show as clearly in a sample, which bounds time and memory.
_MOST_FILES = 1000
_LARGEST_FILE = 200_000


def topic_sample(stamps: Mapping[str, Stamp | None]) -> dict[str, Stamp]:
    small = [(name, stamp) for name, stamp in stamps.items() if stamp and stamp[0] <= _LARGEST_FILE]
    return dict(small[:: -(-len(small) // _MOST_FILES) or 1])


def recall_topic(folder: Folder, sample: Mapping[str, Stamp]) -> ProjectTopic | None:
    return recall(_KIND, *_identity(folder, sample), lambda arrays: ProjectTopic(**arrays))


def remember_topic(folder: Folder, sample: Mapping[str, Stamp], topic: ProjectTopic) -> None:
    remember(_KIND, *_identity(folder, sample), {"keys": topic.keys, "probabilities": topic.probabilities})


def _identity(folder: Folder, sample: Mapping[str, Stamp]) -> tuple[str, str]:
    return str(folder.path.resolve()), digest(stamp_of(model_path("topics")), folder.encoding, sample)
