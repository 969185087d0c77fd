"""The default scorer: each block's worth, as learned from labelled files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from autofold.scoring.features import GROUPS, LEAD_WORDS, Features, extract
from autofold.scoring.links import Links
from autofold.scoring.network import ROUND_WEIGHTS, Inputs, logits
from autofold.stored import stored_floats, stored_keys, stored_strings
from autofold.syntax.file import Syntax
from autofold.text.arrays import Bools, Floats, Keys
from autofold.text.regions import Kind, Regions
from autofold.text.words import look_up
from autofold.topics.inference import FileTopics

# A block that is less likely than this to be worth opening does not take up spare lines.
_FILLER_THRESHOLD = 0.5


@dataclass(frozen=True, eq=False)
class ScorerModel:
    groups: list[str]
    features: list[str]
    """The name of each input of the first layer. One that a text does not have counts as 0."""
    vocabulary: Keys
    weights: Mapping[str, Floats]
    _arranged: dict[tuple[str, ...], Mapping[str, Floats]] = field(default_factory=dict, init=False)

    def weights_for(self, names: tuple[str, ...]) -> Mapping[str, Floats]:
        """With a first layer that takes these features, and ignores those that it was not trained on."""
        if names not in self._arranged:
            row_of = {name: row for row, name in enumerate(self.features)}
            padded = np.pad(self.weights["features"], ((0, 0), (0, 1), (0, 0)))
            first_layer = padded.take([row_of.get(name, -1) for name in names], axis=1)
            self._arranged[names] = {**self.weights, "features": first_layer}
        return self._arranged[names]

    def to_stored(self) -> tuple[dict[str, NDArray[Any]], dict[str, Any]]:
        return {"vocabulary": self.vocabulary, **self.weights}, {"groups": self.groups, "features": self.features}

    @classmethod
    def from_stored(cls, arrays: Mapping[str, NDArray[Any]], metadata: Mapping[str, Any]) -> Self:
        groups, features = stored_strings(metadata, "groups"), stored_strings(metadata, "features")
        if not groups or not GROUPS.keys() >= set(groups):
            raise ValueError(f"`groups` must be some of {', '.join(GROUPS)}")
        vocabulary = stored_keys(arrays, "vocabulary")
        members, _, width = stored_floats(arrays, "bias", (None, 1, None)).shape
        word_width = stored_floats(arrays, "embeddings", (members, None, None)).shape[2]
        rounds = len(stored_floats(arrays, "context_bias", (None, members, 1, width)))
        sizes = Sizes(members, rounds, width, word_width)
        shapes = weight_shapes(sizes, len(features), len(vocabulary))
        return cls(groups, features, vocabulary, {name: stored_floats(arrays, name, shapes[name]) for name in shapes})


class Sizes(NamedTuple):
    members: int
    rounds: int
    width: int
    word_width: int


def weight_shapes(sizes: Sizes, feature_count: int, word_count: int) -> dict[str, tuple[int, ...]]:
    members, rounds, width, word_width = sizes
    of_one = {
        "embeddings": (word_count + 2, word_width),
        "features": (feature_count, width),
        "words": (LEAD_WORDS * word_width, width),
        "relatives": (len(Links._fields) * width, width),
        **dict.fromkeys(["own", "inside", "average"], (width, width)),
        **dict.fromkeys(["bias", "context_bias"], (1, width)),
        "output": (width, 2),
        "output_bias": (1, 2),
    }
    return {name: (*[rounds] * (name in ROUND_WEIGHTS), members, *shape) for name, shape in of_one.items()}


def learned_worth(model: ScorerModel, syntax: Syntax, topics: FileTopics) -> tuple[Floats, Bools]:
    """The worth of each of a block's lines, and whether it may fill lines that better blocks leave spare."""
    blocks, features = syntax.blocks, extract(syntax, topics, model.groups)
    names, values = features.of(model.groups)
    outputs = logits(model.weights_for(names), network_inputs(features, values, blocks, model.vocabulary))
    worth, is_wanted = (1 / (1 + np.exp(-outputs.clip(-30, 30)))).mean(axis=0).T
    # However sure or unsure the network is, these come last.
    is_preamble = blocks.of_kind(Kind.HEADER, Kind.IMPORTS)
    return worth - is_preamble - (blocks.kind == Kind.HEADER), (is_wanted > _FILLER_THRESHOLD) & ~is_preamble


def network_inputs(features: Features, values: Floats, blocks: Regions, vocabulary: Keys) -> Inputs:
    # The embedding table ends with a row for an unknown word and one for no word.
    rows = np.append(look_up(vocabulary, features.keys), len(vocabulary) + 1)
    links = np.stack(features.links, axis=1)
    lines = (blocks.own_lines * ~blocks.outline).astype(np.float32)
    return Inputs(
        features=values,
        words=rows[features.lead_words],
        links=links,
        has_link=(links >= 0).astype(np.float32)[:, :, None],
        last_inside=blocks.subtree_end - 1,
        own_lines=blocks.own_lines.astype(np.float32)[:, None],
        lines=(blocks.last_line - blocks.first_line).astype(np.float32)[:, None],
        file=np.zeros(len(blocks), np.intp),
        pooling=lines[None] / max(lines.sum(), 1),
    )
