"""Features of a block's words: its prose, its name and its topics."""

import numpy as np

from autofold.scoring.columns import Columns, columns, log_columns
from autofold.scoring.evidence import Evidence
from autofold.text.arrays import Floats, Ints
from autofold.text.regions import COMMENTS
from autofold.text.signals import Signal, signal_names
from autofold.topics.model import Topic

_DENSE_SIGNALS = [
    *(Signal.CALL, Signal.STATEMENT, Signal.ASSIGNMENT, Signal.ARITHMETIC, Signal.STRING, Signal.SELF),
    *(Signal.THROW, Signal.LOGGING, Signal.ASSERTION, Signal.BLANK_LINE, Signal.COMMENT_WORD, Signal.DOC_TAG),
]
_DENSITIES = signal_names("density", _DENSE_SIGNALS)


def prose_features(evidence: Evidence) -> list[Columns]:
    """How much a comment says before its tags begin, and how dense a block's lines are."""
    syntax, blocks = evidence.syntax, evidence.blocks
    signals, starts = syntax.tokens.signals, syntax.tokens.words.start
    tags = np.append(signals.position[signals.signal == Signal.DOC_TAG], len(syntax.source.data))
    # A tag in braces is part of a sentence.
    tags = tags[np.frombuffer(syntax.source.data, np.uint8)[tags - 1] != ord("{")]
    prose_end = np.minimum(tags[tags.searchsorted(blocks.start)], blocks.end)
    start, middle, end = starts.searchsorted((blocks.start, prose_end, blocks.end))
    lines = blocks.last_line - blocks.first_line
    prose = (middle - start) * blocks.of_kind(*COMMENTS)
    counts = log_columns(
        prose_words=prose,
        words_in_tags=end - middle,
        prose_words_per_line=prose / lines,
        words_per_line=(end - start) / lines,
        bytes_per_line=(blocks.end - blocks.start) / lines,
    )
    return [counts, Columns(_DENSITIES, np.sqrt(evidence.own_signals[:, _DENSE_SIGNALS] / blocks.own_lines[:, None]))]


def naming_features(evidence: Evidence) -> list[Columns]:
    """Where a language has no modifiers, the look of a name says whom it is for."""
    blocks, words = evidence.blocks, evidence.syntax.tokens.words
    data = np.frombuffer(evidence.syntax.source.data, np.uint8)
    is_named = blocks.name_end > blocks.name_start
    first, last = data[blocks.name_start] * is_named, data[blocks.name_end - 1] * is_named
    name_start, name_end = words.start.searchsorted((blocks.name_start, blocks.name_end))
    return [
        columns(
            is_named=is_named,
            name_is_private=(first == ord("_")) & (last != ord("_")),
            name_is_special=(first == ord("_")) & (last == ord("_")),
            name_has_capital=(first >= ord("A")) & (first <= ord("Z")),
            name_words=np.log1p(name_end - name_start),
        )
    ]


def topic_features(evidence: Evidence) -> list[Columns]:
    """How much of each block each topic explains, and how much of the file topic the block covers."""
    blocks, topics, bags = evidence.blocks, evidence.topics, evidence.topics.bags
    weight = topics.file_topic[bags.word]
    spread = np.bincount(bags.word)[bags.word]
    surprise = -np.log(topics.shared.max(axis=0))[bags.word]
    by_pair = (weight, weight / spread, spread == 1, np.ones(len(spread)), surprise * bags.count, *topics.counts)
    own = np.stack([np.bincount(bags.region, values, len(bags.voice))[:-1] for values in by_pair], axis=1, dtype=float)
    return [
        _topic_columns("own", own, blocks.own_lines),
        _topic_columns("whole", blocks.sum_in_subtree(own), blocks.last_line - blocks.first_line),
    ]


def _topic_columns(part: str, sums: Floats, lines: Ints) -> Columns:
    coverage, exclusive_coverage, unique_words, distinct_words, surprise, *by_topic = np.maximum(sums, 0).T
    tokens = sum(by_topic, start=np.ones(len(lines)))
    names, values = columns(
        **{f"share_of_{topic.name.lower()}_topic": by_topic[topic] / tokens for topic in Topic},
        surprise=surprise / tokens,
        coverage=np.sqrt(coverage),
        exclusive_coverage=np.sqrt(exclusive_coverage),
        coverage_per_line=np.sqrt(coverage / lines),
        exclusive_coverage_per_line=np.sqrt(exclusive_coverage / lines),
        unique_words=np.log1p(unique_words),
        distinct_words=np.log1p(distinct_words),
        tokens=np.log1p(tokens),
        file_topic_per_line=np.log1p(by_topic[Topic.FILE] / lines),
    )
    return Columns(tuple(f"{part}_{name}" for name in names), values)
