"""Random edits and truncations of code keep every promise, in every language."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autofold.scoring.names import SCORERS
from autofold.text.regions import RegionOptions
from promises import check_captions, check_overview, check_plans, check_regions, hidden_lines, read
from samples import EXAMPLE_PATHS, any_text

ratios = st.integers(0, 100).map(lambda percent: Fraction(percent, 100))
texts = st.one_of(st.tuples(st.just(language), any_text(language)) for language in EXAMPLE_PATHS)


@pytest.mark.parametrize("language", EXAMPLE_PATHS)
@settings(max_examples=150)
@given(st.data(), st.builds(RegionOptions, st.booleans(), st.booleans()))
def test_any_text_folds_as_promised(language, data, options):
    reading = read(data.draw(any_text(language)), options, language)
    check_regions(reading.regions, reading.source.line_count)
    check_plans(reading)
    check_captions(reading, range(len(reading.regions)))
    check_overview(reading)
    assert len(reading.styles()) == len(reading.source.data)


@given(texts, st.sampled_from(SCORERS))
def test_every_scorer_keeps_the_promises_and_repeats_itself(sample, scorer):
    language, text = sample
    reading, again = read(text, language=language), read(text, language=language)
    check_plans(reading, scorer)
    assert reading.order(scorer).opens_at.tolist() == again.order(scorer).opens_at.tolist()


@given(texts, ratios)
def test_tassal_keeps_the_budget_once_anything_is_open(sample, ratio):
    language, text = sample
    reading = read(text, language=language)
    floor = reading.source.line_count - reading.syntax.blocks.own_lines.sum()
    assert reading.plan(ratio, "tassal").visible <= max(floor, ratio * reading.source.line_count)


@given(texts, ratios, st.sets(st.integers(-2, 200), max_size=4))
def test_kept_lines_show_and_close_nothing_else(sample, ratio, keep):
    language, text = sample
    reading = read(text, language=language)
    hidden = hidden_lines(reading, reading.plan(ratio, keep_lines=keep))
    assert not hidden & keep
    assert hidden <= hidden_lines(reading, reading.plan(ratio))


@given(texts, st.sampled_from(["\r\n", "\r"]))
def test_line_ends_and_a_byte_order_mark_change_nothing(sample, line_end):
    language, plain = sample[0], sample[1].replace("\r", "")
    saved = read("\ufeff" + plain.replace("\n", line_end), language=language)
    assert saved.plan(Fraction(1, 2)) == read(plain, language=language).plan(Fraction(1, 2))
