"""Runs the Gibbs sampler on all cores.

Files are dealt into shards. In one iteration every shard is swept against the same snapshot of the shared counts, and
their changes are then added up. The result depends on the seed, and not on the number of cores.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from autofold.system.workers import core_count
from autofold.text.arrays import Floats, Ints, Keys
from autofold.topics.bags import Bags
from autofold.topics.model import BACKGROUNDS, Topic, TopicModel
from autofold.training.topics.priors import fit_asymmetric, fit_symmetric
from autofold.training.topics.sweep import Tokens, sweep

_SHARD_TOKENS = 400_000
_BURN_IN, _FIT_EVERY = 20, 10
_MOST_WORDS = 100_000

# The file topic's prior is held at this many tokens in all. Fitted, it shrinks until the file topic takes any word
# that a file repeats, "the" and "get" included, and leaves the backgrounds nearly empty.
_FILE_PRIOR_TOKENS = 3000.0
_LARGEST_FILE_PRIOR = 0.2


class Sampler:
    def __init__(self, projects: Sequence[Sequence[Bags]], seed: int) -> None:
        runs = [(project, run) for project, files in enumerate(projects) for run in _runs(files)]
        streams = np.random.default_rng(seed).spawn(len(runs))
        self._shards = [_Shard.start(*run, stream) for run, stream in zip(runs, streams, strict=True)]
        self.keys: Keys = np.unique(np.concatenate([shard.keys for shard in self._shards]))
        self.token_count = sum(len(shard.tokens.topic) for shard in self._shards)
        self.iterations = 0

        # Each project counts only the words that it has, in its own stretch of one array.
        size = len(self.keys)
        words = [self.keys.searchsorted(shard.keys) for shard in self._shards]
        entries = [shard.project * size + word for shard, word in zip(self._shards, words, strict=True)]
        distinct = np.unique(np.concatenate(entries))
        self.entry_project, self.entry_word = np.divmod(distinct, size)
        self._places = [(word, distinct.searchsorted(entry)) for word, entry in zip(words, entries, strict=True)]
        self.background_counts = np.zeros((size, BACKGROUNDS), np.int32)
        self.entry_counts = np.zeros(len(distinct), np.int32)
        self._add([shard.shared_counts() for shard in self._shards])

        self.mixture_prior: Floats = np.tile([1.7, 1.7, 1.7, 2.3, 2.6], (BACKGROUNDS, 1))
        self.word_prior: Floats = np.array([1.0, 1.0, 1.0, 0.1, min(_FILE_PRIOR_TOKENS / size, _LARGEST_FILE_PRIOR)])

    def iterate(self) -> None:
        background_totals, project_totals = self._totals()
        alpha, beta = self.mixture_prior.astype(np.float32), self.word_prior.astype(np.float32)

        def resample(shard: _Shard, place: tuple[Ints, Ints]) -> Ints:
            before = np.column_stack((self.background_counts[place[0]], self.entry_counts[place[1]]))
            totals = np.array([*background_totals, project_totals[shard.project], 0], np.float32)
            counts, uniform = before.copy(), shard.random.random(len(shard.tokens.topic), np.float32)
            sweep(shard.tokens, counts, np.add(totals, len(self.keys) * beta), alpha, beta, uniform)
            return counts - before

        with ThreadPoolExecutor(core_count()) as pool:
            self._add(list(pool.map(resample, self._shards, self._places)))
        self.iterations += 1
        if self.iterations >= _BURN_IN and self.iterations % _FIT_EVERY == 0:
            self._fit_priors()

    def model(self) -> TopicModel:
        """Keeps the words that several projects share: any other says nothing about a new project."""
        size, beta = len(self.keys), self.word_prior
        background_totals, project_totals = self._totals()
        spread = np.bincount(self.entry_word, minlength=size)
        ranked = np.lexsort((-self.background_counts.sum(axis=1), -spread))[:_MOST_WORDS]
        kept = np.sort(ranked[spread[ranked] >= min(2, len(project_totals))])

        counts = np.pad(self.background_counts[kept], ((0, 1), (0, 0))).astype(float)
        backgrounds = (counts + beta[:BACKGROUNDS]) / (background_totals + size * beta[:BACKGROUNDS])
        project_mass = project_totals + size * beta[Topic.PROJECT]
        average = np.bincount(self.entry_word, self.entry_counts / project_mass[self.entry_project], size)
        average = np.append(average[kept], 0) / len(project_mass) + np.mean(beta[Topic.PROJECT] / project_mass)
        probabilities = np.vstack((backgrounds.T, average)).astype(np.float32, order="C")
        return TopicModel(
            self.keys[kept], probabilities, self.mixture_prior.astype(np.float32), beta.astype(np.float32), size
        )

    def topic_shares(self) -> Floats:
        """The share of all tokens that each topic holds."""
        counts = np.sum([shard.tokens.region_counts.sum(axis=0) for shard in self._shards], axis=0)
        return np.asarray(counts / self.token_count)

    def file_counts(self) -> Iterator[Ints]:
        """For each file, in the order given, how many tokens of each of its words its own topic holds."""
        for shard in self._shards:
            yield from np.split(shard.tokens.slot_file_counts, shard.tokens.file_first_slots[1:-1])

    def _totals(self) -> tuple[Ints, Ints]:
        return self.background_counts.sum(axis=0), np.bincount(self.entry_project, self.entry_counts).astype(int)

    def _add(self, changes: list[Ints]) -> None:
        for (words, entries), change in zip(self._places, changes, strict=True):
            self.background_counts[words] += change[:, :BACKGROUNDS]
            self.entry_counts[entries] += change[:, Topic.PROJECT]

    def _fit_priors(self) -> None:
        region_counts = np.concatenate([shard.tokens.region_counts for shard in self._shards])
        voices = np.concatenate([shard.tokens.voice for shard in self._shards])
        background_totals, project_totals = self._totals()
        size, beta = len(self.keys), self.word_prior
        for topic in range(BACKGROUNDS):
            self.mixture_prior[topic] = fit_asymmetric(region_counts[voices == topic], self.mixture_prior[topic])
            counts, total = self.background_counts[:, topic], background_totals[topic : topic + 1]
            beta[topic] = fit_symmetric(counts, total, size, beta[topic])
        beta[Topic.PROJECT] = fit_symmetric(self.entry_counts, project_totals, size, beta[Topic.PROJECT])


@dataclass(frozen=True, eq=False)
class _Shard:
    project: int
    keys: Keys
    tokens: Tokens
    random: np.random.Generator

    @classmethod
    def start(cls, project: int, files: Sequence[Bags], random: np.random.Generator) -> "_Shard":
        """Starts most tokens in their region's voice, which fixes the order of the backgrounds."""
        bags = Bags.join(files)
        keys, slot_word = np.unique(bags.keys, return_inverse=True)
        region, slot = bags.region.repeat(bags.count), bags.word.repeat(bags.count)
        start = random.choice([0, Topic.PROJECT, Topic.FILE], len(slot), p=[0.8, 0.1, 0.1])
        topic = np.where(start, start, bags.voice[region]).astype(np.uint8)
        first_slots = np.cumsum([0, *(len(file.keys) for file in files)])
        region_counts = _tally(region, topic, len(bags.voice))
        tokens = Tokens(
            slot=(slot - first_slots[bags.file[slot]]).astype(np.uint32),
            topic=topic,
            region_starts=np.concatenate(([0], np.cumsum(region_counts.sum(axis=1)))),
            voice=bags.voice,
            region_counts=region_counts,
            file_first_regions=np.cumsum([0, *(len(file.voice) for file in files)]),
            file_first_slots=first_slots,
            slot_word=slot_word.astype(np.uint32),
            slot_file_counts=_tally(slot, topic, len(bags.keys))[:, Topic.FILE].copy(),
        )
        return cls(project, keys, tokens, random)

    def shared_counts(self) -> Ints:
        tokens = self.tokens
        tokens_per_file = np.diff(tokens.region_starts[tokens.file_first_regions])
        slot = tokens.slot + tokens.file_first_slots[:-1].repeat(tokens_per_file)
        return _tally(tokens.slot_word[slot], tokens.topic, len(self.keys))


def _tally(rows: Ints, topics: Ints, row_count: int) -> Ints:
    cells = np.bincount(rows.astype(np.intp) * len(Topic) + topics, minlength=row_count * len(Topic))
    return cells.reshape(row_count, len(Topic)).astype(np.int32)


def _runs(files: Sequence[Bags]) -> Iterator[Sequence[Bags]]:
    start = tokens = 0
    for end, bags in enumerate(files, 1):
        tokens += int(bags.count.sum())
        if tokens >= _SHARD_TOKENS or end == len(files):
            yield files[start:end]
            start, tokens = end, 0
