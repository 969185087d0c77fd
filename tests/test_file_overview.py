import json
import re

import pytest

from autofold.languages.java import JAVA
from autofold.overview.model import Entry, Overview, Section
from autofold.overview.purpose import purpose
from autofold.syntax.file import Syntax
from autofold.text.source import Source
from autofold.views.markdown import code_block, code_span, escaped, overview_markdown
from commands import autofold
from promises import read
from samples import EXAMPLE, EXAMPLE_PATH, line_of


def entries(overview):
    return {entry.label: entry for section in overview.sections for entry in section.entries}


def test_members_lead_to_their_code():
    reading = read(EXAMPLE)
    overview = reading.overview("src/RetryingDownloader.java")
    assert overview.title == "RetryingDownloader.java"
    assert overview.purpose == "Downloads large files over unreliable connections"
    assert entries(overview)["download(URI, Path, String)"].text.startswith("Fetches a file")
    assert "3 accessors" in overview.footer
    assert all(label.partition("(")[0] in reading.source.line(entry.line) for label, entry in entries(overview).items())


def test_a_file_without_comments_still_has_a_line_on_everything():
    bare = bytearray(EXAMPLE.encode())
    for start, end in read(EXAMPLE).syntax.parsed.comments:
        bare[start:end] = b" " * (end - start)
    overview = read(bare.decode()).overview("A.java")
    assert overview.purpose.startswith("Class with") and "download" in overview.purpose
    assert "digest" in overview.words
    assert len(entries(overview)) > 5
    assert all(entry.text for entry in entries(overview).values())


def test_a_huge_file_fits_on_one_screen():
    methods = "".join(f"void step{number}() {{\n run({number});\n}}\n" for number in range(500))
    overview = read(f"class A {{\n{methods}}}").overview("A.java")
    assert overview_markdown(overview).count("\n") < 30
    assert overview.footer.startswith("Not listed: 488 methods")


def test_one_overload_stands_for_all_and_a_shared_sentence_for_none():
    text = """interface A {
        /** See the manual. */ default void put(int key) { put(key, null); }
        /** See the manual. */ default void put(int key, @Nullable java.util.Map<K, V> all[]) { table.store(key); }
        /** See the manual. */ int count(String... names);
    }"""
    found = entries(read(text).overview("A.java"))
    assert {label: entry.text for label, entry in found.items()} == {
        "put(int, Map[])": "table.store(key)",
        "count(String...)": "returns int",
    }


def test_names_in_the_licence_are_not_topic_words():
    header = "/* Copyright Zebulon Quux. Zebulon Quux wrote this for Zebulon Quux. */\n"
    assert not {"zebulon", "quux"} & set(read(header + EXAMPLE).overview("A.java").words)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('/** Keeps prices. */ @Entity @SuppressWarnings("a") public class A {}', "Keeps prices · @Entity"),
        (
            '@Entity @Table(name = "orders") class Order { int id; }',
            '@Entity @Table(name = "orders") class with 1 field: id',
        ),
        ("/** Keeps pets. */ record Owner(int id, String name) {}", "Keeps pets · (int id, String name)"),
        ("/** A text node. */ class TextNode extends LeafNode {}", "A text node. Class that extends LeafNode"),
        ("/// Keeps prices\n/// by day.\n// NOSONAR\nclass A {}", "Keeps prices by day"),
        ("/**\n * Tools for prices.\n */\npackage a;", "Tools for prices"),
        ("class Helper {} /** Keeps prices. */ public class A {}", "Keeps prices"),
        (
            "/** The price list class. */ class PriceList extends B<C<D>> {}",
            "The price list class. Class that extends B",
        ),
        ("/** Created by someone. */ enum A { RED, GREEN; void mix() {} }", "Enum with 2 constants: RED, GREEN"),
        ("interface A extends B, c.D { void go(); }", "Interface that extends B, D, with 1 method: go"),
        ("record A(int x, List<B> y) implements C {}", "Record of (int x, List<B> y) that implements C"),
        ("class A { @Test void adds() {} void help() {} }", "1 test: adds"),
        ("class A { static int twice(int n) { return 2 * n; } }", "Utility class with 1 method: twice"),
        ("class A { public static void main(String[] words) {} }", "Program"),
        ("", ""),
    ],
)
def test_purpose(text, expected):
    assert purpose(Syntax(Source.from_text(text), JAVA)) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("python", '# Copyright Someone\n"""Keeps prices."""\nclass A: pass', "Keeps prices"),
        ("python", "@dataclass\nclass Price:\n  cents: int", "@dataclass class Price with 1 field: cents"),
        ("python", "class Size(enum.IntEnum):\n  small = 1", "Enum Size that extends IntEnum, with 1 constant: small"),
        ("python", "def a(): pass\ndef _b(): pass", "1 public function: a"),
        ("python", "def test_a():\n  def test_local(): pass\ndef testify(): pass", "1 test: test_a"),
        ("javascript", "function a() {}\nfunction b() {}\nmodule.exports = { b };", "1 public function: b"),
        (
            "javascript",
            "describe('a', () => { it('b', () => {}); describe('c', () => { it('d', () => {}); }); });",
            "2 tests: b, d",
        ),
        ("typescript", "namespace n { export function testFor() {} }", "1 function: testFor"),
        ("typescript", "@Injectable() export class A { go() {} }", "@Injectable() class A with 1 method: go"),
        ("go", "// Package a keeps prices.\npackage a", "Package a keeps prices"),
        ("go", "package a\ntype A struct{ x int }\nfunc (a *A) Go() {}", "Struct A with 1 method: Go"),
        (
            "go",
            "package a\nfunc TestA(t *T) {}\nfunc BenchmarkA(b *B) {}\nfunc Testify() {}",
            "2 tests: TestA, BenchmarkA",
        ),
    ],
)
def test_a_modules_purpose(language, text, expected):
    assert read(text, language=language).overview("a").purpose == expected


