"""All that the index keeps of one file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Self

import numpy as np
from msgspec import msgpack

from autofold.languages import LANGUAGES
from autofold.linking.modules import Unit
from autofold.syntax.conventions import Scope
from autofold.syntax.file import Syntax
from autofold.syntax.language import Language
from autofold.syntax.links import read_links
from autofold.syntax.outlines import outline
from autofold.syntax.references import profile
from autofold.text.arrays import Floats, Keys
from autofold.text.outline import Outline
from autofold.text.profile import Profile
from autofold.topics.bags import Bags


@dataclass(frozen=True, eq=False)
class ProjectFile(Unit):
    """Plain data, which depends on no other file."""

    language_id: str
    profile: Profile
    packed_outline: bytes
    """Few outlines are ever needed, and they are large."""
    packed_keys: bytes
    packed_counts: bytes

    @classmethod
    def of(cls, path: str, syntax: Syntax, language_id: str, bags: Bags) -> Self:
        links, clauses = read_links(syntax)
        counts = np.bincount(bags.word, bags.count, len(bags.keys)).astype(np.float32)
        packed = msgpack.encode(outline(syntax)), bags.keys.tobytes(), counts.tobytes()
        return cls(path, links, language_id, profile(syntax, path, links, clauses), *packed)

    @cached_property
    def outline(self) -> Outline:
        return msgpack.decode(self.packed_outline, type=Outline)

    @property
    def word_keys(self) -> Keys:
        return np.frombuffer(self.packed_keys, np.uint64)

    @property
    def word_counts(self) -> Floats:
        return np.frombuffer(self.packed_counts, np.float32)

    @property
    def language(self) -> Language:
        return LANGUAGES[self.language_id]

    @property
    def is_module(self) -> bool:
        return self.language.has_modules

    @property
    def title(self) -> str:
        """A type goes by its name, and a module by its file's. One that stands for a folder needs that too."""
        if self.profile.name and not self.is_module:
            return self.profile.name
        return "/".join(self.path.split("/")[-2 if self.stem == self.language.conventions.index_name else -1 :])

    @property
    def package(self) -> str:
        """Its folder, unless packages are declared."""
        return self.links.package if self._declares_package else self.folder

    @property
    def package_parts(self) -> list[str]:
        return self.package.split("." if self._declares_package else "/") if self.package else []

    @property
    def qualified_name(self) -> str:
        parts = (self.package, self.profile.name if self._declares_package else self.stem)
        return ("." if self._declares_package else "/").join(filter(None, parts))

    @property
    def _declares_package(self) -> bool:
        return self.language.conventions.scope is Scope.CLAUSE


def root_package(packages: Sequence[list[str]]) -> list[str]:
    """The parts of the longest name under which most of the files lie."""
    root: list[str] = []
    below = packages
    while common := Counter(parts[len(root)] for parts in below if len(parts) > len(root)).most_common(1):
        if common[0][1] < 0.7 * len(packages):
            break
        root.append(common[0][0])
        below = [parts for parts in below if parts[: len(root)] == root]
    return root


def shared_length(parts: Sequence[str], others: Sequence[str]) -> int:
    """Of the start that two packages' names have in common."""
    return sum(1 for _ in takewhile(bool, map(str.__eq__, parts, others)))
