"""`autofold train scorer`"""

from argparse import ArgumentParser, Namespace

from tqdm import tqdm

from autofold.cli.main import report
from autofold.cli.options import add_label_options, add_training_options
from autofold.models.format import save_model
from autofold.models.shipped import topic_model


def add_arguments(parser: ArgumentParser) -> None:
    add_label_options(parser)
    add_training_options(parser)


def run(arguments: Namespace) -> int:
    from autofold.training.scorer.examples import example_of
    from autofold.training.scorer.fit import Recipe, fit_scorer
    from autofold.training.scorer.labels import read_labels

    labels = read_labels(arguments.corpus, arguments.labels, arguments.extra)
    examples = [example_of(label, topic_model()) for label in tqdm(labels, "Reading", unit="file", disable=None)]
    path = arguments.output / "scorer.npz"
    save_model(path, "scorer", *fit_scorer(examples, Recipe(seed=arguments.seed)).to_stored())
    report(f"wrote {path}")
    return 0
