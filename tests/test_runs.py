"""Runs of statements and of members."""

from fractions import Fraction

import numpy as np
import pytest

from autofold.text.regions import Kind
from marked import check
from promises import check_plans, check_regions, read

HALF = Fraction(1, 2)
FUNCTIONS = {
    "java": ("class A {{\n  void f() {{\n{}\n  }}\n}}", ";"),
    "python": ("def f():\n{}", ""),
    "typescript": ("function f(): void {{\n{}\n}}", ";"),
    "javascript": ("const f = () => {{\n{}\n}}", ""),
    "go": ("package a\n\nfunc f() {{\n{}\n}}", ""),
}
TYPES = {
    "java": ("class A {{\n{}}}", "\n  void {}() {{\n    send();\n  }}\n"),
    "python": ("class A:\n{}", "\n  def {}(self):\n    send()\n"),
    "typescript": ("class A {{\n{}}}", "\n  {}(): void {{\n    send();\n  }}\n"),
    "javascript": ("class A {{\n{}}}", "\n  {}() {{\n    send();\n  }}\n"),
    "go": ("package a\n{}", "\nfunc (a A) {}() {{\n  send()\n}}\n"),
}


def statements(count, paragraph, end="", margin="    "):
    lines = (f"{margin}panel.add{number}(field{number}){end}" for number in range(count))
    return "\n".join("\n" * (number > 0 and number % paragraph == 0) + line for number, line in enumerate(lines))


def check_shows_steps(reading):
    plan = reading.plan(HALF)
    assert 0.4 <= plan.visible / reading.source.line_count <= 0.5
    assert set(reading.regions.kind[plan.collapsed]) == {Kind.STATEMENTS}
    assert all("add" in reading.caption(region) for region in plan.collapsed)
    check_plans(reading)


@pytest.mark.parametrize("language", FUNCTIONS)
@pytest.mark.parametrize("paragraph", [1, 6, 300])
def test_a_long_function_shows_its_share_as_captioned_steps(language, paragraph):
    function, end = FUNCTIONS[language]
    check_shows_steps(read(function.format(statements(300, paragraph, end)), language=language))


@pytest.mark.parametrize("language", ["python", "javascript", "typescript"])
@pytest.mark.parametrize("paragraph", [6, 300])
def test_a_long_script_shows_its_share_as_captioned_steps(language, paragraph):
    check_shows_steps(read(statements(300, paragraph, margin=""), language=language))


def test_a_step_starts_on_a_line_that_no_block_needs():
    calls = "    x()\n" * 8
    first = f"    read() «statements\n{calls}    y() »\n"
    second = f" «statements\n    if a: «if\n        y() »\n{calls}    z() »\n"
    check(f"def f(): «method\n{first}{second}\n\n    x()\n    y() »", "python")


@pytest.mark.parametrize("language", FUNCTIONS)
def test_a_short_function_has_no_steps(language):
    function, end = FUNCTIONS[language]
    assert Kind.STATEMENTS not in read(function.format(statements(16, 5, end)), language=language).regions.kind


def test_top_level_callbacks_are_no_steps():
    tests = "".join(f"prepare({number});\ntest('{number}', () => {{\n  run();\n}});\n\n" for number in range(30))
    assert Kind.STATEMENTS not in read(tests, language="javascript").regions.kind


@pytest.mark.parametrize("language", TYPES)
def test_members_are_named_and_never_collapsed_by_a_first_look(language):
    holder, member = TYPES[language]
    names = ["header", "cookie", *(f"option{number}" for number in range(34))]
    reading = read(holder.format("".join(map(member.format, names))), language=language)
    runs = np.flatnonzero(reading.regions.kind == Kind.MEMBERS).tolist()
    assert len(runs) == 3
    count, _, listed = reading.caption(runs[0]).partition(" methods: ")
    assert count in ("11", "12") and listed.startswith("header, cookie, ") and listed.endswith(", …")
    assert len(reading.plan(Fraction(0)).collapsed) == len(names)
    check_regions(reading.regions, reading.source.line_count)
    check_plans(reading)
