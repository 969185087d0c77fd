"""The code that says what a region belongs to."""

from typing import NamedTuple

import numpy as np

from autofold.syntax.file import Syntax
from autofold.text.arrays import Ints
from autofold.text.regions import COMMENTS
from autofold.text.signals import Signal


class Heads(NamedTuple):
    """Byte offsets for each region. Heads do not overlap, except that a comment may share that of the next body."""

    start: Ints
    end: Ints
    name_start: Ints
    name_end: Ints


def find_heads(syntax: Syntax) -> Heads:
    """A body's head is its declaration. A comment's is the code after it, which may be a method with no body."""
    regions, signals, words = syntax.blocks, syntax.tokens.signals, syntax.tokens.words

    def first_after(positions: Ints, *wanted: Signal) -> Ints:
        places = np.concatenate([signals.position.compress(signals.signal == signal.value) for signal in wanted])
        places.sort(kind="stable")
        return np.append(places, len(syntax.source.data))[places.searchsorted(positions)]

    next_start = np.append(regions.start[1:], len(syntax.source.data))
    end = np.maximum(np.minimum(first_after(regions.end, Signal.STATEMENT), next_start), regions.end)
    # The name is the identifier before the parameters, the initial value or the end of the declaration.
    stop = np.minimum(first_after(regions.end, Signal.CALL, Signal.ASSIGNMENT), end)
    identifier_starts = np.append(0, words.start[words.identifier_starts])
    name_start = np.maximum(identifier_starts[(identifier_starts.searchsorted(stop) - 1).clip(0)], regions.end)

    is_named = regions.name_end > regions.name_start
    of_body = (
        regions.head,
        regions.start,
        np.where(is_named, regions.name_start, regions.head),
        np.where(is_named, regions.name_end, regions.start),
    )
    return Heads(*np.where(regions.of_kind(*COMMENTS), (regions.end, end, name_start, stop), of_body))
