"""Each region's words with their counts: all that the topic model reads of a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from autofold.syntax.file import Syntax
from autofold.text.arrays import Ints, Keys
from autofold.text.regions import Kind
from autofold.topics.model import Topic

_VOICES = np.full(len(Kind), Topic.CODE, np.uint8)
_VOICES[[Kind.DOC, Kind.COMMENT]] = Topic.DOCUMENTATION
_VOICES[Kind.HEADER] = Topic.LICENCE


@dataclass(frozen=True, eq=False)
class Bags:
    """The distinct (region, word) pairs of one file or of several, in order of region.

    A file's last bag holds the words outside every region, so that the parent index -1 finds it.
    """

    region: Ints
    word: Ints
    count: Ints
    voice: Ints
    """For each bag."""
    keys: Keys
    """For each word. Every file has its own run of words."""
    file: Ints
    """For each word."""

    @classmethod
    def of(cls, syntax: Syntax) -> Self:
        regions, words = syntax.blocks, syntax.tokens.words
        bag = regions.innermost_at(words.start) % (len(regions) + 1)
        width = max(1, len(words.keys))
        pairs, count = np.unique(bag * width + words.word, return_counts=True)
        region, word = np.divmod(pairs, width)
        voice = np.append(_VOICES[regions.kind], np.uint8(Topic.CODE))
        return cls(region, word, count, voice, words.keys, np.zeros(len(words.keys), np.intp))

    @classmethod
    def join(cls, files: Sequence[Self]) -> Self:
        def renumbered(columns: list[Ints], sizes: list[int]) -> Ints:
            offsets = np.cumsum([0, *sizes[:-1]])
            return np.asarray(np.concatenate(columns) + offsets.repeat([len(column) for column in columns]))

        word_counts = [len(bags.keys) for bags in files]
        return cls(
            renumbered([bags.region for bags in files], [len(bags.voice) for bags in files]),
            renumbered([bags.word for bags in files], word_counts),
            np.concatenate([bags.count for bags in files]),
            np.concatenate([bags.voice for bags in files]),
            np.concatenate([bags.keys for bags in files]),
            np.repeat(np.arange(len(files)), word_counts),
        )
