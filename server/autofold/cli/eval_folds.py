"""`autofold eval folds`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from autofold.cli.options import add_label_options
from autofold.cli.progress import with_progress
from autofold.evaluation.folds.agreement import Comparison
from autofold.evaluation.folds.tables import headline, paper_tables
from autofold.java.file import JavaFile
from autofold.models.shipped import topic_model
from autofold.project.topic import learn_project_topic
from autofold.reading import Models, Reading
from autofold.scoring.learned import ScorerModel
from autofold.scoring.names import ALL_SCORERS, DEFAULT_SCORER
from autofold.system.workers import map_on_all_cores
from autofold.topics.model import ProjectTopic
from autofold.training.scorer.examples import example_of
from autofold.training.scorer.labels import read_labels
from autofold.views.folded_json import folded_json

_ABLATIONS = {
    "one network, all features": (),
    "one network, no topic features": ("topics",),
    "one network, no topic or similarity features": ("topics", "similarity"),
}


def add_arguments(parser: ArgumentParser) -> None:
    add_label_options(parser)
    parser.add_argument("--plans", type=Path, metavar="FILE", help="write the out-of-fold plans, as `fold` prints JSON")
    parser.add_argument("--ablation", action="store_true", help="also measure what the topics add")


def run(arguments: Namespace) -> int:
    from autofold.evaluation.folds.cross_validation import held_out_scorers
    from autofold.training.scorer.fit import Recipe

    labels = read_labels(arguments.corpus, arguments.labels, arguments.extra)
    examples = [example_of(label, topic_model()) for label in tqdm(labels, "Reading", disable=None)]
    labels = [label for label in labels if not label.is_extra]
    files, projects = [JavaFile(label.source) for label in labels], {label.project for label in labels}

    def read(scorers: Mapping[str, ScorerModel], topics: Mapping[str, ProjectTopic | None]) -> list[Reading]:
        return [
            Reading(file, Models(topic_model(), scorers[label.project]), topics.get(label.project))
            for file, label in zip(files, labels, strict=True)
        ]

    scorers = held_out_scorers(examples, projects, Recipe())
    readings = read(scorers, {})
    systems = {scorer: Comparison(labels, readings, scorer) for scorer in ALL_SCORERS}
    if arguments.plans:
        plans = zip(labels, files, systems[DEFAULT_SCORER].plans, strict=True)
        arguments.plans.write_text("".join(folded_json(label.name, file, plan, {}) for label, file, plan in plans))
    print(headline("At half of each file's lines", systems), *paper_tables(systems), sep="\n", flush=True)

    if arguments.ablation:
        learning = {project: learn_project_topic(arguments.corpus / project, map_on_all_cores) for project in projects}
        readings = read(scorers, {project: with_progress(project, job) for project, job in learning.items()})
        systems = {
            f"{name}, with the project topic": Comparison(labels, readings, name) for name in ("learned", "topic")
        }
        for name, groups in _ABLATIONS.items():
            scorers = held_out_scorers(examples, projects, replace(Recipe(), members=1, without=groups))
            systems[name] = Comparison(labels, read(scorers, {}), DEFAULT_SCORER)
        print(headline("What the topics add", systems))
    return 0
