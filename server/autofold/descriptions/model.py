"""The description model, and its form as arrays and metadata."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from autofold.descriptions.architecture import Architecture
from autofold.descriptions.network import Network
from autofold.descriptions.shapes import weight_shapes
from autofold.descriptions.vocabulary import RESERVED_WORDS, Vocabulary
from autofold.stored import stored_floats, stored_strings

KIND = "descriptions"


@dataclass(frozen=True, eq=False)
class DescriptionModel:
    vocabulary: Vocabulary
    network: Network

    @classmethod
    def from_stored(cls, arrays: Mapping[str, NDArray[Any]], metadata: Mapping[str, Any]) -> Self:
        settings = metadata["architecture"]
        architecture = Architecture(**settings | {"sources": tuple(stored_strings(settings, "sources"))})
        if not architecture.sources or not set(architecture.sources) <= set(Architecture().sources):
            raise ValueError(f"`sources` is {architecture.sources}")
        words, verbs, acronyms = (stored_strings(metadata, name) for name in ("words", "verbs", "acronyms"))
        generable = len(stored_floats(arrays, "word_bias", (None,)))
        if not len(RESERVED_WORDS) <= generable <= len(words):
            raise ValueError("`word_bias` does not fit `words`")
        shapes = weight_shapes(architecture, len(words), generable)
        return cls(
            Vocabulary(tuple(words), generable, frozenset(verbs), frozenset(acronyms)),
            Network(architecture, {name: stored_floats(arrays, name, shape) for name, shape in shapes.items()}),
        )

    def to_stored(self) -> tuple[dict[str, NDArray[Any]], dict[str, Any]]:
        return {name: array.astype(np.float16) for name, array in self.network.weights.items()}, {
            "architecture": asdict(self.network.architecture),
            "words": self.vocabulary.words,
            "verbs": sorted(self.vocabulary.verbs),
            "acronyms": sorted(self.vocabulary.acronyms),
        }
