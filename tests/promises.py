"""What Autofold promises of every text. The property tests and the corpus check both assert these."""

from fractions import Fraction

from autofold.analysis import Analysis
from autofold.text.regions import Kind
from autofold.text.source import Source

RATIOS = [Fraction(percent, 100) for percent in (0, 15, 30, 42, 50, 57, 70, 85, 100)]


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
    outline = reading.plan(Fraction(0), scorer).visible
    hidden_before = set(range(line_count))
    for ratio in RATIOS:
        plan = reading.plan(ratio, scorer)
        hidden = hidden_lines(reading, plan)
        assert plan.visible == line_count - len(hidden)
        assert plan.visible <= max(outline, ratio * line_count), "over budget"
        assert hidden <= hidden_before, "a higher ratio closed something"
        assert Kind.TYPE not in regions.kind[plan.collapsed], "the outline is hidden"
        assert len(hidden) == (regions.last_line - regions.first_line)[plan.collapsed].sum(), "a fold is inside another"
        hidden_before = hidden
    assert not hidden_before, "100% hides something"
