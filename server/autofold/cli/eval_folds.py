"""`autofold eval folds`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path

from tqdm import tqdm

from autofold.analysis import Analysis, language_id_of
from autofold.cli.options import add_label_options
from autofold.cli.progress import with_progress
from autofold.evaluation.folds.agreement import Comparison
from autofold.evaluation.folds.tables import by_language, headline, legibility, paper_tables
from autofold.models.shipped import FoldingModels, folding_models, topic_model
from autofold.project.index import ProjectIndex
from autofold.scoring.learned import ScorerModel
from autofold.scoring.names import ALL_SCORERS, DEFAULT_SCORER
from autofold.system.sources import Folder
from autofold.system.workers import map_on_all_cores
from autofold.topics.model import ProjectTopic
from autofold.training.scorer.examples import example_of
from autofold.training.scorer.labels import read_labels
from autofold.views.folded_json import folded_json

# What each leaves out, of the groups that the shipped scorer reads and the topic features.
_ABLATIONS = {
    "with topic features": ("mentions",),
    "no topic or similarity features": ("mentions", "topics", "similarity"),
}


def add_arguments(parser: ArgumentParser) -> None:
    add_label_options(parser)
    parser.add_argument("--plans", type=Path, metavar="FILE", help="write the out-of-fold plans, as `fold` prints JSON")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--ablation", action="store_true", help="also measure what the topics add")
    mode.add_argument("--unseen", action="store_true", help="train nothing: score the model in use on these labels")


def run(arguments: Namespace) -> int:
    labels = read_labels(arguments.corpus, arguments.labels, arguments.extra)
    scored = [label for label in labels if not label.is_extra]
    projects = {label.project for label in scored}

    def analyse(scorers: Mapping[str, ScorerModel], topics: Mapping[str, ProjectTopic | None]) -> list[Analysis]:
        return [
            Analysis(
                label.source,
                language_id_of(label.path),
                project=topics.get(label.project),
                models=FoldingModels(topic_model(), scorers[label.project]),
            )
            for label in scored
        ]

    if arguments.unseen:
        scorers = dict.fromkeys(projects, folding_models().scorer)
    else:
        from autofold.evaluation.folds.cross_validation import held_out_scorers
        from autofold.training.scorer.fit import Recipe

        examples = [example_of(label, topic_model()) for label in tqdm(labels, "Reading", disable=None)]
        scorers = held_out_scorers(examples, projects, Recipe())
    analyses = analyse(scorers, {})
    systems = {scorer: Comparison(scored, analyses, scorer) for scorer in ALL_SCORERS}
    if arguments.plans:
        plans = zip(scored, analyses, systems[DEFAULT_SCORER].plans, strict=True)
        arguments.plans.write_text("".join(folded_json(label.name, one, plan, {}) for label, one, plan in plans))
    print(headline("At half of each file's lines", systems), by_language(systems), sep="\n")
    print(legibility(systems[DEFAULT_SCORER]), *paper_tables(systems), sep="\n", flush=True)

    if arguments.ablation:
        learning = {
            project: ProjectIndex(Folder(arguments.corpus / project), map_on_all_cores).learn_topic()
            for project in projects
        }
        analyses = analyse(scorers, {project: with_progress(project, job) for project, job in learning.items()})
        systems = {
            f"{name}, with the project topic": Comparison(scored, analyses, name) for name in ("learned", "topic")
        }
        for name, groups in _ABLATIONS.items():
            scorers = held_out_scorers(examples, projects, Recipe(without=groups))
            systems[name] = Comparison(scored, analyse(scorers, {}), DEFAULT_SCORER)
        print(headline("What the topics add", systems))
    return 0
