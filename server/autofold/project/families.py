"""Sorts a project's files into the families of languages that can import each other."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from autofold.errors import AutofoldError
from autofold.languages import LANGUAGES
from autofold.linking.modules import Modules, Mount, joined
from autofold.project.files import ProjectFile
from autofold.syntax.conventions import Conventions
from autofold.system.sources import Folder

Mounts = dict[Conventions, list[Mount]]

_FAMILIES = dict.fromkeys(language.conventions for language in LANGUAGES.values())


def read_mounts(folder: Folder, names: Iterable[str]) -> Mounts:
    """From the manifests in the folders above these files."""
    homes = sorted({joined(str(parent)) for name in names for parent in PurePosixPath(name).parents})
    return {family: list(_mounts(folder, homes, *family.manifest)) for family in _FAMILIES if family.manifest}


def families_of(files: Iterable[ProjectFile], mounts: Mounts, root: str) -> dict[Conventions, Modules]:
    """Of several copies of a declaration, the one in the earliest file stands for all."""
    members = defaultdict(list)
    for file in files:
        members[file.language.conventions].append(file)
    return {family: Modules(family, units, mounts.get(family, []), root) for family, units in members.items()}


def _mounts(folder: Folder, homes: Sequence[str], manifest: str, pattern: str) -> Iterator[Mount]:
    for home in homes:
        # Without its manifest, a package is only not found by its name.
        with suppress(AutofoldError):
            name = joined(home, manifest)
            if os.path.lexists(folder.path / name) and (found := re.search(pattern, folder.read(name).source.text())):
                yield Mount(found[1], home)
