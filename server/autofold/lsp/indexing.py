"""The jobs on workspace folders. They run in the worker, so only it pays for the imports and holds the indexes.

A job brings all that it needs but the index, which a new worker gets back from the cache.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from autofold.analysis import Loans, ProjectTopic
from autofold.overview.model import Overview
from autofold.system.sources import Folder
from autofold.system.steps import Steps

if TYPE_CHECKING:
    from autofold.project.door import ProjectIndex

# More is hardly one project, and nobody asked for it to be read.
_MOST_FILES = 50_000

_indexes: dict[Path, "ProjectIndex"] = {}


def learn_topic(folder: Path) -> Steps[ProjectTopic | None]:
    return _index_of(folder, is_stale=True).learn_topic()


def read_overview(folder: Path) -> Steps[Overview]:
    from autofold.project.door import read_summary

    return (yield from read_summary(_index_of(folder, is_stale=True))).overview


def find_loans(folder: Path, is_stale: bool, drafts: Mapping[str, tuple[str, str]]) -> Steps[dict[str, Loans]]:
    """For the open documents, which are given by path with their language and text."""
    index = _index_of(folder, is_stale)
    if index.size > _MOST_FILES:
        return {}
    yield from index.update()
    lender = yield from index.lender_with(drafts)
    return {path: lender.loans(path) for path in drafts}


def _index_of(folder: Path, is_stale: bool) -> "ProjectIndex":
    from autofold.project.door import ProjectIndex

    if folder not in _indexes:
        _indexes[folder] = ProjectIndex(Folder(folder))
    elif is_stale:
        _indexes[folder].scan()
    return _indexes[folder]
