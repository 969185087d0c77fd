"""`autofold train scorer`"""

from argparse import ArgumentParser, Namespace

from tqdm import tqdm

from autofold.cli.model_output import ModelOutput, add_output_options
from autofold.cli.options import add_label_options, add_seed_option
from autofold.models.shipped import topic_model


def add_arguments(parser: ArgumentParser) -> None:
    add_label_options(parser)
    add_output_options(parser)
    add_seed_option(parser)


def run(arguments: Namespace) -> int:
    output = ModelOutput(arguments, "scorer")

    from autofold.training.scorer.examples import example_of
    from autofold.training.scorer.fit import Recipe, fit_scorer
    from autofold.training.scorer.labels import read_labels

    labels = read_labels(arguments.corpus, arguments.labels, arguments.extra)
    examples = [example_of(label, topic_model()) for label in tqdm(labels, "Reading", unit="file", disable=None)]
    output.save(*fit_scorer(examples, Recipe(seed=arguments.seed)).to_stored())
    return 0
