"""The one index of a project. It is kept file by file, so that only what has changed is read again."""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from functools import partial

from autofold.analysis import Analysis, language_id_of
from autofold.errors import AutofoldError
from autofold.models.shipped import topic_model
from autofold.project.batch import Mapper, read_each
from autofold.project.cache import Stamp, stamp_of
from autofold.project.discovery import source_files
from autofold.project.families import Mounts, read_mounts
from autofold.project.files import ProjectFile
from autofold.project.lending import ProjectLender
from autofold.project.store import Entry, load_entries, save_entries
from autofold.project.topic import recall_topic, remember_topic, topic_sample
from autofold.syntax.file import Syntax
from autofold.system.findings import Findings
from autofold.system.sources import Folder
from autofold.system.steps import Steps
from autofold.text.source import Source
from autofold.topics.bags import Bags
from autofold.topics.inference import infer_project
from autofold.topics.model import ProjectTopic

_FILES_WRITTEN_FOR_ONE_READ = 200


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
        self._unsaved = 0
        self._drafts: dict[str, tuple[tuple[str, str], ProjectFile]] = {}
        self.scan()

    @property
    def files(self) -> list[ProjectFile]:
        return [self._entries[name].file for name in self._stamps if name in self._entries]

    @property
    def size(self) -> int:
        """In files, whether or not they have been read."""
        return len(self._stamps)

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
        # Writing the whole index costs more than reading a few files again.
        if self._unsaved > len(self._entries) // _FILES_WRITTEN_FOR_ONE_READ:
            save_entries(self.folder, self._entries.values())
            self._unsaved = 0

    def lender(self) -> ProjectLender:
        return ProjectLender(self.files, self.mounts, self.name)

    def lender_with(self, drafts: Mapping[str, tuple[str, str]]) -> Steps[ProjectLender]:
        """Drafts stand in for the files on disk. Each is a language and a text, by path."""
        current = {name: known for name, known in self._drafts.items() if known[0] == drafts.get(name)}
        for done, (name, (language_id, text)) in enumerate(drafts.items(), 1):
            if name not in current:
                with suppress(AutofoldError):
                    syntax = Analysis(Source.from_text(text), language_id).syntax
                    current[name] = drafts[name], ProjectFile.of(name, syntax, language_id, Bags.of(syntax))
            yield done, len(drafts)
        self._drafts = current
        return ProjectLender([*self.files, *(file for _, file in current.values())], self.mounts, self.name)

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
                    self._unsaved += 1
            yield done, len(names)
        return sampled


def _read_file(sample: Container[str], name: str, syntax: Syntax) -> tuple[ProjectFile, Bags | None]:
    bags = Bags.of(syntax)
    return ProjectFile.of(name, syntax, language_id_of(name), bags), bags if name in sample else None
