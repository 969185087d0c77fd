"""Decides what git would ignore.

Only the matching is a library's. Those that also walk open ignore files themselves, and hang on one that is a pipe.
"""

import codecs
import io
import os
import re
import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dulwich.ignore import Pattern, read_ignore_patterns
from dulwich.wildmatch import MalformedPattern

from autofold.system.findings import Findings

_LARGEST_FILE = 1_000_000
# Patterns become regular expressions, whose time multiplies with each wildcard that is not a whole name.
_WILDCARD = re.compile(rb"\*\*+|(?<=[^/])\*|\*(?=[^/])")
_MOST_WILDCARDS = 4


@dataclass(frozen=True)
class IgnoreRules:
    """The rules in force in one folder of a walk."""

    root: Path
    """Where the walk starts, with links resolved."""
    findings: Findings
    patterns: tuple[tuple[int, Pattern], ...] = ()
    """The strongest first, each with how much of an absolute path lies above its file."""

    @classmethod
    def above(cls, root: Path, findings: Findings) -> "IgnoreRules":
        """The rules of the repository around a folder. One that they ignore was asked for all the same, so has none."""
        rules = cls(root, findings)
        top = next((folder for folder in (root, *root.parents) if _is_repository(folder)), root)
        folder = top
        for name in root.relative_to(top).parts:
            rules, folder = rules.entering(folder), folder / name
            if rules.ignores(folder, is_folder=True):
                rules = cls(root, findings)
        return rules

    def entering(self, folder: Path) -> "IgnoreRules":
        inherited = self._read(_exclude_file(folder), folder) if _is_repository(folder) else self.patterns
        return IgnoreRules(self.root, self.findings, self._read(folder / ".gitignore", folder) + inherited)

    def ignores(self, path: Path, is_folder: bool) -> bool:
        name = os.fsencode(path.as_posix())
        deciding = (pattern for start, pattern in self.patterns if pattern.matches(name[start:], is_folder))
        return next((pattern.is_exclude for pattern in deciding), False)

    def _read(self, file: Path, folder: Path) -> tuple[tuple[int, Pattern], ...]:
        try:
            data = _read_plain_file(file)
        except (FileNotFoundError, NotADirectoryError, ValueError):  # A NUL in its path is a `ValueError`.
            return ()
        except OSError as error:
            self.findings.skipped[self._name(file)] = error.strerror or str(error)
            return ()
        start, patterns = len(os.fsencode(folder.as_posix().rstrip("/"))) + 1, []
        for line in read_ignore_patterns(io.BytesIO(data.removeprefix(codecs.BOM_UTF8))):
            if len(_WILDCARD.findall(line)) > _MOST_WILDCARDS:
                self.findings.skipped[self._name(file)] = f"each line with over {_MOST_WILDCARDS} wildcards"
                continue
            # As in git, a malformed line matches nothing.
            with suppress(MalformedPattern):
                patterns.append((start, Pattern(line)))
        return tuple(reversed(patterns))

    def _name(self, file: Path) -> str:
        return Path(os.path.relpath(file, self.root)).as_posix()


def _is_repository(folder: Path) -> bool:
    return os.path.lexists(folder / ".git")


def _exclude_file(top: Path) -> Path:
    """In a submodule `.git` is a file that names the real folder, and in a worktree that one names a third."""
    git = top / ".git"
    with suppress(OSError, ValueError):
        git = top / os.fsdecode(_read_plain_file(git).removeprefix(b"gitdir:").strip())
        git /= os.fsdecode(_read_plain_file(git / "commondir").strip())
    return git / "info" / "exclude"


def _read_plain_file(path: Path) -> bytes:
    """Like git, follows no link."""
    status = path.lstat()
    if not stat.S_ISREG(status.st_mode):
        raise OSError("not a regular file")
    if status.st_size > _LARGEST_FILE:
        raise OSError("too large for an ignore file")
    return path.read_bytes()