def lines_of(text, language="java"):
    return {label: entry.text for label, entry in entries(read(text, language=language).overview("a")).items()}


def test_an_enums_constants_are_its_main_members():
    text = """enum Operation {
        PLUS("+") { int apply(int a, int b) { return a + b; } },
        MINUS("-") { int apply(int a, int b) { return a - b; } };
        abstract int apply(int a, int b);
    }"""
    section = read(text).overview("a").sections[0]
    assert (section.heading, [entry.label for entry in section.entries]) == (
        "Main members",
        ["PLUS", "MINUS", "apply(int, int)"],
    )
    assert section.entries[0].text == '("+") · returns a + b'


def test_what_callers_use_comes_before_long_inner_workings():
    work = "{\n for (Node node : nodes) {\n if (node.isElement()) {\n found.add(node);\n }\n }\n return found;\n}\n"
    hidden = "".join(f"List walk{number}() {work}" for number in range(12))
    plain = "".join(f"public List gather{number}() {work}" for number in range(12))
    text = f"""/** A branch of a document. Search it with {{@link #select}}. */
        public class Branch {{
        {hidden}{plain}
        /** Finds nodes. @deprecated Use {{@link #select}}, which also follows the links between the documents. */
        public List find() {work}
        public List select(String query) {{ return Selector.select(query, this); }}
        /** Gives an attribute's value, or an empty string if this branch has no attribute that is called so. */
        public String attr(String key) {{ return attributes.get(key); }}
        }}"""
    names = [label.partition("(")[0] for label in lines_of(text)]
    assert names[:2] == ["select", "attr"]
    assert all(name.startswith("gather") for name in names[2:])


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "java",
            'class A { /** Lists all. */ @Override @GetMapping("/pets") void pets() {} }',
            {"pets()": '@GetMapping("/pets") · Lists all'},
        ),
        ("java", "void caf\\u00e9() { pour(); }", {"café()": "pour()"}),
        (
            "java",
            "enum Mode { ON, OFF, AUTO, ECO }\nint n;\nvoid main() { go(); }",
            {"main()": "go()", "Mode": "enum · 4 constants: ON, OFF, AUTO, ECO", "n": "int"},
        ),
        (
            "python",
            '@app.get("/pets")\ndef pets(kind: str = "a", *rest):\n  "Lists all."',
            {"pets(kind, *rest)": '@app.get("/pets") · Lists all'},
        ),
        ("python", 'class A:\n  @property\n  def size(self):\n    "In bytes."', {"size": "@property · In bytes"}),
        ("javascript", "A.prototype.go = function (to) { function inner() {} };", {"A.go(to)": "function inner() {}"}),
        (
            "go",
            "package a\ntype A struct{ X, Y int }\ntype B struct{ Z bool; A }",
            {"A": "struct · 2 fields: X, Y", "B": "struct that extends A · 1 field: Z"},
        ),
    ],
)
def test_members_lines(language, text, expected):
    assert lines_of(text, language) == expected


def test_a_documented_module_still_names_its_main_type():
    text = '"""Prices."""\nclass Tariff:\n  "What a day costs."\n  def cost(self): return rate()'
    assert lines_of(text, "python") == {"Tariff": "What a day costs", "cost()": "returns rate()"}


def test_a_record_pattern_is_no_call():
    text = "int f(Object o) {\n return switch (o) {\n case Sum(Num(var a), Num b) -> {\n%s\n yield a;\n }\n };\n}"
    reading = read(text % ("record(a, b.value());\n" * 9))
    assert "record" in reading.long_caption(0)
    assert "Num" not in re.sub(r"Sum\(.*", "", reading.long_caption(0))


def test_the_command_prints_markdown_and_json():
    markdown, _ = autofold("summarize", EXAMPLE_PATH)
    line = line_of("download(URI") + 1
    assert markdown.startswith("# RetryingDownloader.java\n")
    assert f"- `download(URI, Path, String)` (line {line}) — Fetches a file" in markdown

    output, _ = autofold("summarize", "-", "--format", "json", stdin=EXAMPLE.encode())
    overview = json.loads(output)
    assert (overview["path"], overview["title"]) == ("-", "RetryingDownloader")
    assert line in [entry["line"] for entry in overview["sections"][0]["entries"]]


def test_the_command_names_a_missing_file():
    assert "Nowhere.java" in autofold("summarize", "Nowhere.java", status=1)[1]


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("<img onerror=x> &lt; *a* _b_ `c`", r"\<img onerror=x> \&lt; \*a\* \_b\_ \`c\`"),
        ("![a](command:b) https://c www.d e@f", r"![a\](command:b) https\://c www\.d e\@f"),
        ("# a\n\n- b", r"\# a - b"),
        ("1. a\x1b", "1\\. a␛"),
        ("MAX_SIZE < cells[i] && a > b", "MAX_SIZE < cells[i] && a > b"),
    ],
)
def test_text_stays_text_in_markdown(text, markdown):
    assert escaped(text) == markdown


def test_code_cannot_end_its_fence():
    assert code_span("a`b") == "`` a`b ``"
    assert code_block("```\n# a", "java") == "````java\n```\n# a\n````"


def test_a_link_cannot_end_early():
    overview = Overview("A", "", [], [Section("B", [Entry("f()", "", "a) <b>.java", 4)])], "")
    assert "[`f()`](file:///a%29%20%3Cb%3E.java#L5)" in overview_markdown(overview, lambda path: f"file:///{path}")
