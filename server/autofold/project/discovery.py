"""Finds a folder's source files."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from autofold.errors import AutofoldError
from autofold.languages import LANGUAGES, language_of
from autofold.project.foreign import foreign_language_of
from autofold.project.ignoring import IgnoreRules
from autofold.syntax.conventions import Scope
from autofold.syntax.file import Syntax
from autofold.syntax.links import read_links
from autofold.system.findings import Findings
from autofold.system.sources import LEAVES_FOLDER, Folder

SITE_MARKER = ".autofold-site"

_BUILD_FILES = {name for language in LANGUAGES.values() for name in language.conventions.build_files}
_OUTPUT_FOLDERS = {name for language in LANGUAGES.values() for name in language.conventions.output_folders}
_INSTALLED = {"node_modules", "bower_components", "site-packages", "__pycache__", "__pypackages__"}
# What marks a virtual environment, a conda one, and a site that `browse` wrote.
_MARKERS = ("pyvenv.cfg", "conda-meta", SITE_MARKER)


def is_source_name(name: str) -> bool:
    """Hidden names are not, such as macOS's `._A.java` and Emacs's `.#A.java`."""
    return not name.startswith(".") and language_of(name) is not None


def source_files(folder: Folder, findings: Findings) -> list[str]:
    """Names in a fixed order, less build output, installed packages, hidden folders and what git would ignore."""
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
            foreign = foreign_language_of(entry.name)
            is_of_interest = is_folder or entry.is_symlink() or is_source_name(entry.name) or foreign
            if not is_of_interest or entry.name.startswith(".") or rules.ignores(root / name, is_folder):
                continue
            if _leads_to_folder(entry):
                if _is_no_source(folder, name, may_hold_output):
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
            elif foreign:
                findings.foreign[name] = foreign
        pending += reversed(subfolders)


def _entries(path: Path) -> list[os.DirEntry[str]]:
    # By way of `.`, a folder that can be listed but not entered fails here once, and not for each file.
    with os.scandir(f"{path}{os.sep}.") as entries:
        return sorted(entries, key=lambda entry: entry.name)


def _leads_to_folder(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):
        return entry.is_dir()
    return False


def _is_no_source(folder: Folder, name: str, may_be_output: bool) -> bool:
    path = folder.path / name
    if path.name in _INSTALLED or any(os.path.lexists(path / marker) for marker in _MARKERS):
        return True
    return may_be_output and path.name in _OUTPUT_FOLDERS and not _is_source_package(folder, name)


def _is_source_package(folder: Folder, name: str) -> bool:
    """A package of the user's may be called `build` or `bin` too. The first source file in it tells."""
    path = folder.path / name
    if folder.locate(name) is None:
        return False
    with suppress(AutofoldError, OSError):
        for file in (file for pattern in ("*", "*/*") for file in sorted(path.glob(pattern))):
            if is_source_name(file.name) and (language := language_of(file.name)):
                conventions = language.conventions
                if path.name not in conventions.output_folders:
                    return True
                if conventions.scope is Scope.CLAUSE:
                    source = folder.read(file.relative_to(folder.path).as_posix()).source
                    return path.name in read_links(Syntax(source, language))[0].package.split(".")
                return conventions.has_submodules and (path / conventions.index_name).with_suffix(file.suffix).exists()
    return False
