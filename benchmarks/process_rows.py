"""Times the core inside this process."""

import tracemalloc

from autofold.descriptions.describing import describe
from autofold.languages.java import JAVA
from autofold.languages.java.methods import find_methods
from autofold.models.shipped import description_model
from autofold.planning.ratio import DEFAULT_RATIO
from autofold.scoring.names import ALL_SCORERS, DEFAULT_SCORER
from autofold.syntax.file import Syntax
from autofold.system.sources import read_source
from autofold.text.source import Source
from autofold.topics.bags import Bags
from autofold.training.topics.sampler import Sampler
from measuring import SIZES, parse_seconds, print_ratios, print_row, seconds
from promises import read
from samples import EXAMPLE


def print_process_rows(corpus):
    fold(EXAMPLE)
    for size in SIZES:
        pairs = [(seconds(fold, text), parse_seconds(text)) for text in corpus.texts(size)]
        print_ratios(f"Open to folds in process, {size} lines", "parses", pairs)
    texts = corpus.texts("1,000")[:12]
    for scorer in ALL_SCORERS[1:]:
        pairs = [(seconds(fold, text, scorer), parse_seconds(text)) for text in texts]
        print_ratios(f"The same with `{scorer}`, 1,000 lines", "parses", pairs)
    for scorer in ALL_SCORERS:
        growth = [best_of_three(text * 10, scorer) / best_of_three(text, scorer) for text in texts[:5]]
        print_row(f"Time for ten times the input, `{scorer}`", "times", growth)
    print_row("Memory for ten times the input", "times", [peak_bytes(text * 10) / peak_bytes(text) for text in texts])

    model = description_model()
    files = [methods for text in texts if (methods := find_methods(Syntax(Source.from_text(text), JAVA)))]
    each = [1000 * seconds(describe, model, methods) / len(methods) for methods in files]
    print_row("Describing one method, one core", "ms", each)
    print_row("Gibbs samples a second, all cores", "millions", sampling_rates(corpus))


def fold(text, scorer=DEFAULT_SCORER):
    reading = read(text)
    return [reading.caption(region) for region in reading.plan(DEFAULT_RATIO, scorer).collapsed]


def best_of_three(text, scorer):
    return min(seconds(fold, text, scorer) for _ in range(3))


def peak_bytes(text):
    tracemalloc.start()
    fold(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def sampling_rates(corpus):
    """Whole runs of 100 iterations from a random start, with the merging of counts and the fitting of priors."""
    paths = corpus.paths[:: -(-len(corpus.paths) // 4000)]
    files = [Bags.of(Syntax(read_source(path), JAVA)) for path in paths]
    projects = [files[start : start + 200] for start in range(0, len(files), 200)]
    Sampler(projects[:1], seed=0).iterate()
    rates = []
    for seed in range(3):
        sampler = Sampler(projects, seed)
        rates.append(100 * sampler.token_count / sum(seconds(sampler.iterate) for _ in range(100)) / 1e6)
    return rates
