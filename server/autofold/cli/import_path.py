"""Keeps a project's files from being imported in place of a library.

This runs before anything else is imported, so it uses only modules that Python has loaded by then.
"""

# ruff: noqa: PTH117, PTH118, PTH120, PTH121

import os
import sys


def drop_working_folder() -> None:
    """`python -m` puts the working folder on the import path, and so does an empty or relative PYTHONPATH entry."""
    entries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    untrusted = [os.curdir, *(entry for entry in entries if not os.path.isabs(entry))]
    # What already supplied the standard library or Autofold is no project, wherever the user stands.
    installed = [os.path.dirname(os.__file__), os.path.join(os.path.dirname(__file__), os.pardir, os.pardir)]
    sys.path[:] = [entry for entry in sys.path if not _is_among(entry, untrusted) or _is_among(entry, installed)]


def _is_among(path: str, others: list[str]) -> bool:
    return any(_is_same(path or os.curdir, other) for other in others)


def _is_same(path: str, other: str) -> bool:
    try:
        return os.path.samefile(path, other)
    except OSError:
        return False
