"""What Autofold promises of every text. The property tests and the corpus check both assert these."""

from fractions import Fraction

import numpy as np

from autofold.analysis import Analysis
from autofold.text.regions import MEMBER_BODIES, Kind
from autofold.text.source import Source
from autofold.views.markdown import overview_markdown

RATIOS = [Fraction(percent, 100) for percent in (0, 15, 30, 42, 50, 57, 70, 85, 100)]
LONGEST_CAPTION = 120
SCREEN_LINES = 30


def read(text, options=None, language="java"):
    return Analysis(Source.from_text(text), language, options)


def hidden_lines(reading, plan):
    regions = reading.regions
    return {
        line
        for region in plan.collapsed
        for line in range(regions.first_line[region] + 1, regions.last_line[region] + 1)
    }


def check_regions(regions, line_count):
    spans = list(zip(regions.first_line.tolist(), regions.last_line.tolist(), strict=True))
    firsts = [first for first, _ in spans]
    assert firsts == sorted(set(firsts)), "two folds start on one line"
    assert not set(firsts) & {last for _, last in spans}, "a fold starts on another's last line"
    enclosing = []
    for region, (first, last) in enumerate(spans):
        assert 0 <= first < last < line_count
        while enclosing and spans[enclosing[-1]][1] < first:
            enclosing.pop()
        assert regions.parent[region] == (enclosing[-1] if enclosing else -1)
        assert not enclosing or last <= spans[enclosing[-1]][1], "two folds cross"
        enclosing.append(region)


def check_plans(reading, scorer="learned"):
    regions, line_count = reading.regions, reading.source.line_count
    least = reading.plan(Fraction(0), scorer).visible
    outline, hidden_before = outline_lines(reading), np.ones(line_count, bool)
    for ratio in RATIOS:
        plan = reading.plan(ratio, scorer)
        folds_over = np.zeros(line_count + 1, int)
        np.add.at(folds_over, regions.first_line[plan.collapsed] + 1, 1)
        np.add.at(folds_over, regions.last_line[plan.collapsed] + 1, -1)
        folds_over = folds_over.cumsum()[:-1]
        hidden = folds_over > 0
        assert folds_over.max(initial=0) <= 1, "a fold is inside another"
        assert plan.visible == line_count - hidden.sum()
        assert plan.visible <= max(least, ratio * line_count), "over budget"
        assert not (hidden > hidden_before).any(), "a higher ratio closed something"
        assert not regions.of_kind(Kind.TYPE, Kind.MEMBERS)[plan.collapsed].any(), "a type or its members are collapsed"
        assert not hidden[outline].any(), "the outline is hidden"
        hidden_before = hidden
    assert not hidden_before.any(), "100% hides something"


def outline_lines(reading):
    """Those on which top-level types and functions, and the members of those types, open their bodies."""
    blocks, lines = reading.syntax.blocks, []
    holds_outline = {-1}
    for block, (kind, parent) in enumerate(zip(blocks.kind.tolist(), blocks.parent.tolist(), strict=True)):
        if parent in holds_outline and kind in (Kind.TYPE, Kind.SECTION):
            holds_outline.add(block)
        if parent in holds_outline and kind in MEMBER_BODIES:
            lines.append(blocks.first_line[block])
    return lines


def check_captions(reading, regions):
    for region in regions:
        caption, elision = reading.caption(region), reading.elision(region)
        assert "\n" not in elision + caption, "a caption breaks its line"
        assert len(caption) <= LONGEST_CAPTION, f"a long caption: {caption}"
        assert "…" in elision


def check_overview(reading):
    overview = reading.overview("file")
    assert overview_markdown(overview).count("\n") <= SCREEN_LINES, "the overview passes one screen"
    for entry in (entry for section in overview.sections for entry in section.entries):
        assert 0 <= entry.line < reading.source.line_count, "an entry leads nowhere"
