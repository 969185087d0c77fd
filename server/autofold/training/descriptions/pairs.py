"""Collects documented methods from folders of Java."""

import hashlib
import json
import random
import sys
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from pathlib import Path

from tqdm import tqdm

from autofold.languages import language_of
from autofold.languages.java import JAVA
from autofold.languages.java.methods import find_methods
from autofold.project.batch import read_each
from autofold.project.discovery import source_files
from autofold.syntax.file import Syntax
from autofold.system.files import write_atomically
from autofold.system.findings import Findings
from autofold.system.sources import Folder
from autofold.text.method import ApiCall, Method
from autofold.text.words import subwords
from autofold.views.terminal import printable

_MOST_PER_FILE = 40  # Generated files would otherwise drown the rest.


def read_projects(folders: Sequence[Path], work: Path, encoding: str | None = None) -> list[list[Method]]:
    """Each folder's documented methods outside tests, without duplicates. They are kept in `work` for later runs."""
    paths = tqdm(folders, "reading", unit="project", disable=None)
    projects = [_read_project(Folder(path, encoding), work) for path in paths]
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


def _read_project(folder: Folder, work: Path) -> list[Method]:
    path = folder.path.resolve()
    digest = hashlib.sha256(bytes(path) + (folder.encoding or "").encode()).hexdigest()[:8]
    kept = work / "methods" / f"{path.name}-{digest}.json"
    if not kept.exists():
        findings = Findings()
        java = [name for name in source_files(folder, findings) if language_of(name) is JAVA]
        names = [name for name in java if "test" not in name.lower()]
        files = read_each(folder, names, _documented_methods, findings)
        methods = [astuple(method) for file in files for method in file or ()]
        for message in findings.messages(folder.prefix):
            tqdm.write(printable(message), sys.stderr)
        write_atomically(kept, json.dumps(methods).encode())
    return [
        Method(name, owner, returns, parameters, body, tuple(ApiCall(*call) for call in calls), doc, line, tuple(lines))
        for name, owner, returns, parameters, body, calls, doc, line, lines, _ in json.loads(kept.read_bytes())
    ]


def _documented_methods(_: str, syntax: Syntax) -> list[Method]:
    methods = [method for method in find_methods(syntax) if method.doc]
    return random.Random(0).sample(methods, min(len(methods), _MOST_PER_FILE))
