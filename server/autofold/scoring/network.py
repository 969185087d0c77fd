"""The learned scorer's network. The same code runs on numpy arrays when folding and on torch tensors when training.

A first layer reads each block alone. In each later round, a block also reads its relatives, the average of what lies
inside it and the file's average. Every weight has an axis for the members of an ensemble.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

Array = Any
Dropout = Callable[[Array], Array]

ROUND_WEIGHTS = ("own", "relatives", "inside", "average", "context_bias")
"""These have a first axis for the rounds."""


class Inputs(NamedTuple):
    """The blocks of one file or, in training, of several."""

    features: Array
    words: Array
    """Each block's lead words, as rows of the embedding table."""
    links: Array
    has_link: Array
    last_inside: Array
    """The last of each block's descendants, or itself."""
    own_lines: Array
    lines: Array
    file: Array
    pooling: Array
    """A row for each file, with each of its blocks' share of its lines."""


def _keep_all(array: Array) -> Array:
    return array


def logits(
    weights: Mapping[str, Array], inputs: Inputs, drop_input: Dropout = _keep_all, drop: Dropout = _keep_all
) -> Array:
    """For each ensemble member and block: how early it opens, and whether it is worth opening at all."""
    shape = len(weights["bias"]), len(inputs.features), -1
    words = drop_input(weights["embeddings"][:, inputs.words].reshape(shape))
    state = _relu(drop_input(inputs.features) @ weights["features"] + words @ weights["words"] + weights["bias"])
    for own, relatives, inside, average, bias in zip(*(weights[name] for name in ROUND_WEIGHTS), strict=True):
        seen = drop(state)
        through = (seen * inputs.own_lines).cumsum(1)
        state = state + _relu(
            seen @ own
            + (seen[:, inputs.links] * inputs.has_link).reshape(shape) @ relatives
            + ((through[:, inputs.last_inside] - through) / inputs.lines) @ inside
            + ((inputs.pooling @ seen) @ average + bias)[:, inputs.file]
        )
    return drop(state) @ weights["output"] + weights["output_bias"]


def _relu(array: Array) -> Array:
    return array.clip(min=0)
