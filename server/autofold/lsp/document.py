"""An open document. An edit only stores the text: nothing is computed until a request needs it."""

import gc
from asyncio import Task
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import PurePosixPath
from urllib.parse import unquote

from autofold.analysis import Analysis, Loans, ProjectTopic, carried_over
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
    _loans: Loans = field(default_factory=dict, init=False)
    _lent_to: str = field(default="", init=False)
    """The text that the loans were found for."""

    @property
    def name(self) -> str:
        return PurePosixPath(unquote(self.uri.partition("?")[0])).name

    def edit(self, version: int, text: str) -> None:
        self.version = version
        if text != self.text:
            self.text = text
            self.forget_analysis()

    def borrow(self, loans: Loans) -> bool:
        """Takes the sentences that its project has for the present text. Returns whether any caption may change."""
        has_news = loans != self._current_loans()
        self._loans, self._lent_to = loans, self.text
        if self._analysis:
            self._analysis.borrow(loans)
        return has_news

    def set_options(self, options: RegionOptions) -> None:
        if options != self.options:
            self.options = options
            self.forget_analysis()

    def forget_analysis(self) -> None:
        if self._analysis:
            self._analysis = None
            # Its declarations refer to each other, and would keep the tree alive until the collector next runs.
            gc.collect(0)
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
            self._analysis.borrow(self._current_loans())
        return self._analysis

    def _current_loans(self) -> Loans:
        if self._loans and self._lent_to != self.text:
            self._loans, self._lent_to = carried_over(self._loans, self._lent_to, self.text), self.text
        return self._loans
