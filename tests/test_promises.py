"""Random edits and truncations of Java keep every promise."""

from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from autofold.scoring.names import SCORERS
from autofold.text.regions import RegionOptions
from promises import check_plans, check_regions, hidden_lines, read
from samples import any_java

ratios = st.integers(0, 100).map(lambda percent: Fraction(percent, 100))


@settings(max_examples=400)
@given(any_java, st.builds(RegionOptions, st.booleans(), st.booleans()))
def test_any_text_folds_as_promised(text, options):
    reading = read(text, options)
    check_regions(reading.regions, reading.source.line_count)
    check_plans(reading)
    for region in range(len(reading.regions)):
        assert len(reading.caption(region).splitlines()) <= 1


@given(any_java, st.sampled_from(SCORERS))
def test_every_scorer_keeps_the_promises_and_repeats_itself(text, scorer):
    reading = read(text)
    check_plans(reading, scorer)
    assert reading.order(scorer).opens_at.tolist() == read(text).order(scorer).opens_at.tolist()


@given(any_java, ratios)
def test_tassal_keeps_the_budget_once_anything_is_open(text, ratio):
    reading = read(text)
    floor = reading.source.line_count - reading.syntax.blocks.own_lines.sum()
    assert reading.plan(ratio, "tassal").visible <= max(floor, ratio * reading.source.line_count)


@given(any_java, ratios, st.sets(st.integers(-2, 200), max_size=4))
def test_kept_lines_show_and_close_nothing_else(text, ratio, keep):
    reading = read(text)
    hidden = hidden_lines(reading, reading.plan(ratio, keep_lines=keep))
    assert not hidden & keep
    assert hidden <= hidden_lines(reading, reading.plan(ratio))


@given(any_java, st.sampled_from(["\r\n", "\r"]))
def test_line_ends_and_a_byte_order_mark_change_nothing(text, line_end):
    plain = text.replace("\r", "")
    assert read("\ufeff" + plain.replace("\n", line_end)).plan(Fraction(1, 2)) == read(plain).plan(Fraction(1, 2))
