"""An open document. An edit only stores the text: nothing is computed until a request needs it."""

from asyncio import Task
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import PurePosixPath
from urllib.parse import unquote

from autofold.analysis import Analysis, ProjectTopic
from autofold.errors import AutofoldError
from autofold.text.regions import RegionOptions
from autofold.text.source import Source


@dataclass(eq=False)
class Document:
    uri: str
    language_id: str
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
    _analysis: Analysis | None = field(default=None, init=False)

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
        self._analysis = None
        self.regions_sent.clear()
        for job in self.jobs:
            job.cancel()

    @property
    def analysis(self) -> Analysis:
        if self._analysis is None:
            try:
                self._analysis = Analysis(Source.from_text(self.text), self.language_id, self.options, self.project)
            except AutofoldError as error:
                raise AutofoldError(f"{self.name}: {error}") from error
        return self._analysis
