"""Lends documentation among all of a project's files."""

from collections.abc import Iterable
from typing import cast

from autofold.linking.lending import Lender
from autofold.project.families import Mounts, families_of
from autofold.project.files import ProjectFile
from autofold.text.outline import Loans


class ProjectLender:
    def __init__(self, files: Iterable[ProjectFile], mounts: Mounts, root: str) -> None:
        """A later file replaces an earlier one of the same path."""
        self._files = {file.path: file for file in files}
        self._lenders = {
            family: Lender(modules, lambda unit: cast("ProjectFile", unit).outline)
            for family, modules in families_of(self._files.values(), mounts, root).items()
        }

    def loans(self, path: str) -> Loans:
        file = self._files.get(path)
        return self._lenders[file.language.conventions].loans(file) if file else {}
