"""Labelled files: a ranking of each file's regions, and the summaries that follow from it."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from autofold.errors import AutofoldError
from autofold.system.sources import Folder, read_source
from autofold.text.arrays import Bools
from autofold.text.source import Source


@dataclass(frozen=True, eq=False)
class LabelledFile:
    project: str
    path: str
    source: Source
    regions: list[tuple[int, int, str, int]]
    """First line, last line, kind and parent. These are the labeller's regions, and lines count from 1."""
    rankings: list[list[int]]
    is_extra: bool
    """Extra labels are learned from, but where tastes differ the scorer follows the others."""

    @property
    def name(self) -> str:
        return f"{self.project}/{self.path}"

    @cached_property
    def foldable_lines(self) -> Bools:
        """Leaves out a lone `{`, which one way of folding hides and another shows."""
        return np.asarray(~self.visible_lines(set()) & [line.strip() != b"{" for line in self._lines()])

    @cached_property
    def choice_lines(self) -> Bools:
        """The worded lines inside members and comments, where content decides."""
        is_worded = np.array([bool(re.search(rb"\w", line)) for line in self._lines()], bool)
        return np.asarray(~self.visible_lines(self.of_kind("type", "header", "imports")) & is_worded)

    def of_kind(self, *kinds: str) -> set[int]:
        return {index for index, region in enumerate(self.regions) if region[2] in kinds}

    def visible_lines(self, opened: set[int]) -> Bools:
        visible = np.ones(self.source.line_count, bool)
        for index, (first, last, _, _) in enumerate(self.regions):
            if index not in opened:
                visible[first:last] = False
        return visible

    def reference(self, ranking: list[int], ratio: float) -> Bools:
        """The lines visible after opening every type, then each ranked region with its ancestors if it still fits."""
        cost = [last - first for first, last, _, _ in self.regions]
        for first, last, _, parent in self.regions:
            if parent >= 0:
                cost[parent] -= last - first
        opened = self.of_kind("type")
        room = ratio * self.source.line_count - self.visible_lines(opened).sum()
        for index in ranking:
            chain = []
            while index >= 0 and index not in opened:
                chain.append(index)
                index = self.regions[index][3]
            if (lines := sum(cost[link] for link in chain)) <= room:
                opened.update(chain)
                room -= lines
        return self.visible_lines(opened)

    def _lines(self) -> list[bytes]:
        return self.source.data.split(b"\n")[:-1]


def read_labels(corpus: Path, label_files: Sequence[Path], extra_files: Sequence[Path] = ()) -> list[LabelledFile]:
    """The corpus must hold every labelled file, unchanged, under its project's name."""
    files = [file for path in label_files for file in _read(path, corpus, is_extra=False)]
    if not files:
        raise AutofoldError("the label files hold no labels")
    return files + [file for path in extra_files for file in _read(path, corpus, is_extra=True)]


def _read(label_file: Path, corpus: Path, is_extra: bool) -> Iterator[LabelledFile]:
    for number, line in enumerate(label_file.read_bytes().splitlines(), 1):
        try:
            label = json.loads(line)
            folder, name = Folder(corpus / label["project"]), label["path"]
            path = folder.path / name
            if objection := folder.objection_to(name):
                raise AutofoldError(f"{path}: {objection}")
            if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != label["sha256"]:
                raise AutofoldError(f"{path} is missing, or is not the file that was labelled")
            regions = [(int(first), int(last), kind, int(parent)) for first, last, kind, parent in label["regions"]]
            if any(not 0 <= index < len(regions) for ranking in label["rankings"] for index in ranking):
                raise ValueError("a ranking names a region that is not listed")
            yield LabelledFile(label["project"], label["path"], read_source(path), regions, label["rankings"], is_extra)
        except (ValueError, KeyError, TypeError) as error:
            raise AutofoldError(f"{label_file}, line {number}: not a label ({error})") from error
