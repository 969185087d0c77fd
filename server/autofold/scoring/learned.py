"""The default scorer: each region's worth, as learned from labelled files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from autofold.scoring.features import Features, extract
from autofold.scoring.network import WEIGHTS, Inputs, logits
from autofold.stored import Shape, stored_floats, stored_keys, stored_strings
from autofold.text.arrays import Bools, Floats, Keys
from autofold.text.regions import Kind, Regions
from autofold.text.syntax import Syntax
from autofold.text.words import look_up
from autofold.topics.inference import FileTopics

# A region that is less likely than this to be worth opening does not take up spare lines.
_FILLER_THRESHOLD = 0.25


@dataclass(frozen=True, eq=False)
class ScorerModel:
    groups: list[str]
    """The feature groups that it reads, in order."""
    vocabulary: Keys
    weights: Mapping[str, Floats]

    def to_stored(self) -> tuple[dict[str, NDArray[Any]], dict[str, Any]]:
        return {"vocabulary": self.vocabulary, **self.weights}, {"groups": self.groups}

    @classmethod
    def from_stored(cls, arrays: Mapping[str, NDArray[Any]], metadata: Mapping[str, Any]) -> Self:
        vocabulary = stored_keys(arrays, "vocabulary")
        members, _, width = stored_floats(arrays, "bias", (None, 1, None)).shape
        # How much the first layers read depends on the features, so only a trial can check that.
        shapes: dict[str, Shape] = {
            "embeddings": (len(vocabulary) + 2, None),
            **dict.fromkeys(["features", "words", "relatives"], (None, width)),
            **dict.fromkeys(["own", "average"], (width, width)),
            **dict.fromkeys(["bias", "context_bias"], (1, width)),
            "output": (width, 2),
            "output_bias": (1, 2),
        }
        weights = {name: stored_floats(arrays, name, (members, *shapes[name])) for name in WEIGHTS}
        return cls(stored_strings(metadata, "groups"), vocabulary, weights)


def learned_worth(model: ScorerModel, syntax: Syntax, topics: FileTopics) -> tuple[Floats, Bools]:
    """The worth of each of a region's lines, and whether it may fill lines that better regions leave spare."""
    regions = syntax.regions
    inputs = network_inputs(extract(syntax, topics), regions, model.groups, model.vocabulary)
    worth, is_wanted = (1 / (1 + np.exp(-logits(model.weights, inputs).clip(-30, 30)))).mean(axis=0).T
    # However sure or unsure the network is, these come last.
    is_preamble = regions.of_kind(Kind.HEADER, Kind.IMPORTS)
    return worth - is_preamble - (regions.kind == Kind.HEADER), (is_wanted > _FILLER_THRESHOLD) & ~is_preamble


def network_inputs(features: Features, regions: Regions, groups: Sequence[str], vocabulary: Keys) -> Inputs:
    # The embedding table ends with a row for an unknown word and one for no word.
    rows = np.append(look_up(vocabulary, features.keys), len(vocabulary) + 1)
    links = np.stack(features.links, axis=1)
    lines = (regions.own_lines * ~regions.outline).astype(np.float32)
    return Inputs(
        features=np.hstack([features.groups[group] for group in groups], dtype=np.float32),
        words=rows[features.lead_words],
        links=links,
        has_link=(links >= 0).astype(np.float32)[:, :, None],
        file=np.zeros(len(regions), np.intp),
        pooling=lines[None] / max(lines.sum(), 1),
    )
