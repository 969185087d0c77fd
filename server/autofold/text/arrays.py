"""The flat arrays that the stages pass to each other."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Keys = NDArray[np.uint64]


def distinct(values: Ints) -> Ints:
    """Sorted. Asked for no more than this, `np.unique` imports `numpy.ma`, which takes longer than folding a file."""
    return np.unique(values, return_counts=True)[0]
