"""The one door to a file: a text, read once, with each stage run when it is first needed.

The stages that folding does without are also imported only then, since imports take most of a short run.
"""

from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self

import numpy as np

from autofold.borrowing import Borrowings, carried_over
from autofold.captions.caption import LONG_WIDTH, WIDTH, Captioner
from autofold.captions.generated import generated_caption, method_key
from autofold.errors import AutofoldError
from autofold.first_look import opened_as_printed, opening_order
from autofold.languages import LANGUAGES, language_of
from autofold.models.shipped import FoldingModels, description_model, folding_models
from autofold.planning.order import OpeningOrder
from autofold.planning.plan import Plan
from autofold.planning.ratio import budget_of
from autofold.scoring.names import DEFAULT_SCORER
from autofold.syntax.file import Syntax
from autofold.text.arrays import Floats, Ints
from autofold.text.outline import Loans
from autofold.text.regions import Kind, RegionOptions
from autofold.text.source import Source
from autofold.topics.bags import Bags
from autofold.topics.inference import FileTopics, infer_file
from autofold.topics.model import ProjectTopic, Topic

if TYPE_CHECKING:
    from autofold.describing import Job
    from autofold.overview.model import Overview
    from autofold.text.method import DescribedMethod

LANGUAGE_IDS = tuple(LANGUAGES)
EXTENSIONS = tuple(extension for language in LANGUAGES.values() for extension in language.extensions)

__all__ = [
    "EXTENSIONS",
    "LANGUAGE_IDS",
    "Analysis",
    "Loans",
    "ProjectTopic",
    "carried_over",
    "generated_caption",
    "language_id_of",
    "load_models",
]


def language_id_of(file_name: str) -> str:
    if language := language_of(file_name):
        return language.id
    raise AutofoldError(f"not in a language that Autofold reads ({_language_names()}); --language can name one")


def load_models(for_descriptions: bool = False) -> None:
    """Ahead of need, so that a damaged model is one failure and not one for each file."""
    folding_models()
    if for_descriptions:
        description_model()


class Analysis:
    """Regions are known by their indexes in `regions`."""

    def __init__(
        self,
        source: Source,
        language_id: str,
        options: RegionOptions | None = None,
        project: ProjectTopic | None = None,
        models: FoldingModels | None = None,
    ) -> None:
        if language_id not in LANGUAGES:
            raise AutofoldError(f"Autofold does not read {language_id}, only {_language_names()}")
        self.source = source
        self.language_id = language_id
        self.syntax = Syntax(source, LANGUAGES[language_id], options)
        self.regions = self.syntax.regions
        self._given_models = models
        self._project = project
        self._orders: dict[str, OpeningOrder] = {}
        self._captions: dict[int, str] = {}
        self._borrowings = Borrowings(self.syntax)

    def borrow(self, loans: Loans) -> Self:
        """Takes the sentences that a project has for this text. They change captions, and never folds."""
        self._borrowings.from_project = loans
        return self

    def plan(self, ratio: Fraction, scorer: str = DEFAULT_SCORER, keep_lines: Collection[int] = ()) -> Plan:
        line_count = self.source.line_count
        budget = budget_of(ratio, line_count)
        is_ordered = scorer != "tassal"
        opened = self.order(scorer).cut(budget) if is_ordered else opened_as_printed(self.syntax, self.topics, budget)
        return Plan.of(self.regions, line_count, opened, keep_lines)

    def order(self, scorer: str = DEFAULT_SCORER) -> OpeningOrder:
        if scorer not in self._orders:
            self._orders[scorer] = opening_order(self.syntax, self.topics, self._models.scorer, scorer)
        return self._orders[scorer]

    def caption(self, region: int) -> str:
        if borrowed := self._borrowed(region, WIDTH):
            return borrowed
        if region not in self._captions:
            self._captions[region] = self._captioner.caption(region)
        return self._captions[region]

    def long_caption(self, region: int) -> str:
        return self._borrowed(region, LONG_WIDTH) or self._captioner.caption(region, LONG_WIDTH)

    def elision(self, region: int) -> str:
        """What follows a collapsed region's first line: an ellipsis, and the delimiters that it hides."""
        return self.syntax.elision(region)

    def styles(self) -> Ints:
        """The `Style` of each byte."""
        from autofold.syntax.highlighting import highlight

        return highlight(self.syntax.parsed)

    def overview(self, path: str) -> "Overview":
        from autofold.overview.file import file_overview

        return file_overview(self.syntax, self.topics, self.order(), self._captioner, self._borrowings, path)

    def content_shares(self) -> Floats:
        """How much of the file's own topic lies in each region's own lines."""
        syntax, bags, tokens = self.syntax, self.topics.bags, self.topics.counts[Topic.FILE]
        by_block = np.bincount(bags.region, tokens, len(bags.voice)) / max(float(tokens.sum()), 1e-9)
        per_line = by_block / np.append(syntax.blocks.own_lines, self.source.line_count)
        return np.asarray(per_line[syntax.block_of] * self.regions.own_lines)

    def described_methods(self, include_unsure: bool) -> "list[DescribedMethod]":
        from autofold.describing import described_methods

        return described_methods(self.syntax, self._borrowings, include_unsure)

    def description_key(self, region: int) -> int | None:
        """Equal for methods that get the same generated description. None for a region that gets none."""
        return method_key(self.syntax, region)

    def may_generate(self, region: int) -> bool:
        """Only for a method on which its author has said nothing."""
        return self._captioner.may_generate(region) and not self._borrowed(region, WIDTH)

    def description_job(self, regions: Iterable[int]) -> "Job | None":
        """Work that gives descriptions by region, and that can be sent to another process. None if there is none."""
        from autofold.describing import describe_regions

        by_end = {self.regions.end.item(region): region for region in regions if self.may_generate(region)}
        return partial(describe_regions, self.source, by_end) if by_end else None

    @cached_property
    def topics(self) -> FileTopics:
        return infer_file(self._models.topics, Bags.of(self.syntax), self._project)

    def _borrowed(self, region: int, width: int) -> str:
        if self.regions.kind.item(region) != Kind.METHOD:
            return ""
        return self._borrowings.caption(self.regions.name_start.item(region), self.syntax.hidden_body(region), width)

    @cached_property
    def _captioner(self) -> Captioner:
        return Captioner(self.syntax, self.topics)

    @property
    def _models(self) -> FoldingModels:
        return self._given_models or folding_models()


def _language_names() -> str:
    return ", ".join(dict.fromkeys(language.name for language in LANGUAGES.values()))
