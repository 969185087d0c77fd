"""Finds a folder's source files."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from autofold.errors import AutofoldError
from autofold.system.sources import read_source

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_BUILD_FILES = {"pom.xml", "build.gradle", "build.gradle.kts", "build.xml", "build.sbt", ".project"}
_BUILD_OUTPUT = {"target", "build", "out", "bin", "node_modules"}


def java_files(folder: Path) -> list[Path]:
    """The folder's Java files in a fixed order, less build output, hidden folders and what `.gitignore` excludes."""
    if not folder.is_dir():
        raise AutofoldError(f"{folder}: not a folder")
    return list(_walk(folder))


def _walk(root: Path) -> Iterator[Path]:
    rules: dict[Path, list[tuple[Path, GitIgnoreSpec]]] = {root: []}
    # Links to folders are not followed, so a loop of them does no harm.
    for name, folders, files in os.walk(root):
        folder = Path(name)
        ignore = rules.pop(folder) + _ignore_rules(folder)
        may_hold_output = folder == root or _BUILD_FILES.intersection(files)
        output = [child for child in folders if may_hold_output and _is_build_output(folder / child)]
        folders[:] = sorted(
            child
            for child in folders
            if not child.startswith(".") and child not in output and not _is_ignored(folder / child, "/", ignore)
        )
        rules |= {folder / child: ignore for child in folders}
        for path in sorted(folder / file for file in files if file.endswith(".java")):
            if not _is_ignored(path, "", ignore) and not path.is_fifo():
                yield path


def _is_build_output(folder: Path) -> bool:
    """A package of the user's may be called `build` too."""
    if folder.name not in _BUILD_OUTPUT:
        return False
    for path in islice(chain(folder.glob("*.java"), folder.glob("*/*.java")), 1):
        with suppress(AutofoldError):
            return not (path.is_file() and re.search(rf"package [\w.]*\b{folder.name}\b", read_source(path).text()))
    return True


def _ignore_rules(folder: Path) -> list[tuple[Path, "GitIgnoreSpec"]]:
    try:
        lines = (folder / ".gitignore").read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except OSError:
        return []

    from pathspec import GitIgnoreSpec

    return [(folder, GitIgnoreSpec.from_lines(lines))]


def _is_ignored(path: Path, suffix: str, rules: list[tuple[Path, "GitIgnoreSpec"]]) -> bool:
    """As in git, the nearest `.gitignore` that has an opinion decides."""
    for folder, spec in reversed(rules):
        verdict = spec.check_file(path.relative_to(folder).as_posix() + suffix).include
        if verdict is not None:
            return verdict
    return False
