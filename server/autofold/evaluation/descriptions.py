"""Compares the paper's systems, trained for equal time, on projects that none of them saw."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from autofold.descriptions.describing import describe
from autofold.descriptions.phrasing import third_person
from autofold.errors import AutofoldError
from autofold.evaluation.descriptions_metrics import METRICS
from autofold.text.method import Method
from autofold.text.words import subwords
from autofold.training.descriptions.dataset import build_dataset
from autofold.training.descriptions.fitting import train_system
from autofold.training.descriptions.pairs import is_worth_a_caption, read_projects
from autofold.training.descriptions.systems import SYSTEMS
from autofold.views.markdown import table, table_row

_MOST_PER_PROJECT = 500


def compare_systems(
    training: Sequence[Path], held_out: Sequence[Path], seconds: float, work: Path, encoding: str | None = None
) -> Iterator[str]:
    """The lines of a Markdown table, each as soon as it is known."""
    _check_apart(training, held_out)
    # Duplicates are dropped from the later project, so no held-out method repeats one that was trained on.
    projects = read_projects([*training, *held_out], work, encoding)
    methods = [method for project in projects[len(training) :] for method in _sample(project)]
    if not methods:
        raise AutofoldError("the held-out projects have no documented methods of their own with four lines or more")
    dataset = build_dataset(projects[: len(training)])

    yield f"{len(dataset.pairs):,} methods to train on, {len(methods):,} held out, {seconds / 60:g} CPU minutes each\n"
    yield from table(["System", *METRICS], []).splitlines()
    yield _row("name template", [name_template(method.name) for method in methods], methods)
    for name in SYSTEMS:
        model = train_system(dataset, name, seconds, work / "comparison")
        yield _row(name, [subwords(description.text) for description in describe(model, methods)], methods)


def name_template(name: str) -> list[str]:
    """The baseline that needs no model: `readHeader` gives "reads the header"."""
    match subwords(name):
        case ["is" | "has" | "can", *rest]:
            return ["returns", "true", "if", "the", *rest]
        case [verb, *rest]:
            return [third_person("return" if verb == "get" else verb), "the", *rest]
    return []


def _check_apart(training: Sequence[Path], held_out: Sequence[Path]) -> None:
    for folder in map(Path.resolve, held_out):
        for other in map(Path.resolve, training):
            if folder.is_relative_to(other) or other.is_relative_to(folder):
                raise AutofoldError(f"{folder} cannot be held out while {other} is trained on")


def _sample(project: list[Method]) -> list[Method]:
    methods = [method for method in project if is_worth_a_caption(method) and 3 <= len(subwords(method.doc)) <= 30]
    return random.Random(0).sample(methods, min(len(methods), _MOST_PER_PROJECT))


def _row(name: str, sentences: list[list[str]], methods: list[Method]) -> str:
    references = [subwords(method.doc) for method in methods]
    figures = (f"{100 * mean(map(metric, sentences, references)):.1f}" for metric in METRICS.values())
    return table_row([name, *figures])
