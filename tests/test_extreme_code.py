"""Code far larger, deeper or more broken than people write still folds."""

import pytest

from autofold.text.regions import Kind
from promises import check_captions, check_overview, check_plans, check_regions, read

FUNCTIONS = {
    "java": "class A {{\nvoid f() {{\n{}\n}}\n}}\n",
    "typescript": "function f() {{\n{}\n}}\n",
    "javascript": "function f() {{\n{}\n}}\n",
    "go": "package a\nfunc f() {{\n{}\n}}\n",
}
BRACED = [
    pytest.param('s = "a" +\n' + '"b" +\n' * 10_000 + '"c";', 0, id="10,000 joined strings"),
    pytest.param("if (a) {\n x();\n}" + " else if (b) {\n y();\n}" * 2_000, 2_001, id="2,000 branches"),
    pytest.param("if (a) {\n" * 5_000 + "}\n" * 5_000, 5_000, id="5,000 nested blocks"),
    pytest.param("x(1); /* c */ " * 20_000, 0, id="a 280 KB line"),
    pytest.param("a<b<" * 100_000, 0, id="angle brackets that only open"),
    pytest.param("(" * 500_000, 0, id="parentheses that only open"),
    pytest.param("( ;\n" * 20_000, 0, id="20,000 broken statements"),
    pytest.param("if (a) {\n x();\n}\n" * 5_000, 5_000, id="15,000 lines"),
]
INDENTED = [
    pytest.param('    s = "a" \\\n' + '    + "b" \\\n' * 10_000 + '    + "c"', 0, id="10,000 joined strings"),
    pytest.param("    if a:\n        x()\n" + "    elif b:\n        y()\n" * 2_000, 2_001, id="2,000 branches"),
    pytest.param("    " + "(" * 500_000, 0, id="parentheses that only open"),
    pytest.param("    x = " + '"""\n\\' * 20_000, 0, id="strings that only open"),
]


def check_folds(text, language, branches):
    reading = read(text, language=language)
    kinds = reading.regions.kind.tolist()
    assert (kinds.count(Kind.METHOD), kinds.count(Kind.IF)) == (1, branches)
    check_regions(reading.regions, reading.source.line_count)
    check_plans(reading)
    check_captions(reading, range(min(len(kinds), 3)))
    check_overview(reading)


@pytest.mark.parametrize("language", FUNCTIONS)
@pytest.mark.parametrize(("body", "branches"), BRACED)
def test_with_braces(language, body, branches):
    check_folds(FUNCTIONS[language].format(body), language, branches)


@pytest.mark.parametrize(("body", "branches"), INDENTED)
def test_with_indentation(body, branches):
    check_folds(f"def f():\n    start()\n{body}\n", "python", branches)


def test_java_text_blocks_that_only_open():
    check_folds(FUNCTIONS["java"].format('"""\n\\' * 50_000), "java", 0)
