"""What stands for hidden lines, and the colours of the visible ones."""

from itertools import groupby

import pytest

from autofold.text.styles import Style
from promises import read


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("java", "class A\n{\n int x;\n}", "class A { … }"),
        ("java", "Map m = new HashMap() {{\n put(1, 2);\n}};", "Map m = new HashMap() {{ … }};"),
        ("java", "/**\n * A.\n */\nclass A {}", "/** … */"),
        ("java", "import a.B;\nimport a.C;", "import a.B; …"),
        ("java", 'String s = """\n a\n """;', 'String s = """ … """;'),
        ("python", "def f():\n    return [1]", "def f(): …"),
        ("python", "def f():\n    (a, b) = g(\n    )", "def f(): …"),
        ("python", "x = f(g(\n    1,\n))", "x = f(g( … ))"),
        ("python", "from a import (\n    b,\n)\nimport c", "from a import ( … )"),
        ("python", "# One\n# two.\nx = 1", "# One …"),
        ("javascript", "it('(', () => {\n x();\n});", "it('(', () => { … });"),
        ("javascript", "if (a) {\n x();\n} else y();", "if (a) { …"),
        ("javascript", "a = [{\n b: 1,\n}];", "a = [{ … }];"),
        ("javascript", "a = `\n${b}`;", "a = ` … `;"),
        ("typescriptreact", "a = <Menu.Item>\n b\n</Menu.Item>;", "a = <Menu.Item> … </Menu.Item>;"),
        ("go", 'import (\n "a"\n)', "import ( … )"),
        ("go", "func f() {\n x()\n} // The end.", "func f() { … }"),
        ("go", "func f() {\n x()", "func f() { …"),
    ],
)
def test_a_collapsed_line_closes_what_it_opens(language, text, expected):
    reading = read(text, language=language)
    assert reading.source.line(reading.regions.first_line[0]) + reading.elision(0) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "java",
            '@Test int a = List.of(MAX, 1, "if").size; // new',
            'annotation:@Test keyword:int type:List function:of constant:MAX constant:1 string:"if" comment:// new',
        ),
        (
            "python",
            "def f(): return None, 'é' # if",
            "keyword:def function:f keyword:return keyword:None string:'é' comment:# if",
        ),
        ("typescript", "const a: B = c.default(/if/);", "keyword:const type:B function:default string:/if/"),
        ("javascript", "let größe = `a`", "keyword:let string:`a`"),
        ("go", "func f() { return nil, `//` }", "keyword:func function:f keyword:return keyword:nil string:`//`"),
    ],
)
def test_code_is_coloured(language, text, expected):
    reading = read(text, language=language)
    runs = groupby(zip(reading.styles(), reading.source.data, strict=True), key=lambda pair: Style(pair[0]))
    coloured = (f"{style.name.lower()}:{bytes(byte for _, byte in run).decode()}" for style, run in runs if style)
    assert " ".join(coloured) == expected
