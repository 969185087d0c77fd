"""The model format: one `.npz` file of arrays, with JSON metadata in its `metadata` entry."""

import io
import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from autofold.errors import AutofoldError
from autofold.models.migration import migrated
from autofold.system.files import write_atomically

FORMAT_VERSION = 2

Model = TypeVar("Model")
Arrays = Mapping[str, NDArray[Any]]
Metadata = Mapping[str, Any]


def model_path(kind: str) -> Path:
    """The user's model of this kind if `AUTOFOLD_MODELS` holds one, and otherwise the shipped one."""
    name = f"{kind}.npz"
    if folder := os.environ.get("AUTOFOLD_MODELS"):
        if not Path(folder).is_dir():
            raise AutofoldError(f"AUTOFOLD_MODELS names {folder}, which is not a folder")
        if Path(folder, name).exists():
            return Path(folder, name)
    package = Path(__file__).parents[1]
    installed = package / "model_store"
    return (installed if installed.is_dir() else package.parents[1] / "model_store") / name


def save_model(path: Path, kind: str, arrays: Arrays, metadata: Metadata) -> None:
    header = json.dumps({**metadata, "kind": kind, "format": FORMAT_VERSION}).encode()
    entries: dict[str, Any] = {**arrays, "metadata": np.frombuffer(header, np.uint8)}
    buffer = io.BytesIO()
    np.savez(buffer, **entries)
    write_atomically(path, buffer.getvalue())


def load_model(path: Path, kind: str, build: Callable[[Arrays, Metadata], Model]) -> Model:
    """Reads a file and hands its contents to `build`, whose failure also counts as damage."""
    try:
        with np.load(path, allow_pickle=False) as file:
            arrays = dict(file)
        metadata = json.loads(arrays.pop("metadata").tobytes())
        if metadata["format"] > FORMAT_VERSION:
            raise AutofoldError(f"{path} has the newer model format {metadata['format']}; upgrade Autofold to use it")
        if metadata["kind"] != kind:
            raise AutofoldError(f"{path} holds a {metadata['kind']} model, not a {kind} model")
        with np.errstate(over="raise", invalid="raise"):
            return build(*migrated(arrays, metadata))
    except AutofoldError:
        raise
    except Exception as error:  # Damage can surface from zipfile, zlib, numpy or json, under a dozen types.
        cause = f"it lacks `{error.args[0]}`" if isinstance(error, KeyError) else error
        raise AutofoldError(
            f"the {kind} model {path} is missing or damaged ({cause}); reinstall Autofold or train it again"
        ) from error
