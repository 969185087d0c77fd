"""What the topic model knows before it sees a file."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any, NamedTuple, Self

from numpy.typing import NDArray

from autofold.stored import stored_keys, stored_positives
from autofold.text.arrays import Floats, Keys
from autofold.text.words import look_up


class Topic(IntEnum):
    """The first three are the backgrounds. They double as the voices in which a region can be written."""

    CODE = 0
    DOCUMENTATION = 1
    LICENCE = 2
    PROJECT = 3
    FILE = 4


BACKGROUNDS = 3


class ProjectTopic(NamedTuple):
    """The words that are common throughout one project."""

    keys: Keys
    probabilities: Floats
    """For each key, and then for any other word."""

    def probabilities_of(self, keys: Keys) -> Floats:
        return self.probabilities[look_up(self.keys, keys)]


class TopicModel(NamedTuple):
    keys: Keys
    probabilities: Floats
    """A row for each background and one for the average project; a column for each key and one for other words."""
    mixture_prior: Floats
    """The paper's αm: a row for each voice and a column for each topic."""
    word_prior: Floats
    """The paper's β, for each topic."""
    vocabulary_size: int
    """Of the training corpus. `keys` has only the words that several of its projects share."""

    @property
    def file_prior_tokens(self) -> float:
        return float(self.word_prior[Topic.FILE]) * self.vocabulary_size

    def probabilities_of(self, keys: Keys, project: ProjectTopic | None = None) -> Floats:
        """A row for every topic but the file's own."""
        probabilities = self.probabilities.take(look_up(self.keys, keys), axis=1)
        if project:
            probabilities[Topic.PROJECT] = project.probabilities_of(keys)
        return probabilities

    def to_stored(self) -> tuple[dict[str, NDArray[Any]], dict[str, Any]]:
        priors = {"mixture_prior": self.mixture_prior.tolist(), "word_prior": self.word_prior.tolist()}
        arrays = {"keys": self.keys, "probabilities": self.probabilities}
        return arrays, {**priors, "vocabulary_size": self.vocabulary_size}

    @classmethod
    def from_stored(cls, arrays: Mapping[str, NDArray[Any]], metadata: Mapping[str, Any]) -> Self:
        keys, vocabulary_size = stored_keys(arrays, "keys"), metadata["vocabulary_size"]
        if not isinstance(vocabulary_size, int) or vocabulary_size < max(len(keys), 1):
            raise ValueError("`vocabulary_size` is not a count of its words")
        return cls(
            keys,
            stored_positives(arrays, "probabilities", (len(Topic) - 1, len(keys) + 1)),
            stored_positives(metadata, "mixture_prior", (BACKGROUNDS, len(Topic))),
            stored_positives(metadata, "word_prior", (len(Topic),)),
            vocabulary_size,
        )
