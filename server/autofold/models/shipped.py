"""Loads the models, once for each process."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from autofold.models.format import load_model, model_path
from autofold.scoring.learned import ScorerModel
from autofold.topics.model import TopicModel

if TYPE_CHECKING:
    from autofold.descriptions.model import DescriptionModel


class FoldingModels(NamedTuple):
    topics: TopicModel
    scorer: ScorerModel


@cache
def topic_model() -> TopicModel:
    return load_model(model_path("topics"), "topics", TopicModel.from_stored)


@cache
def folding_models() -> FoldingModels:
    return FoldingModels(topic_model(), load_model(model_path("scorer"), "scorer", ScorerModel.from_stored))


@cache
def description_model() -> "DescriptionModel":
    # Folding alone should not pay for this import.
    from autofold.descriptions.model import KIND, DescriptionModel

    return load_model(model_path(KIND), KIND, DescriptionModel.from_stored)
