"""An open document. An edit only stores the text: nothing is computed until a request needs it."""

from asyncio import Task
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import PurePosixPath
from urllib.parse import unquote

from autofold.errors import AutofoldError
from autofold.java.file import JavaFile
from autofold.models.shipped import folding_models
from autofold.reading import Reading
from autofold.text.regions import RegionOptions
from autofold.text.source import Source
from autofold.topics.model import ProjectTopic


@dataclass(eq=False)
class Document:
    uri: str
    version: int
    text: str
    options: RegionOptions
    project: ProjectTopic | None
    """Fixed when the document opens, so that its folds do not change under the reader."""
    ratio: Fraction | None = None
    """Set for this document alone."""
    jobs: set[Task[None]] = field(default_factory=set, init=False)
    """Background work on the present text."""
    regions_sent: set[int] = field(default_factory=set, init=False)
    """Those of the present text whose descriptions have been asked for."""
    _file: JavaFile | None = field(default=None, init=False)
    _reading: Reading | None = field(default=None, init=False)

    @property
    def name(self) -> str:
        return PurePosixPath(unquote(self.uri.partition("?")[0])).name

    def edit(self, version: int, text: str) -> None:
        self.version = version
        if text != self.text:
            self.text = text
            self.forget_analysis()

    def set_options(self, options: RegionOptions) -> None:
        if options != self.options:
            self.options = options
            self.forget_analysis()

    def forget_analysis(self) -> None:
        self._file = self._reading = None
        self.regions_sent.clear()
        for job in self.jobs:
            job.cancel()

    @property
    def file(self) -> JavaFile:
        if self._file is None:
            try:
                self._file = JavaFile(Source.from_text(self.text), self.options)
            except AutofoldError as error:
                raise AutofoldError(f"{self.name}: {error}") from error
        return self._file

    @property
    def reading(self) -> Reading:
        if self._reading is None:
            self._reading = Reading(self.file, folding_models(), self.project)
        return self._reading
