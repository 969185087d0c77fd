"""The one index of a project. It is kept file by file, so that only what has changed is read again."""

from collections.abc import Container, Sequence
from functools import partial

from autofold.analysis import language_id_of
from autofold.errors import AutofoldError
from autofold.models.shipped import topic_model
from autofold.project.batch import Mapper, read_each
from autofold.project.cache import Stamp, stamp_of
from autofold.project.discovery import source_files
from autofold.project.families import Mounts, read_mounts
from autofold.project.files import ProjectFile
from autofold.project.store import Entry, load_entries, save_entries
from autofold.project.topic import recall_topic, remember_topic, topic_sample
from autofold.syntax.file import Syntax
from autofold.system.findings import Findings
from autofold.system.sources import Folder
from autofold.system.steps import Steps
from autofold.topics.bags import Bags
from autofold.topics.inference import infer_project
from autofold.topics.model import ProjectTopic


class ProjectIndex:
    """`scan` looks at the folder, and the other steps catch up with what it saw. They yield (files read, in all)."""

    def __init__(self, folder: Folder, mapper: Mapper = map) -> None:
        self.folder = folder
        self.name = folder.path.resolve().name
        self.findings = Findings()
        self.mounts: Mounts = {}
        self._mapper = mapper
        self._stamps: dict[str, Stamp | None] = {}
        self._entries = load_entries(folder)
        self._has_news = False
        self.scan()

    @property
    def files(self) -> list[ProjectFile]:
        return [self._entries[name].file for name in self._stamps if name in self._entries]

    def scan(self) -> None:
        self.findings = Findings()
        names = source_files(self.folder, self.findings)
        self._stamps = {name: stamp_of(self.folder.path / name) for name in names}
        self._entries = {name: entry for name, entry in self._entries.items() if entry.stamp == self._stamps.get(name)}
        self.mounts = read_mounts(self.folder, names)

    def learn_topic(self) -> Steps[ProjectTopic | None]:
        """None for a folder with no code. What it reads goes into the index, so take this step first."""
        sample = topic_sample(self._stamps)
        if topic := recall_topic(self.folder, sample):
            return topic
        if not (bags := (yield from self._read(list(sample), sample))):
            return None
        topic = infer_project(topic_model(), bags)
        remember_topic(self.folder, sample, topic)
        return topic

    def update(self) -> Steps[None]:
        known = self._entries.keys() | self.findings.failures.keys()
        yield from self._read([name for name in self._stamps if name not in known], ())
        entries = ((name, self._entries.get(name)) for name in self._stamps)
        self.findings.guesses = {name: entry.guess for name, entry in entries if entry and entry.guess}

    def save(self) -> None:
        """For the next process that opens this folder."""
        if self._has_news:
            save_entries(self.folder, self._entries.values())
            self._has_news = False

    def why_empty(self) -> AutofoldError:
        first = next(self.findings.messages(), None)
        reason = f"none of its source files could be read ({first})" if first else "no source files in this folder"
        return AutofoldError(f"{self.folder.path}: {reason}")

    def _read(self, names: Sequence[str], sample: Container[str]) -> Steps[list[Bags]]:
        """Returns the words of the files in the sample."""
        # Another job may scan between two steps of this one.
        stamps, findings, sampled = self._stamps, self.findings, []
        results = read_each(self.folder, names, partial(_read_file, sample), findings, self._mapper)
        for done, (name, result) in enumerate(zip(names, results, strict=True), 1):
            if result:
                file, bags = result
                sampled += [bags] if bags and len(bags.word) else []
                if (stamp := stamps[name]) and stamp == self._stamps.get(name):
                    self._entries[name] = Entry(stamp, findings.guesses.get(name), file)
                    self._has_news = True
            yield done, len(names)
        return sampled


def _read_file(sample: Container[str], name: str, syntax: Syntax) -> tuple[ProjectFile, Bags | None]:
    bags = Bags.of(syntax)
    return ProjectFile.of(name, syntax, language_id_of(name), bags), bags if name in sample else None
