"""Reads folders of Java as the sampler's input."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from autofold.errors import AutofoldError
from autofold.java.file import JavaFile
from autofold.project.discovery import java_files
from autofold.system.sources import read_source
from autofold.system.workers import map_on_all_cores
from autofold.topics.bags import Bags


@dataclass
class Corpus:
    projects: dict[Path, dict[Path, Bags]] = field(default_factory=dict)
    spellings: dict[int, str] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)
    """A message for each file that could not be read."""


def read_corpus(folders: list[Path]) -> Corpus:
    """Each folder is one project."""
    files = [(folder, path) for folder in folders for path in java_files(folder)]
    corpus = Corpus()
    results = tqdm(map_on_all_cores(_read, [path for _, path in files]), "Reading", len(files), unit="file")
    for result, (folder, path) in zip(results, files, strict=True):
        if isinstance(result, AutofoldError):
            corpus.skipped.append(f"{path}: {result}")
        elif result[1]:
            corpus.projects.setdefault(folder, {})[path] = result[0]
            corpus.spellings |= result[1]
    if not corpus.projects:
        raise AutofoldError("found no Java to train on")
    return corpus


def _read(path: Path) -> tuple[Bags, dict[int, str]] | AutofoldError:
    try:
        file = JavaFile(read_source(path))
    except AutofoldError as error:
        return error
    bags = Bags.of(file)
    used = np.unique(bags.word)
    spellings = dict(zip(bags.keys[used].tolist(), file.tokens.words.spellings(used), strict=True))
    # A whole corpus is held at once, so halve its size.
    region, word, count = (column.astype(np.int32) for column in (bags.region, bags.word, bags.count))
    return replace(bags, region=region, word=word, count=count), spellings
