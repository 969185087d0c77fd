"""A project as it was at one moment: its files, its topic, and what follows from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from autofold.project.families import Mounts, families_of
from autofold.project.files import ProjectFile
from autofold.project.references import References
from autofold.project.roles import Role, roles_of
from autofold.system.findings import Findings
from autofold.text.arrays import Bools, Ints
from autofold.topics.model import ProjectTopic


@dataclass(frozen=True, eq=False)
class Project:
    name: str
    files: Sequence[ProjectFile]
    """At least one."""
    mounts: Mounts
    topic: ProjectTopic
    readme: str
    """May be empty."""
    findings: Findings

    @cached_property
    def roles(self) -> Ints:
        return roles_of(self.files)

    @cached_property
    def is_main(self) -> Bools:
        return np.asarray(self.roles == Role.MAIN)

    @cached_property
    def references(self) -> References:
        # Of several copies of one type, as in a project with a backport, the nearest to the top stands for all.
        order = np.lexsort((np.array([file.path.count("/") for file in self.files]), self.roles))
        families = families_of((self.files[index] for index in order), self.mounts, self.name)
        return References.among(self.files, self.roles, families)

    @cached_property
    def package_numbers(self) -> Ints:
        return np.unique([file.package for file in self.files], return_inverse=True)[1]

    @cached_property
    def family_numbers(self) -> Ints:
        """Equal for files whose languages can import each other."""
        numbers: dict[object, int] = {}
        return np.array([numbers.setdefault(file.language.conventions, len(numbers)) for file in self.files])
