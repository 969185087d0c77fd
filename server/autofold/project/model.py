"""A project that has been read: its files, its topic, and what follows from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from autofold.project.files import ProjectFile, Role, roles_of
from autofold.project.findings import Findings
from autofold.project.references import References
from autofold.text.arrays import Bools, Ints
from autofold.topics.model import ProjectTopic


@dataclass(frozen=True, eq=False)
class Project:
    name: str
    files: Sequence[ProjectFile]
    """At least one."""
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
        return References.among(self.files, self.roles)

    @cached_property
    def package_numbers(self) -> Ints:
        return np.unique([file.profile.package for file in self.files], return_inverse=True)[1]
