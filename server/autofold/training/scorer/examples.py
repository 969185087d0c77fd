"""Turns a labelled file into what the scorer learns from."""

from dataclasses import dataclass

import numpy as np

from autofold.analysis import Analysis, language_id_of
from autofold.scoring.features import Features, extract
from autofold.text.arrays import Bools, Floats, Ints
from autofold.text.regions import Regions
from autofold.topics.bags import Bags
from autofold.topics.inference import infer_file
from autofold.topics.model import TopicModel
from autofold.training.scorer.labels import LabelledFile

# A region's worth is how often it is open over these ratios, with most weight near the default.
RATIOS = (0.2, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.8, 1)
RATIO_WEIGHTS = (0.3, 0.7, 0.7, 1, 1.5, 1.5, 1.5, 1, 0.7, 0.7, 0.3, 0.3)


@dataclass(frozen=True, eq=False)
class Example:
    project: str
    is_extra: bool
    regions: Regions
    features: Features
    is_open: Floats
    """The share of each region's own lines that the labels show, with a column for each ratio."""
    weight: Floats
    """Each region's share of the lines that a reader would weigh. A file weighs 1."""


def example_of(label: LabelledFile, topic_model: TopicModel) -> Example:
    """Labels are matched by line, so they stay valid when the rules for regions change."""
    syntax = Analysis(label.source, language_id_of(label.path)).syntax
    regions, owners = syntax.blocks, line_owners(syntax.blocks, label.source.line_count)

    def by_region(lines: Bools | Floats) -> Floats:
        return np.bincount(owners + 1, lines, len(regions) + 1)[1:].astype(np.float32)

    foldable, choice = by_region(label.foldable_lines), by_region(label.choice_lines)
    shown = [np.mean([label.reference(ranking, ratio) for ranking in label.rankings], axis=0) for ratio in RATIOS]
    is_open = np.stack([by_region(lines * label.foldable_lines) for lines in shown], axis=1)
    weight = (foldable / max(foldable.sum(), 1) + choice / max(choice.sum(), 1)) * ~regions.outline / 2
    features = extract(syntax, infer_file(topic_model, Bags.of(syntax)))
    return Example(label.project, label.is_extra, regions, features, is_open / np.maximum(foldable, 1)[:, None], weight)


def line_owners(regions: Regions, line_count: int) -> Ints:
    """For each line, the innermost region that would hide it, or -1."""
    owners = np.full(line_count, -1)
    for region, (first, last) in enumerate(zip(regions.first_line, regions.last_line, strict=True)):
        owners[first + 1 : last + 1] = region
    return owners
