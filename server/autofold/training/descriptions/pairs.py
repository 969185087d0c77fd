"""Collects documented methods from folders of Java."""

import hashlib
import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from pathlib import Path

from tqdm import tqdm

from autofold.descriptions.tokens import subwords
from autofold.errors import AutofoldError
from autofold.java.methods import find_methods
from autofold.java.syntax import parse
from autofold.project.discovery import java_files
from autofold.system.files import write_atomically
from autofold.system.sources import read_source
from autofold.text.method import ApiCall, Method

_MOST_PER_FILE = 40  # Generated files would otherwise drown the rest.


def read_projects(folders: Sequence[Path], work: Path) -> list[list[Method]]:
    """Each folder's documented methods outside tests, without duplicates. They are kept in `work` for later runs."""
    projects = [_read_project(folder, work) for folder in tqdm(folders, "reading", unit="project", disable=None)]
    seen: set[tuple[str, ...]] = set()
    return [without_duplicates(methods, seen) for methods in projects]


def without_duplicates(methods: Iterable[Method], seen: set[tuple[str, ...]]) -> list[Method]:
    """Drops a method whose name was seen with the same sentence or the same body. Adds the others to `seen`."""
    distinct, sentences = [], set()
    for method in methods:
        sentence = " ".join(subwords(method.doc))
        marks = {(method.name, sentence), (method.name, "".join(method.body.split()))}
        if sentence not in sentences and seen.isdisjoint(marks):
            distinct.append(method)
            sentences.add(sentence)
            seen |= marks
    return distinct


def is_worth_a_caption(method: Method) -> bool:
    first, last = method.body_lines
    return last - first >= 3 and not method.is_constructor


def _read_project(folder: Path, work: Path) -> list[Method]:
    digest = hashlib.sha256(bytes(folder.resolve())).hexdigest()[:8]
    kept = work / "methods" / f"{folder.resolve().name}-{digest}.json"
    if not kept.exists():
        paths = [path for path in java_files(folder) if "test" not in str(path.relative_to(folder)).lower()]
        methods = [astuple(method) for path in paths for method in _documented_methods(path)]
        write_atomically(kept, json.dumps(methods).encode())
    return [
        Method(name, owner, returns, parameters, body, tuple(ApiCall(*call) for call in calls), doc, line, tuple(lines))
        for name, owner, returns, parameters, body, calls, doc, line, lines, _ in json.loads(kept.read_bytes())
    ]


def _documented_methods(path: Path) -> list[Method]:
    try:
        source = read_source(path)
    except AutofoldError as error:
        tqdm.write(f"skipped {path}: {error}")
        return []
    # A comment at the margin documents no member, and most of the time goes on files that have none.
    if b" /**" not in source.data and b"\t/**" not in source.data:
        return []
    methods = [method for method in find_methods(parse(source)) if method.doc]
    return random.Random(0).sample(methods, min(len(methods), _MOST_PER_FILE))
