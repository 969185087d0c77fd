"""Splits text into words on camel case and punctuation, with no Python work for each word.

A word is known by a 64-bit key of its lower-case spelling. Models store keys, so they need no dictionary.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from autofold.text.arrays import Bools, Ints, Keys
from autofold.text.patterns import deferred

SUBWORD = deferred(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
"""The same split for one short ASCII text, where arrays would cost more. It also keeps numbers."""

NAME_BYTES = bytes(byte for byte in range(128) if chr(byte).isalnum()) + b"_$"

_UPPER, _LOWER = 1, 2
_CASES = bytes(_UPPER if 65 <= byte <= 90 else _LOWER if 97 <= byte <= 122 or byte > 127 else 0 for byte in range(256))
_FOREIGN_PUNCTUATION = deferred(r"[^\w\x00-\x7f]+")
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_TAIL_MIXER = np.uint64(0x9E3779B97F4A7C15)
MIXER = np.uint64(0xD6E8FEB86659FD93)
"""Spreads the bits of a key."""


@dataclass(frozen=True, eq=False)
class Words:
    """Each occurrence of a word, in text order, and the distinct words that they are occurrences of."""

    text: bytes
    start: Ints
    end: Ints
    word: Ints
    """For each occurrence, an index into `keys`."""
    keys: Keys
    """Sorted. After `select`, some may have no occurrence left."""

    @classmethod
    def split(cls, text: bytes) -> Self:
        start, end = _boundaries(text)
        keys, word = np.unique(_keys(text.lower(), start, end), return_inverse=True)
        return cls(text, start, end, word, keys)

    def select(self, chosen: Bools) -> Self:
        return type(self)(self.text, self.start[chosen], self.end[chosen], self.word[chosen], self.keys)

    @cached_property
    def identifier_starts(self) -> Ints:
        """The occurrences that begin a name. It goes on while its words touch, or have one underscore between them."""
        gap = self.start[1:] - self.end[:-1]
        goes_on = (gap == 0) | ((gap == 1) & (np.frombuffer(self.text, np.uint8)[self.end[:-1]] == ord("_")))
        return np.flatnonzero(np.append(True, ~goes_on)[: len(self.start)])

    def identifiers(self) -> tuple[Ints, Ints, Keys]:
        """Each one's start, end and key. The text must have a word."""
        first = self.identifier_starts
        last = np.append(first[1:], len(self.start)) - 1
        return self.start[first], self.end[last], np.add.reduceat((self.keys * MIXER)[self.word], first)

    def spellings(self, words: Ints) -> list[str]:
        """Of words that occur."""
        example = np.zeros(len(self.keys), np.intp)
        example[self.word] = np.arange(len(self.word))
        spans = zip(self.start[example[words]].tolist(), self.end[example[words]].tolist(), strict=True)
        return [self.text[start:end].lower().decode(errors="replace") for start, end in spans]


def subwords(text: str) -> list[str]:
    return [word.lower() for word in SUBWORD.findall(text)]


def keys_of(spellings: Iterable[str]) -> Keys:
    """The keys of single words, in the order given."""
    encoded = [spelling.encode() for spelling in spellings]
    lengths = np.array([len(word) for word in encoded], np.intp)
    end = np.cumsum(lengths)
    return _keys(b"".join(encoded).lower(), end - lengths, end)


def look_up(sorted_keys: Keys, keys: Keys) -> Ints:
    """Where each key is in `sorted_keys`, or its length if it is not there."""
    if not len(sorted_keys):
        return np.zeros(len(keys), np.intp)
    place = sorted_keys.searchsorted(keys)
    return np.where(sorted_keys.take(place, mode="clip") == keys, place, len(sorted_keys))


def _boundaries(text: bytes) -> tuple[Ints, Ints]:
    if not text.isascii():
        decoded = text.decode(errors="surrogateescape")
        text = _FOREIGN_PUNCTUATION.sub(
            lambda run: " " * len(run[0].encode(errors="surrogateescape")), decoded
        ).encode()
    cases = np.frombuffer(b"\0%b\0\0" % text.translate(_CASES), np.uint8)
    previous, current, following = cases[:-2], cases[1:-1], cases[2:]
    # `parseXMLFile` breaks before X, which follows a small letter, and before F, which precedes one.
    hump = (current == _UPPER) & ((previous == _LOWER) | (following == _LOWER))
    was_letter, is_letter = previous != 0, current != 0
    return np.flatnonzero(is_letter & (hump | ~was_letter)), np.flatnonzero(was_letter & (hump | ~is_letter))


def _keys(lower: bytes, start: Ints, end: Ints) -> Keys:
    """A word of up to 8 bytes is its own key. A longer one adds a hash of its last 8 bytes and its length."""
    eight_bytes_at = np.ndarray((len(lower) + 1,), "<u8", lower + bytes(8), strides=(1,))
    length = end - start
    keys: Keys = eight_bytes_at[start] & _FIRST_BYTES.take(length, mode="clip")
    long = np.flatnonzero(length > 8)
    keys[long] += (eight_bytes_at[end[long] - 8] + length[long].astype(np.uint64)) * _TAIL_MIXER
    return keys
