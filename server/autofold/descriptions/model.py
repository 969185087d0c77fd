"""The description model, and its form as arrays and metadata."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from autofold.descriptions.architecture import Architecture
from autofold.descriptions.network import Network
from autofold.descriptions.vocabulary import Vocabulary

KIND = "descriptions"


@dataclass(frozen=True, eq=False)
class DescriptionModel:
    vocabulary: Vocabulary
    network: Network

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], metadata: Mapping[str, Any]) -> Self:
        """For `models.format.load_model`."""
        architecture = metadata["architecture"]
        return cls(
            Vocabulary(
                tuple(metadata["words"]),
                len(arrays["word_bias"]),
                frozenset(metadata["verbs"]),
                frozenset(metadata["acronyms"]),
            ),
            Network(
                Architecture(**architecture | {"sources": tuple(architecture["sources"])}),
                {name: array.astype(np.float32) for name, array in arrays.items()},
            ),
        )

    def to_arrays(self) -> tuple[dict[str, NDArray[Any]], dict[str, Any]]:
        """For `models.format.save_model`."""
        return {name: array.astype(np.float16) for name, array in self.network.weights.items()}, {
            "architecture": asdict(self.network.architecture),
            "words": self.vocabulary.words,
            "verbs": sorted(self.vocabulary.verbs),
            "acronyms": sorted(self.vocabulary.acronyms),
        }
