"""Reads folders of code as the sampler's input."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from autofold.errors import AutofoldError
from autofold.project.batch import read_each
from autofold.project.discovery import source_files
from autofold.project.roles import VENDORED
from autofold.syntax.file import Syntax
from autofold.syntax.references import is_generated
from autofold.system.findings import Findings
from autofold.system.sources import Folder
from autofold.system.workers import map_on_all_cores
from autofold.topics.bags import Bags

_FIXTURES = re.compile(r"/_*(?:fixtures?|test-?data)_*/")


@dataclass
class Corpus:
    projects: dict[Path, dict[Path, Bags]] = field(default_factory=dict)
    spellings: dict[int, str] = field(default_factory=dict)
    findings: Findings = field(default_factory=Findings)


def read_corpus(folders: list[Folder], most_files: int | None = None) -> Corpus:
    """Each folder is one project. One with more files than `most_files` gives that many, evenly spaced."""
    corpus = Corpus()
    for folder in tqdm(folders, "Reading", unit="project"):
        findings = Findings()
        names = [name for name in source_files(folder, findings) if _is_own_code(f"/{name}")]
        if most_files and len(names) > most_files:
            names = [names[index * len(names) // most_files] for index in range(most_files)]
        for name, result in zip(names, read_each(folder, names, _read, findings, map_on_all_cores), strict=True):
            if result and result[1]:
                corpus.projects.setdefault(folder.path, {})[folder.path / name] = result[0]
                corpus.spellings |= result[1]
        corpus.findings.include(findings, folder.prefix)
    if not corpus.projects:
        raise AutofoldError("; ".join(["found no code to train on", *corpus.findings.messages()]))
    return corpus


def _is_own_code(path: str) -> bool:
    return not (VENDORED.search(path) or _FIXTURES.search(path))


def _read(_: str, syntax: Syntax) -> tuple[Bags, dict[int, str]] | None:
    if is_generated(syntax):
        return None
    bags = Bags.of(syntax)
    used = np.unique(bags.word)
    spellings = dict(zip(bags.keys[used].tolist(), syntax.tokens.words.spellings(used), strict=True))
    # A whole corpus is held at once, so halve its size.
    region, word, count = (column.astype(np.int32) for column in (bags.region, bags.word, bags.count))
    return replace(bags, region=region, word=word, count=count), spellings
