"""The user's cache folder. Anything in it can be rebuilt, so no failure here is an error."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from autofold.errors import AutofoldError
from autofold.models.format import Arrays, Metadata, Model, load_model, save_model

Stamp = tuple[int, int, int]
"""A file's size, and the times that change with it."""

_MOST_ENTRIES = 200


def recall(kind: str, name: str, fingerprint: str, build: Callable[[Arrays], Model]) -> Model | None:
    """What was remembered under this name, if it was made from the inputs that `fingerprint` stands for."""

    def build_if_current(arrays: Arrays, metadata: Metadata) -> Model | None:
        return build(arrays) if metadata["fingerprint"] == fingerprint else None

    with suppress(AutofoldError):
        return load_model(_path(kind, name), kind, build_if_current)
    return None


def remember(kind: str, name: str, fingerprint: str, arrays: Arrays) -> None:
    path = _path(kind, name)
    with suppress(OSError):
        save_model(path, kind, arrays, {"fingerprint": fingerprint})
        for oldest in sorted(path.parent.iterdir(), key=lambda entry: entry.stat().st_mtime)[:-_MOST_ENTRIES]:
            oldest.unlink()


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def _path(kind: str, name: str) -> Path:
    return user_cache_path("autofold", appauthor=False) / kind / f"{digest(name)}.npz"
