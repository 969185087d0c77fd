"""Runs the shipped description model over a text's methods."""

from collections.abc import Collection, Iterator
from functools import cache

from autofold.descriptions.describing import Description, describe
from autofold.descriptions.model import KIND, DescriptionModel
from autofold.java.methods import find_methods
from autofold.java.syntax import parse
from autofold.models.format import load_model, model_path
from autofold.system.steps import Steps
from autofold.text.source import Source

# Larger batches are little faster, and they raise the process's peak memory.
_BATCH_SIZE = 16


@cache
def description_model() -> DescriptionModel:
    return load_model(model_path(KIND), KIND, DescriptionModel.from_stored)


def describe_bodies(source: Source, ends: Collection[int]) -> Iterator[tuple[int, Description]]:
    """Of the methods whose bodies end at these offsets, each with its offset."""
    model = description_model()
    methods = [method for method in find_methods(parse(source)) if method.body_bytes[1] in ends]
    for start in range(0, len(methods), _BATCH_SIZE):
        batch = methods[start : start + _BATCH_SIZE]
        yield from zip((method.body_bytes[1] for method in batch), describe(model, batch), strict=True)


def describe_in_steps(source: Source, ends: Collection[int]) -> Steps[dict[int, Description]]:
    """For the server's worker. Yields (methods described, methods in all) as it goes."""
    described = {}
    for end, description in describe_bodies(source, ends):
        described[end] = description
        yield len(described), len(ends)
    return described
