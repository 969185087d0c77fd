from fractions import Fraction

import numpy as np
import pytest

from autofold.scoring.content import topic_measure, vector_space_measure
from autofold.text.regions import Kind
from autofold.topics.model import Topic
from promises import hidden_lines, read
from samples import EXAMPLE, line_of

READING = read(EXAMPLE)
REGIONS = READING.regions
BLOCKS = READING.syntax.blocks


def first_opened(scorer):
    opens_at = READING.order(scorer).opens_at
    return min(np.flatnonzero(~REGIONS.outline), key=opens_at.__getitem__)


def test_the_default_shows_the_main_job_and_hides_boilerplate():
    hidden = hidden_lines(READING, READING.plan(Fraction(1, 2)))
    shown = ["Downloads large files", "transfer(connect(source"]
    folded = ["Copyright", "import java.time.Duration", "return maxAttempts;", "this.timeout = "]
    assert [line_of(text) in hidden for text in shown + folded] == [False] * 2 + [True] * 4


def test_the_licence_and_imports_open_last():
    last_two = READING.order().opens_at.argsort()[-2:]
    assert REGIONS.kind[last_two].tolist() == [Kind.IMPORTS, Kind.HEADER]


def test_baselines_follow_their_rules():
    assert REGIONS.kind[first_opened("javadoc")] == Kind.DOC
    assert REGIONS.depth[READING.order("shallowest").opens_at.argmax()] > 1
    getter = REGIONS.starting_on(line_of("getMaxAttempts"))
    main = REGIONS.starting_on(line_of("Path partial = ") - 1)
    for scorer in "guidelines", "largest", "topic", "vsm":
        assert READING.order(scorer).opens_at[main] < READING.order(scorer).opens_at[getter]


def summary_counts(opened):
    bags = READING.topics.bags
    return np.bincount(bags.word, bags.count * np.append(opened, True)[bags.region], len(bags.keys))


def minus_divergence(opened):
    counts, topic = summary_counts(opened), READING.topics.file_topic.astype(float)
    summary = np.where(counts > 0, counts / counts.sum(), READING.topics.shared[Topic.CODE])
    return -sum(p * np.log(p / q) for p, q in zip(topic, summary, strict=True) if p > 0)


def cosine(opened):
    file, summary = (
        np.array([1 + np.log(count) if count else 0 for count in summary_counts(chosen)])
        for chosen in (np.ones(len(BLOCKS), bool), opened)
    )
    return file @ summary / np.linalg.norm(file) / np.linalg.norm(summary)


@pytest.mark.parametrize(
    ("measure", "definition"),
    [(topic_measure(READING.topics), minus_divergence), (vector_space_measure(READING.topics.bags), cosine)],
)
def test_measures_equal_their_definitions(measure, definition):
    score, scores = measure(BLOCKS.outline)
    assert score == pytest.approx(definition(BLOCKS.outline), rel=1e-4)
    for region in np.flatnonzero(~BLOCKS.outline):
        wider = BLOCKS.outline | (np.arange(len(BLOCKS)) == region)
        assert scores[region] == pytest.approx(definition(wider), rel=1e-4)


def test_tassal_as_printed_may_collapse_the_whole_type():
    assert Kind.TYPE in REGIONS.kind[READING.plan(Fraction(1, 20), "tassal").collapsed]
