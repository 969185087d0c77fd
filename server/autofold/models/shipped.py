"""Loads the models that folding needs, once for each process."""

from functools import cache, partial

from autofold.java.file import JavaFile
from autofold.models.format import Arrays, Metadata, load_model, model_path
from autofold.reading import Models, Reading
from autofold.scoring.learned import ScorerModel
from autofold.text.source import Source
from autofold.topics.model import TopicModel

_TRIAL = "class A {\n  void a() {\n    b();\n  }\n}\n"


@cache
def topic_model() -> TopicModel:
    return load_model(model_path("topics"), "topics", TopicModel.from_stored)


@cache
def folding_models() -> Models:
    return load_model(model_path("scorer"), "scorer", partial(_with_scorer, topic_model()))


def _with_scorer(topics: TopicModel, arrays: Arrays, metadata: Metadata) -> Models:
    """Only scoring a file shows whether the network takes the features that this version gives it."""
    models = Models(topics, ScorerModel.from_stored(arrays, metadata))
    Reading(JavaFile(Source.from_text(_TRIAL)), models).order()
    return models
