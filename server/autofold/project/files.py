"""A project's files, and the part that each plays in it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import takewhile

import numpy as np

from autofold.text.arrays import Floats, Ints, Keys
from autofold.text.profile import Profile, Trait


@dataclass(frozen=True, eq=False)
class ProjectFile:
    path: str
    """From the project's folder, with `/` between the parts."""
    profile: Profile
    word_keys: Keys
    word_counts: Floats

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def qualified_name(self) -> str:
        return f"{self.profile.package}.{self.profile.name}".lstrip(".")


class Role(IntEnum):
    MAIN = 0
    EXAMPLE = 1
    TEST = 2
    GENERATED = 3
    DOCUMENTATION = 4
    """It declares no type."""


_FOLDER_ROLES = {
    Role.TEST: re.compile(
        r"(?:^|[-_.])(?:tests?|testing|test(?:suite|lib|data|cases?|Fixtures)|it|jmh|(?:micro)?bench(?:marks?)?)"
        r"(?:$|[-_.])|[a-z]Tests?$"
    ),
    Role.EXAMPLE: re.compile(r"(?:^|[-_.])(?:examples?|samples?|demos?|tutorials?|snippets?)(?:$|[-_.])", re.I),
    Role.GENERATED: re.compile(r"(?:^|[-_.])generated(?:$|[-_.])"),
}


def roles_of(files: Sequence[ProjectFile]) -> Ints:
    """At least one file is MAIN: in a folder of tests, the tests are the project."""
    root = root_package([file.profile.package for file in files])
    roles = np.array([_role(file, root) for file in files])
    return np.where(roles == roles.min(), Role.MAIN, roles)


def root_package(packages: Sequence[str]) -> list[str]:
    """The parts of the longest name under which most of the files lie."""
    root: list[str] = []
    below = [package.split(".") for package in packages if package]
    while common := Counter(parts[len(root)] for parts in below if len(parts) > len(root)).most_common(1):
        if common[0][1] < 0.7 * len(packages):
            break
        root.append(common[0][0])
        below = [parts for parts in below if parts[: len(root)] == root]
    return root


def shared_length(parts: Sequence[str], others: Sequence[str]) -> int:
    """Of the start that two packages' names have in common."""
    return sum(1 for _ in takewhile(bool, map(str.__eq__, parts, others)))


def _role(file: ProjectFile, root: list[str]) -> Role:
    profile = file.profile
    if not profile.name:
        return Role.DOCUMENTATION
    if Trait.TEST in profile.traits:
        return Role.TEST
    # The start of a package's name says nothing about one file, or all of `com.example` would be an example.
    parts = profile.package.split(".")
    start = parts[: max(2, shared_length(parts, root))] if len(parts) > 1 or parts == root else []
    folders = f"/{file.folder}/".replace(f"/{'/'.join(start)}/", "/").split("/")
    for role, pattern in _FOLDER_ROLES.items():
        if any(map(pattern.search, folders)):
            return role
    return Role.GENERATED if Trait.GENERATED in profile.traits else Role.MAIN
