"""Features under their names. A model stores the names, so features can come and go without breaking it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from autofold.text.arrays import Floats


class Columns(NamedTuple):
    names: tuple[str, ...]
    values: Floats
    """A row for each region, and a column for each name."""


def columns(**values: NDArray[Any]) -> Columns:
    return Columns(tuple(values), np.array(list(values.values()), np.float32).T)


def log_columns(**counts: NDArray[Any]) -> Columns:
    names, values = columns(**counts)
    return Columns(names, np.log1p(values))


def joined(parts: Sequence[Columns]) -> Columns:
    names = tuple(name for part in parts for name in part.names)
    return Columns(names, np.hstack([part.values for part in parts], dtype=np.float32))
