"""Loads the models that folding needs, once for each process."""

from functools import cache

from autofold.models.format import load_model, model_path
from autofold.reading import Models
from autofold.scoring.learned import ScorerModel
from autofold.topics.model import TopicModel


@cache
def topic_model() -> TopicModel:
    return load_model(model_path("topics"), "topics", TopicModel.from_stored)


@cache
def folding_models() -> Models:
    return Models(topic_model(), load_model(model_path("scorer"), "scorer", ScorerModel.from_stored))
