"""Keeps a project's index in the user's cache between runs."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import Raw, msgpack

from autofold.project.cache import Stamp, digest, recall, remember, stamp_of
from autofold.project.files import ProjectFile
from autofold.system.sources import Folder

_KIND = "index"


class Entry(NamedTuple):
    stamp: Stamp
    guess: str | None
    """The file's encoding, if that was a guess."""
    file: ProjectFile


def load_entries(folder: Folder) -> dict[str, Entry]:
    """By path. Some may be out of date."""
    entries = recall(_KIND, *_identity(folder), lambda arrays: msgpack.decode(arrays["entries"].data, type=list[Entry]))
    return {entry.file.path: entry for entry in entries or ()}


def save_entries(folder: Folder, entries: Iterable[Entry]) -> None:
    packed = []
    for entry in entries:
        # A file whose name is no Unicode is read again each time.
        with suppress(UnicodeEncodeError):
            packed.append(Raw(msgpack.encode(entry)))
    remember(_KIND, *_identity(folder), {"entries": np.frombuffer(msgpack.encode(packed), np.uint8)})


def _identity(folder: Folder) -> tuple[str, str]:
    return str(folder.path.resolve()), digest(_program(), folder.encoding)


@cache
def _program() -> str:
    """Any change to Autofold may change what it makes of a file."""
    package = Path(__file__).parents[1]
    return digest([stamp_of(path) for pattern in ("*.py", "*.scm") for path in sorted(package.rglob(pattern))])
