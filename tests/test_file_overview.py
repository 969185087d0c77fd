import json

import pytest
from hypothesis import given

from autofold.languages.java import JAVA
from autofold.overview.model import Entry, Overview, Section
from autofold.overview.purpose import purpose
from autofold.syntax.file import Syntax
from autofold.text.source import Source
from autofold.views.markdown import code_block, code_span, escaped, overview_markdown
from commands import autofold
from promises import read
from samples import EXAMPLE, EXAMPLE_PATH, any_java, line_of


def entries(overview):
    return {entry.label: entry for section in overview.sections for entry in section.entries}


def test_members_come_in_their_opening_order_and_lead_to_their_code():
    reading = read(EXAMPLE)
    overview = reading.overview("src/RetryingDownloader.java")
    assert overview.title == "RetryingDownloader.java"
    assert overview.purpose == "Downloads large files over unreliable connections"
    assert entries(overview)["download(URI, Path, String)"].text.startswith("Fetches a file")
    assert "3 accessors" in overview.footer

    listed = [entry for entry in overview.sections[0].entries if entry.label != "toString()"]
    assert all(entry.label.partition("(")[0] in reading.source.line(entry.line) for entry in listed)
    bodies = reading.regions.first_line.searchsorted([entry.line for entry in listed])
    opens_at = reading.order().opens_at[bodies].tolist()
    assert opens_at == sorted(opens_at)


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
        ("/** Keeps prices. */ @Entity public class A {}", "Keeps prices"),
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


@given(any_java)
def test_any_text_has_an_overview(text):
    reading = read(text)
    assert all(0 <= entry.line < reading.source.line_count for entry in entries(reading.overview("A")).values())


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
