"""`autofold train topics`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tqdm import trange

from autofold.cli.main import report_all
from autofold.cli.model_output import ModelOutput, add_output_options
from autofold.cli.options import add_encoding_option, add_seed_option, positive_integer
from autofold.system.sources import Folder


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR", help="a folder of code; each is one project")
    parser.add_argument("--iterations", type=positive_integer, default=200, help="default: %(default)s")
    parser.add_argument("--files", type=positive_integer, metavar="N", help="the most to read of one project")
    add_encoding_option(parser)
    add_output_options(parser)
    add_seed_option(parser)


def run(arguments: Namespace) -> int:
    output = ModelOutput(arguments, "topics")

    from autofold.training.topics.corpus import read_corpus
    from autofold.training.topics.report import top_words_table
    from autofold.training.topics.sampler import Sampler

    corpus = read_corpus([Folder(path, arguments.encoding) for path in arguments.folders], arguments.files)
    report_all(corpus.findings.messages())
    sampler = Sampler([list(files.values()) for files in corpus.projects.values()], arguments.seed)
    for _ in trange(arguments.iterations, desc="Sampling"):
        sampler.iterate()
    output.save(*sampler.model().to_stored())
    print(top_words_table(corpus, sampler))
    return int(bool(corpus.findings.failures))
