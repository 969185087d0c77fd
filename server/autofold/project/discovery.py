"""Finds a folder's source files."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from autofold.errors import AutofoldError
from autofold.languages import language_of
from autofold.project.findings import Findings
from autofold.project.ignoring import IgnoreRules
from autofold.system.sources import LEAVES_FOLDER, Folder

_BUILD_FILES = {"pom.xml", "build.gradle", "build.gradle.kts", "build.xml", "build.sbt", ".project"}
_BUILD_OUTPUT = {"target", "build", "out", "bin", "node_modules"}


def is_source_name(name: str) -> bool:
    """Hidden names are not, such as macOS's `._A.java` and Emacs's `.#A.java`."""
    return not name.startswith(".") and language_of(name) is not None


def source_files(folder: Folder, findings: Findings) -> list[str]:
    """Names in a fixed order, less build output, hidden folders and what git would ignore."""
    if not folder.path.is_dir():
        raise AutofoldError(f"{folder.path}: not a folder")
    return list(_walk(folder, findings))


def _walk(folder: Folder, findings: Findings) -> Iterator[str]:
    root = folder.path.resolve()
    pending = [("", IgnoreRules.above(root, findings))]
    while pending:
        prefix, inherited = pending.pop()
        try:
            entries = _entries(root / prefix)
        except OSError as error:
            findings.failures[prefix.rstrip("/") or "."] = error.strerror or str(error)
            continue
        rules, subfolders = inherited.entering(root / prefix), []
        may_hold_output = not prefix or any(entry.name in _BUILD_FILES for entry in entries)
        for entry in entries:
            name, is_folder = prefix + entry.name, entry.is_dir(follow_symlinks=False)
            is_of_interest = is_folder or entry.is_symlink() or is_source_name(entry.name)
            if not is_of_interest or entry.name.startswith(".") or rules.ignores(root / name, is_folder):
                continue
            if _leads_to_folder(entry):
                if may_hold_output and _is_build_output(folder, name):
                    continue
                # Windows' junctions count as folders, so a link is known by where it leads.
                if (target := folder.locate(name)) is None:
                    findings.skipped[name] = LEAVES_FOLDER
                elif target == Path(name):
                    subfolders.append((f"{name}/", rules))
            elif is_source_name(entry.name):
                if not entry.is_file(follow_symlinks=False) and (objection := folder.objection_to(name)):
                    findings.skipped[name] = objection
                else:
                    yield name
        pending += reversed(subfolders)


def _entries(path: Path) -> list[os.DirEntry[str]]:
    # By way of `.`, a folder that can be listed but not entered fails here once, and not for each file.
    with os.scandir(f"{path}{os.sep}.") as entries:
        return sorted(entries, key=lambda entry: entry.name)


def _leads_to_folder(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):
        return entry.is_dir()
    return False


def _is_build_output(folder: Folder, name: str) -> bool:
    """A package of the user's may be called `build` too."""
    path = folder.path / name
    if path.name not in _BUILD_OUTPUT:
        return False
    if folder.locate(name) is None:
        return True
    sources = (file for pattern in ("*", "*/*") for file in path.glob(pattern) if is_source_name(file.name))
    with suppress(AutofoldError, OSError):
        for file in islice(sources, 1):
            text = folder.read(file.relative_to(folder.path).as_posix()).source.text()
            return not re.search(rf"package [\w.]*\b{path.name}\b", text)
    return True
