"""What the learned scorer sees of each block. Training and folding both call `extract`."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from autofold.scoring.columns import Columns, joined
from autofold.scoring.evidence import Evidence
from autofold.scoring.links import Links
from autofold.scoring.similarity import similarity_features
from autofold.scoring.standing import standing_features
from autofold.scoring.structure import file_features, kind_features, shape_features, signal_features
from autofold.scoring.usage import graph_features, mention_features
from autofold.scoring.wording import naming_features, prose_features, topic_features
from autofold.syntax.file import Syntax
from autofold.text.arrays import Ints, Keys
from autofold.topics.inference import FileTopics

GROUPS: dict[str, Callable[[Evidence], list[Columns]]] = {
    "kind": kind_features,
    "shape": shape_features,
    "file": file_features,
    "signals": signal_features,
    "prose": prose_features,
    "naming": naming_features,
    "standing": standing_features,
    "graph": graph_features,
    "mentions": mention_features,
    "similarity": similarity_features,
    "topics": topic_features,
}
"""No two features share a name. Only the groups that a model reads are computed."""

LEAD_WORDS = 4


class Features(NamedTuple):
    groups: dict[str, list[Columns]]
    links: Links
    keys: Keys
    lead_words: Ints
    """Indexes into `keys`, or -1: the first and the last word of each block's name, and the first two inside it."""

    def of(self, groups: Iterable[str]) -> Columns:
        return joined([part for group in groups for part in self.groups[group]])


def extract(syntax: Syntax, topics: FileTopics, groups: Iterable[str] = GROUPS) -> Features:
    """The text must have at least one block."""
    evidence = Evidence(syntax, topics)
    found = {group: GROUPS[group](evidence) for group in groups}
    return Features(found, evidence.links, topics.bags.keys, _lead_words(evidence))


def _lead_words(evidence: Evidence) -> Ints:
    blocks, heads, words = evidence.blocks, evidence.heads, evidence.syntax.tokens.words
    name_start, name_end, start, end = words.start.searchsorted(
        (heads.name_start, heads.name_end, blocks.start, blocks.end)
    )
    places = np.stack((name_start, name_end - 1, start, start + 1), axis=1)
    exists = np.stack((name_start < name_end, name_start + 1 < name_end, start < end, start + 1 < end), axis=1)
    return np.append(words.word, -1)[np.where(exists, places, -1)]
