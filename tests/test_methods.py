import random
from pathlib import Path

import pytest

from autofold.languages.java import JAVA
from autofold.languages.java.methods import find_methods
from autofold.syntax.file import Syntax
from autofold.text.source import Source

EXAMPLE = Path(__file__).parents[1] / "examples" / "RetryingDownloader.java"


def methods_of(text):
    return find_methods(Syntax(Source.from_text(text), JAVA))


def calls_of(method):
    return " ".join(map(str, method.api_calls))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "BufferedReader in = new BufferedReader(new FileReader(path)); in.read(); in.close();",
            "FileReader.new BufferedReader.new BufferedReader.read BufferedReader.close",
        ),
        ("names.add(path.trim());", "String.trim List.add"),
        ("Set<String> names = null; names.clear(); this.names.clear();", "Set.clear List.clear"),
        ("var seen = new java.util.HashSet<String>(); seen.add(path);", "HashSet.new HashSet.add"),
        ("for (File file : files) file.delete(); files[0].exists();", "File.delete File.exists"),
        (
            "try (Socket s = open()) { s.bind(); } catch (final IOException | Error e) { e.getCause(); }",
            "Shelf.open Socket.bind IOException.getCause",
        ),
        ("if (path instanceof Number n) n.intValue();", "Number.intValue"),
        ("open().connect(); ((Reader) path).read();", "Shelf.open Socket.connect Reader.read"),
        ("Math.abs(1); java.util.Arrays.sort(files); LIMIT.get();", "Math.abs Arrays.sort get"),
        ("requireNonNull(path); inherited(); super.run();", "Objects.requireNonNull Base.inherited Base.run"),
        ('"a".concat("b.c()").length(); // d.e()', "String.concat length"),
        ("names.forEach(name -> Files.delete(name));", "Files.delete List.forEach"),
        ("new Thread(path.trim()) { void run() { names.clear(); } }.start();", "String.trim Thread.new Thread.start"),
    ],
)
def test_api_sequence(body, expected):
    text = f"""
        import static java.util.Objects.requireNonNull;
        class Shelf extends Base<String> {{
            void subject(String path, File[] files) {{ {body}
            }}
            Socket open() {{ return null; }}
            List<String> names;
        }}"""
    assert calls_of(methods_of(text)[0]) == expected


def test_a_local_variable_ends_with_its_method():
    second = methods_of("class A { List x; void f() { Set x; } void g() { x.clear(); } }")[1]
    assert calls_of(second) == "List.clear"


def test_every_kind_of_type_holds_methods():
    methods = methods_of("""
        interface Shape { double area(); default void draw() {} }
        record Point(BigDecimal x) { Point { x.abs(); } }
        enum Mode { FAST { void go() { log.add(1); } }; List log; Mode() {} }
        class Outer { class Inner { void in() {} } void out() { new Task() { void run() {} }; } }
    """)
    assert [(method.class_name, method.name, method.is_constructor, calls_of(method)) for method in methods] == [
        ("Shape", "draw", False, ""),
        ("Point", "Point", True, "BigDecimal.abs"),
        ("Mode", "go", False, "List.add"),
        ("Mode", "Mode", True, ""),
        ("Inner", "in", False, ""),
        ("Outer", "out", False, "Task.new"),
        ("Task", "run", False, ""),
    ]


def test_a_markdown_doc_comment_counts():
    (method,) = methods_of("class A {\n    /// Counts the\n    /// words. More.\n    int count() { return 1; }\n}")
    assert method.doc == "Counts the words"


def test_place_and_doc_sentence():
    text = """/** Of the class. */
class A {
    void bare() {}
    /** Counts the {@code é}s. More. */
    @Override
    int
    count(String text) {
        return 1; // one
    }
    /* Not a doc comment. */
    void plain() {}
}"""
    bare, count, plain = methods_of(text)
    assert (bare.doc, count.doc, plain.doc) == ("", "Counts the és", "")
    assert (count.return_type, count.parameters) == ("int", "(String text)")
    assert (count.name_line, count.body_lines) == (6, (6, 8))
    assert text.encode()[slice(*count.body_bytes)].decode() == count.body == "{\n        return 1; // one\n    }"


def test_equal_code_makes_equal_methods():
    (original,) = methods_of("class A { void f() { g(); } }")
    (moved,) = methods_of("\n\nclass A { /** Does. */ void f() { g(); } }")
    (edited,) = methods_of("class A { void f() { h(); } }")
    assert {original: "cached"}[moved] == "cached"
    assert original != edited


def test_damaged_text_gives_methods_inside_it():
    generator, text = random.Random(0), EXAMPLE.read_text()
    found = 0
    for _ in range(150):
        start = generator.randrange(len(text))
        damaged = text[:start] + text[start + generator.choice([1, 5, 80, len(text)]) :]
        for method in methods_of(damaged):
            assert method.name_line <= method.body_lines[0] <= method.body_lines[1] < len(damaged.splitlines())
            found += 1
    assert found > 300
