"""Folds read as code, whichever scorer ranks them and at every ratio."""

from fractions import Fraction

import pytest

from autofold.scoring.names import SCORERS
from promises import check_plans, hidden_lines, read

pytestmark = pytest.mark.parametrize("scorer", SCORERS)


def views(text, language, scorer):
    """The stripped lines that show, at each ratio."""
    analysis, lines = read(text, language=language), text.splitlines()
    check_plans(analysis, scorer)
    for percent in range(101):
        hidden = hidden_lines(analysis, analysis.plan(Fraction(percent, 100), scorer))
        yield {line.strip() for number, line in enumerate(lines) if number not in hidden}


def java(*members):
    """With enough other methods that each of these is a small part of the file."""
    others = [f"void other{n}() {{\n" + "step();\n" * (2 + n % 4) + "}\n" for n in range(50)]
    return "class A {\n" + "".join([*others[:25], *members, *others[25:]]) + "}\n"


def test_a_block_or_a_comment_of_one_line_opens_with_its_body(scorer):
    body = "open();\n/*\n * Why.\n */\nif (x > 9) {\nthrow new Tall();\n}\ntry {\nrun();\n} finally {\nshut();\n}\n"
    inside = {"open();", "* Why.", "throw new Tall();", "run();", "shut();"}
    shown = [view & inside for view in views(java(f"void work(int x) {{\n{body}}}\n"), "java", scorer)]
    assert {len(lines) for lines in shown} == {0, len(inside)}


def test_a_longer_block_can_be_collapsed_in_an_open_body(scorer):
    text = java("void work(int x) {\nopen();\nif (x > 9) {\nwarn();\nshut();\n}\n}\n")
    analysis = read(text)
    opens_at, line = analysis.order(scorer).opens_at, text.splitlines().index("if (x > 9) {")
    assert opens_at[analysis.regions.starting_on(line)] > opens_at[analysis.regions.starting_on(line - 2)]


@pytest.mark.parametrize(
    ("language", "function", "guard", "logic"),
    [
        ("go", "func f() {{\n{}{}}}\n", "if err != nil {\nlog(err)\n}\n", "if big {\nsplit()\n}\n"),
        ("python", "def f():\n{}{}", " if bad:\n  raise Bad()\n", " if big:\n  return split()\n"),
        ("javascript", "function f() {{\n{}{}}}\n", "if (done) {\nreturn;\n}\n", "if (big) {\nreturn split();\n}\n"),
    ],
    ids=["go", "python", "javascript"],
)
def test_only_a_routine_guard_opens_apart_from_its_body(scorer, language, function, guard, logic):
    analysis = read(function.format(guard, logic) + "\n" * 200, language=language)
    body, guard_opens_at, logic_opens_at = analysis.order(scorer).opens_at[~analysis.regions.outline]
    assert body == logic_opens_at < guard_opens_at


def test_no_trivial_method_is_open_while_the_main_one_is_closed(scorer):
    main = "int solve() {\nbegin();\n" + "x = x * x + 1;\n" * 18 + "}\n"
    trivia = [f"int size{n}() {{\nreturn {'-' * n}size;\n}}\n" for n in range(3)]
    for view in views("class A {\n" + "".join([*trivia, main]) + "}\n", "java", scorer):
        assert "begin();" in view or not any(line.endswith("size;") for line in view)


def test_like_siblings_open_together(scorer):
    sides = ["top", "left", "bottom"]
    methods = [f"void move{side}(int by) {{\n{side} += by;\nrepaint({side});\n}}\n" for side in sides]
    shown = [sum(f"{side} += by;" in view for side in sides) for view in views(java(*methods), "java", scorer)]
    assert set(shown) == {0, 3}


def test_a_long_row_of_like_siblings_still_fills_the_ratio(scorer):
    text = "class A {\n" + "".join(f"void m{n}() {{\nload();\nedit();\nsave();\n}}\n" for n in range(40)) + "}\n"
    analysis = read(text)
    assert analysis.plan(Fraction(1, 2), scorer).visible > 0.45 * analysis.source.line_count


def test_a_comment_of_credits_alone_opens_after_all_code(scorer):
    text = "/**\n * @author Ada\n * @since 1.0\n */\n" + java()
    assert read(text).order(scorer).opens_at.argmax() == 0
