"""The part that each file plays in its project."""

import re
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from autofold.project.files import ProjectFile, root_package, shared_length
from autofold.text.arrays import Ints
from autofold.text.profile import Trait


class Role(IntEnum):
    MAIN = 0
    EXAMPLE = 1
    TEST = 2
    TOOLING = 3
    GENERATED = 4
    VENDORED = 5
    DOCUMENTATION = 6
    """It declares nothing, though it may pass names on."""


VENDORED = re.compile(r"/_?(?:vendor(?:ed|s)?|third[-_]?party|3rdparty|extern)/")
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
    root = root_package([file.package_parts for file in files if not file.is_module])
    roles = np.array([_role(file, root) for file in files])
    return np.where(roles == roles.min(), Role.MAIN, roles)


def _role(file: ProjectFile, root: list[str]) -> Role:
    conventions, path, folder = file.language.conventions, f"/{file.path}", f"/{file.folder}/"
    # The start of a declared package says nothing about one file, or all of `com.example` would be an example.
    parts = [] if file.is_module else file.package_parts
    start = parts[: max(2, shared_length(parts, root))] if len(parts) > 1 or parts == root else []
    if VENDORED.search(_without(folder, parts)):
        return Role.VENDORED
    if _is_test(file):
        return Role.TEST
    for role, pattern in _FOLDER_ROLES.items():
        if any(map(pattern.search, _without(folder, start).split("/"))):
            return role
    if Trait.GENERATED in file.profile.traits or (conventions.generated and re.search(conventions.generated, path)):
        return Role.GENERATED
    if conventions.tooling and re.search(conventions.tooling, path):
        return Role.TOOLING
    return Role.MAIN if file.profile.name else Role.DOCUMENTATION


def _is_test(file: ProjectFile) -> bool:
    conventions = file.language.conventions
    libraries = conventions.test_libraries
    has_library = not libraries or any(f"{imported.name}.".startswith(libraries) for imported in file.links.imports)
    return has_library and bool(re.search(conventions.tests, f"/{file.path}"))


def _without(folder: str, parts: Sequence[str]) -> str:
    return folder.replace(f"/{'/'.join(parts)}/", "/")
