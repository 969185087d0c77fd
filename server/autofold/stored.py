"""Checks for a model's `from_stored`. Each raises `ValueError`, and the loader adds the file's name."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Shape = tuple[int | None, ...]
"""None stands for any size."""


def stored_floats(arrays: Mapping[str, Any], name: str, shape: Shape) -> NDArray[np.float32]:
    floats = _stored(arrays, name, shape, np.floating).astype(np.float32, copy=False)
    if not np.isfinite(floats).all():
        raise ValueError(f"`{name}` holds NaN or infinity")
    return floats


def stored_positives(arrays: Mapping[str, Any], name: str, shape: Shape) -> NDArray[np.float32]:
    floats = stored_floats(arrays, name, shape)
    if not (floats > 0).all():
        raise ValueError(f"`{name}` holds a number that is not positive")
    return floats


def stored_keys(arrays: Mapping[str, Any], name: str) -> NDArray[np.uint64]:
    """Words are looked up by bisection."""
    keys = _stored(arrays, name, (None,), np.uint64)
    if (keys[1:] <= keys[:-1]).any():
        raise ValueError(f"`{name}` is not in order")
    return keys


def stored_strings(metadata: Mapping[str, Any], name: str) -> list[str]:
    strings = metadata[name]
    if not isinstance(strings, list) or not all(isinstance(string, str) for string in strings):
        raise ValueError(f"`{name}` is not a list of strings")
    return strings


def _stored(arrays: Mapping[str, Any], name: str, shape: Shape, kind: type[np.generic]) -> NDArray[Any]:
    array = np.asarray(arrays[name])
    if not np.issubdtype(array.dtype, kind):
        raise ValueError(f"`{name}` has the type {array.dtype}, not {kind.__name__}")
    if array.ndim != len(shape) or any(
        size not in (None, found) for size, found in zip(shape, array.shape, strict=True)
    ):
        raise ValueError(f"`{name}` has the shape {array.shape}, not {str(shape).replace('None', 'any')}")
    return array
