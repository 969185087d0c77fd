"""One text, read once: the stages from its regions to its folds, each run when first needed."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

from autofold.captions.caption import Captioner
from autofold.planning.conflicts import conflict_lines
from autofold.planning.greedy import rank, rank_adaptively
from autofold.planning.order import OpeningOrder
from autofold.planning.plan import Plan, hiding_any
from autofold.planning.ratio import line_budget
from autofold.scoring.baselines import baseline_worth
from autofold.scoring.content import gains, topic_measure, vector_space_measure
from autofold.scoring.learned import ScorerModel, learned_worth
from autofold.scoring.names import DEFAULT_SCORER
from autofold.scoring.tassal import open_as_printed
from autofold.text.arrays import Bools
from autofold.text.regions import Kind
from autofold.text.syntax import Syntax
from autofold.topics.bags import Bags
from autofold.topics.inference import FileTopics, infer_file
from autofold.topics.model import ProjectTopic, TopicModel


@dataclass(frozen=True, eq=False)
class Models:
    topics: TopicModel
    scorer: ScorerModel


class Reading:
    def __init__(self, syntax: Syntax, models: Models, project: ProjectTopic | None = None) -> None:
        self.syntax = syntax
        self.source = syntax.source
        self.regions = syntax.regions
        self._models = models
        self._project = project
        self._orders: dict[str, OpeningOrder] = {}
        self._captions: dict[int, str] = {}

    @cached_property
    def topics(self) -> FileTopics:
        return infer_file(self._models.topics, Bags.of(self.syntax), self._project)

    @cached_property
    def captioner(self) -> Captioner:
        return Captioner(self.syntax, self.topics)

    def plan(self, ratio: Fraction, scorer: str = DEFAULT_SCORER, keep_lines: Collection[int] = ()) -> Plan:
        line_count = self.source.line_count
        budget = line_budget(ratio, line_count)
        opened = self._open_as_printed(budget) if scorer == "tassal" else self.order(scorer).cut(budget)
        return Plan.of(self.regions, line_count, opened, keep_lines)

    def order(self, scorer: str = DEFAULT_SCORER) -> OpeningOrder:
        if scorer not in self._orders:
            self._orders[scorer] = self._order(scorer)
        return self._orders[scorer]

    def caption(self, region: int) -> str:
        if region not in self._captions:
            self._captions[region] = self.captioner.caption(region)
        return self._captions[region]

    @cached_property
    def _conflicted(self) -> Bools:
        """The regions that would hide part of a merge conflict, and so never collapse."""
        return hiding_any(self.regions, conflict_lines(self.source))

    def _open_as_printed(self, budget: int) -> Bools:
        line_count = self.source.line_count
        if budget < line_count:
            budget -= int(self.regions.own_lines[self._conflicted].sum())
        return self._conflicted | open_as_printed(self.regions, line_count, self.topics, budget)

    def _order(self, scorer: str) -> OpeningOrder:
        regions = self.regions
        always_open = regions.outline | self._conflicted
        may_fill = ~regions.of_kind(Kind.HEADER, Kind.IMPORTS)
        if always_open.all():
            ranking = []
        elif scorer == "topic":
            ranking = rank_adaptively(regions, partial(gains, topic_measure(self.topics)), always_open)
        elif scorer == "vsm":
            ranking = rank_adaptively(regions, partial(gains, vector_space_measure(self.topics.bags)), always_open)
        elif scorer == DEFAULT_SCORER:
            worth, may_fill = learned_worth(self._models.scorer, self.syntax, self.topics)
            ranking = rank(regions, worth * regions.own_lines, always_open)
        else:
            ranking = rank(regions, baseline_worth(scorer, self.syntax) * regions.own_lines, always_open)
        return OpeningOrder.pack(regions, self.source.line_count, ranking, may_fill)
