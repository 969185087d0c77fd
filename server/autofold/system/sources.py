"""Reads source files. Each failure is an `AutofoldError` with the cause; the caller knows best how to name the file."""

import os
import stat
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from autofold.errors import AutofoldError
from autofold.system.decoding import Decoded, decode
from autofold.text.source import MAX_BYTES, Source, check_size

LEAVES_FOLDER = "a link that leaves the folder"


@dataclass(frozen=True)
class Folder:
    """The one way to read a project's files, which are never trusted. Names are relative, with `/`."""

    path: Path
    encoding: str | None = None

    @property
    def prefix(self) -> str:
        """What makes a name into a path, in a message."""
        return f"{self.path.as_posix().rstrip('/')}/"

    def read(self, name: str) -> Decoded:
        """Checks the file anew, since a checkout may have replaced it after it was listed."""
        if objection := self.objection_to(name):
            raise AutofoldError(objection)
        return read_file(self.path / name, self.encoding)

    def objection_to(self, name: str) -> str | None:
        """Why this file must not be opened."""
        target = self.locate(name)
        if target is None:
            return LEAVES_FOLDER
        # Credentials are kept in `.env` and `.git/config`.
        if target.name.startswith(".") or ".git" in target.parts:
            return "a link to a hidden file"
        # A file that cannot even be examined gives its own reason when it is opened.
        with suppress(OSError):
            if not stat.S_ISREG((self.path / name).stat().st_mode):
                return "not a regular file"
        return None

    def locate(self, name: str) -> Path | None:
        """Where in the folder a name leads, through any links."""
        target = Path(os.path.realpath(self.path / name))
        return target.relative_to(self._real_path) if target.is_relative_to(self._real_path) else None

    @cached_property
    def _real_path(self) -> Path:
        return Path(os.path.realpath(self.path))


def read_source(path: str | Path) -> Source:
    return read_file(path).source


def read_file(path: str | Path, encoding: str | None = None) -> Decoded:
    """For a file that the user named, which may be a link or a pipe."""
    try:
        with Path(path).open("rb") as file:
            return read_stream(file, encoding)
    except OSError as error:
        raise AutofoldError(error.strerror or str(error)) from error


def read_stream(stream: BinaryIO, encoding: str | None = None) -> Decoded:
    data = stream.read(MAX_BYTES + 1)
    check_size(len(data))
    return decode(data, encoding)
