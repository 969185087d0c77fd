"""The paper's four baselines. Each gives a worth for each line of a region, and breaks ties by a fixed lot."""

from collections.abc import Callable

import numpy as np

from autofold.syntax.file import Syntax
from autofold.syntax.idioms import is_accessor_name
from autofold.text.arrays import Floats, Ints
from autofold.text.patterns import deferred
from autofold.text.regions import Kind

_INPUT_OUTPUT = deferred(r"read|write|load|save")


def _shallowest(syntax: Syntax) -> Ints:
    return -syntax.blocks.depth


def _largest(syntax: Syntax) -> Ints:
    starts = syntax.tokens.words.start
    return np.asarray(starts.searchsorted(syntax.blocks.end) - starts.searchsorted(syntax.blocks.start))


def _javadoc(syntax: Syntax) -> Ints:
    kind = syntax.blocks.kind
    return np.select([kind == Kind.DOC, kind == Kind.METHOD], [1, -1])


def _guidelines(syntax: Syntax) -> Ints:
    """Last come accessors, input and output, comments, imports and empty blocks, in that order."""
    regions = syntax.blocks
    names = [syntax.source.text(*span) for span in zip(regions.name_start, regions.name_end, strict=True)]
    is_method = regions.kind == Kind.METHOD
    rules = [
        _largest(syntax) == 0,
        regions.kind == Kind.IMPORTS,
        regions.of_kind(Kind.HEADER, Kind.COMMENT),
        is_method & np.array([bool(_INPUT_OUTPUT.match(name)) for name in names], bool),
        is_method & np.array([is_accessor_name(name) for name in names], bool),
    ]
    # What is inside an accessor waits with it.
    return -np.minimum(regions.sum_on_path(np.select(rules, [5, 4, 3, 2, 1])), len(rules))


BASELINES: dict[str, Callable[[Syntax], Ints]] = {
    "shallowest": _shallowest,
    "largest": _largest,
    "javadoc": _javadoc,
    "guidelines": _guidelines,
}


def baseline_worth(name: str, syntax: Syntax) -> Floats:
    return BASELINES[name](syntax) + np.random.default_rng(0).random(len(syntax.blocks))
