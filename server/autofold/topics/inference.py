"""Finds a file's or a project's own topic while the backgrounds stay fixed.

Each step is the expectation of one sweep of the Gibbs sampler (CVB0), so the result agrees with training and has no
randomness. As in the sampler, a token's own share is left out of the counts that judge it. Otherwise the file topic
would explain every word best, simply by containing it.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from autofold.text.arrays import Floats, Ints
from autofold.topics.bags import Bags
from autofold.topics.model import ProjectTopic, Topic, TopicModel

_FILE_STEPS = 6
_PROJECT_STEPS = 15
# The evidence that the average project counts for, so that a project of three files learns little. It is a multiple of
# the file topic's prior, because the two topics compete for the same words.
_AVERAGE_PROJECT_WEIGHT = 5 / 3


class FileTopics:
    """The file's own topic is inferred when it is first read. The default folds need only `shared`."""

    def __init__(self, model: TopicModel, bags: Bags, shared: Floats) -> None:
        self.model = model
        self.bags = bags
        self.shared = shared
        """Each word's probability in each topic but the file's."""

    @cached_property
    def counts(self) -> Floats:
        """How many of each pair's tokens each topic explains: a row for each topic."""
        return self._settled.shares * self._settled.count

    @cached_property
    def file_counts(self) -> Floats:
        """How many of each word's tokens the file topic explains."""
        return self._settled.word_counts(Topic.FILE)

    @property
    def file_topic(self) -> Floats:
        return self.file_counts / max(float(self.file_counts.sum()), 1e-9)

    def top_words(self, count: int) -> Ints:
        """The words that set this file apart: frequent in its topic, and rare in the others."""
        return most_distinctive(self.file_counts, self.shared, count)

    @cached_property
    def _settled(self) -> "_Shares":
        state = _Shares(self.model, self.bags, self.shared)
        for _ in range(_FILE_STEPS):
            state.step()
        return state


def infer_file(model: TopicModel, bags: Bags, project: ProjectTopic | None = None) -> FileTopics:
    return FileTopics(model, bags, model.probabilities_of(bags.keys, project))


def infer_project(model: TopicModel, files: Sequence[Bags]) -> ProjectTopic:
    """Needs at least one file."""
    bags = Bags.join(files)
    keys, project_word = np.unique(bags.keys, return_inverse=True)
    average = np.append(model.probabilities_of(keys)[Topic.PROJECT], model.probabilities[Topic.PROJECT, -1])
    weight = _AVERAGE_PROJECT_WEIGHT * model.file_prior_tokens
    prior = weight * average
    state = _Shares(model, bags, model.probabilities_of(bags.keys))
    counts, total = prior, weight
    for step in range(_PROJECT_STEPS):
        # At first, every use of a word is evidence; the backgrounds then take back what is theirs.
        in_file = state.word_counts(Topic.PROJECT) + (state.word_counts(Topic.FILE) if step == 0 else 0)
        counts = prior + np.bincount(project_word, in_file, len(prior))
        total = weight + in_file.sum()
        # A file is judged by the other files alone, so a word must be shared to belong to the project.
        state.likelihood[Topic.PROJECT] = (np.maximum(counts[project_word] - in_file, 0) / total)[bags.word]
        state.step()
    return ProjectTopic(keys, (counts / total).astype(np.float32))


def most_distinctive(counts: Floats, shared: Floats, count: int) -> Ints:
    """Ranks words by their term in the divergence of `counts` from the topics in `shared`."""
    share = counts / max(float(counts.sum()), 1e-9)
    divergence = share * np.log(np.maximum(share, 1e-12) / shared.max(axis=0))
    best = np.argsort(-divergence, kind="stable")[:count]
    return best.compress(divergence[best] > 0)


class _Shares:
    """For each (region, word) pair, the share of its tokens that each topic explains."""

    def __init__(self, model: TopicModel, bags: Bags, shared: Floats) -> None:
        self._bags = bags
        self._file_prior = float(model.word_prior[Topic.FILE])
        self._file_mass = model.file_prior_tokens
        self._bag_starts = np.flatnonzero(np.diff(bags.region, prepend=-1))
        self._bag_sizes = np.diff(self._bag_starts, append=len(bags.region))
        self._mixture_prior = model.mixture_prior.T.take(bags.voice[bags.region[self._bag_starts]], axis=1)
        self.count = bags.count.astype(np.float32)
        self.likelihood = np.empty((len(Topic), len(bags.word)), np.float32)
        self.likelihood[: Topic.FILE] = shared.take(bags.word, axis=1)
        # Start as if the file topic held half of every word's tokens.
        self._update_file_likelihood(np.full(len(bags.word), 0.5, np.float32))
        self.shares = self._normalised(self._mixture_prior.repeat(self._bag_sizes, axis=1))

    def step(self) -> None:
        self._update_file_likelihood(self.shares[Topic.FILE])
        in_bag = np.add.reduceat(self.shares * self.count, self._bag_starts, axis=1) + self._mixture_prior
        self.shares = self._normalised(in_bag.repeat(self._bag_sizes, axis=1) - self.shares)

    def word_counts(self, topic: Topic) -> Floats:
        return self._by_word(self.shares[topic])

    def _by_word(self, shares: Floats) -> Floats:
        return np.bincount(self._bags.word, shares * self.count, len(self._bags.keys)).astype(np.float32)

    def _update_file_likelihood(self, shares: Floats) -> None:
        word, file = self._bags.word, self._bags.file
        counts = self._by_word(shares)
        totals = (np.bincount(file, counts) + self._file_mass).astype(np.float32)[file]
        self.likelihood[Topic.FILE] = ((counts + self._file_prior).take(word) - shares) / totals.take(word)

    def _normalised(self, mixture: Floats) -> Floats:
        mixture *= self.likelihood
        mixture /= mixture.sum(axis=0)
        return mixture
