"""`autofold train topics`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tqdm import trange

from autofold.cli.main import report
from autofold.cli.options import add_training_options, positive_integer
from autofold.models.format import save_model


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR", help="a folder of Java; each is one project")
    parser.add_argument("--iterations", type=positive_integer, default=200, help="default: %(default)s")
    add_training_options(parser)


def run(arguments: Namespace) -> int:
    from autofold.training.topics.corpus import read_corpus
    from autofold.training.topics.report import top_words_table
    from autofold.training.topics.sampler import Sampler

    corpus = read_corpus(arguments.folders)
    for message in corpus.skipped:
        report(message)
    # A folder that cannot be made should fail now, and not after the training.
    arguments.output.mkdir(parents=True, exist_ok=True)
    sampler = Sampler([list(files.values()) for files in corpus.projects.values()], arguments.seed)
    for _ in trange(arguments.iterations, desc="Sampling"):
        sampler.iterate()
    path = arguments.output / "topics.npz"
    save_model(path, "topics", *sampler.model().to_stored())
    print(top_words_table(corpus, sampler))
    report(f"wrote {path}")
    return int(bool(corpus.skipped))
