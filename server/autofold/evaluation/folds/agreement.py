"""How well a scorer's folds agree with the labels. Open is the positive class, and every file counts the same."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from autofold.analysis import Analysis
from autofold.planning.plan import Plan
from autofold.planning.ratio import DEFAULT_RATIO
from autofold.text.arrays import Bools, Floats, Ints
from autofold.training.scorer.labels import LabelledFile

_TRIVIAL = ("header", "imports", "comment")
_RESAMPLES = 1000
_SWEEP = [Fraction(percent, 100) for percent in range(0, 101, 5)]


class Scores(NamedTuple):
    accuracy: float
    f1: float
    precision: float
    recall: float


class Comparison:
    """One scorer's folds beside the labels, for every file and over a sweep of ratios."""

    def __init__(self, labels: Sequence[LabelledFile], analyses: Sequence[Analysis], scorer: str) -> None:
        self.labels, self.analyses = labels, analyses
        self.plans = [analysis.plan(DEFAULT_RATIO, scorer) for analysis in analyses]
        self._scorer = scorer
        self._sweeps: list[Bools] = []

    def by_language(self) -> dict[str, "Comparison"]:
        files: dict[str, list[int]] = {}
        for file, analysis in enumerate(self.analyses):
            files.setdefault(analysis.syntax.language.name, []).append(file)
        return {
            language: Comparison(
                [self.labels[file] for file in some], [self.analyses[file] for file in some], self._scorer
            )
            for language, some in files.items()
        }

    def visible_share(self) -> float:
        pairs = zip(self.plans, self.analyses, strict=True)
        return float(np.mean([plan.visible / analysis.source.line_count for plan, analysis in pairs]))

    def scores(self, unit: str) -> tuple[Scores, Scores]:
        """The scores at the default ratio, and the half-widths of their 95% bootstrap intervals over files."""
        shown = [visible_lines(analysis, plan)[None] for analysis, plan in zip(self.analyses, self.plans, strict=True)]
        rates = self._rates(shown, unit)[:, 0]
        resamples = np.random.default_rng(0).integers(len(rates), size=(_RESAMPLES, len(rates)))
        low, high = np.percentile([_scores(rates[sample]) for sample in resamples], [2.5, 97.5], axis=0)
        return _scores(rates), Scores(*(high - low) / 2)

    def area_under_curve(self, unit: str) -> float:
        """Of the ROC curve that the ratio traces, against the labels at the default ratio."""
        self._sweeps = self._sweeps or [
            np.stack([visible_lines(analysis, analysis.plan(ratio, self._scorer)) for ratio in _SWEEP])
            for analysis in self.analyses
        ]
        _, _, true_rate, false_rate = self._rates(self._sweeps, unit).mean(axis=0).T
        return float(np.trapezoid(np.append(0, true_rate), np.append(0, false_rate)))

    def _rates(self, shown_by_file: list[Bools], unit: str) -> Floats:
        """For each file and ratio: accuracy, precision, recall and the false positive rate."""
        files = []
        for label, shown_lines in zip(self.labels, shown_by_file, strict=True):
            lines = _lines_that_stand_for(unit, label)
            references = [label.reference(ranking, float(DEFAULT_RATIO))[lines] for ranking in label.rankings]
            if rates := [_rates(shown_lines[:, lines], wanted) for wanted in references if wanted.any()]:
                files.append(np.mean(rates, axis=0))
        return np.array(files)


def visible_lines(analysis: Analysis, plan: Plan) -> Bools:
    visible = np.ones(analysis.source.line_count, bool)
    for region in plan.collapsed:
        visible[analysis.regions.first_line[region] + 1 : analysis.regions.last_line[region] + 1] = False
    return visible


UNITS = ("all lines", "all regions", "non-trivial lines", "non-trivial regions", "choice lines")


def _lines_that_stand_for(unit: str, label: LabelledFile) -> Ints:
    """A region is open if the first line that it would hide is visible."""
    left_out = label.of_kind(*_TRIVIAL) if unit.startswith("non-trivial") else set()
    if unit.endswith("regions"):
        return np.array([region[0] for index, region in enumerate(label.regions) if index not in left_out], int)
    if unit == "choice lines":
        return np.flatnonzero(label.choice_lines)
    return np.flatnonzero(label.foldable_lines & label.visible_lines(set(range(len(label.regions))) - left_out))


def _rates(shown: Bools, wanted: Bools) -> Floats:
    hits, count = (shown & wanted).sum(axis=1), shown.sum(axis=1)
    false_rate = (count - hits) / max((~wanted).sum(), 1)
    return np.stack(((shown == wanted).mean(axis=1), hits / np.maximum(count, 1), hits / wanted.sum(), false_rate), 1)


def _scores(rates: Floats) -> Scores:
    """As in the paper, F1 is the harmonic mean of the mean precision and the mean recall."""
    accuracy, precision, recall, _ = rates.mean(axis=0)
    return Scores(accuracy, 2 * precision * recall / (precision + recall or 1), precision, recall)
