"""The ranges that stand in for an editor's own folding by indentation."""

from itertools import combinations
from random import Random

import pytest

from lsp_client import Client
from samples import EXAMPLE_PATHS

URI = "untitled:sample"


@pytest.fixture(scope="module")
def ranges_of():
    with Client() as client:
        client.initialize({"ranges": "all"})

        def ask(text, language):
            document = {"uri": URI, "languageId": language, "version": 1, "text": text}
            client.notify("textDocument/didOpen", {"textDocument": document})
            return [(fold["startLine"], fold["endLine"], fold.get("kind")) for fold in client.ranges(URI)]

        yield ask


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("python", "total = first \\\n    + second\n\nprint(total)\n", [(0, 1)]),
        ("python", "def add(\n    a,\n) -> int:\n    b = a\n    return b\n", [(0, 4)]),
        ("python", "def add(a,\n        b):\n    c = a\n    return c\n", [(0, 3)]),
        ("python", "def add(a):\n    b = a\n    return b\n", []),
        ("typescript", "function add(\n  a: number,\n): number {\n  log(a);\n  return a;\n}\n", [(0, 5)]),
        ("typescript", "users\n  .filter(active)\n  .forEach((user) => {\n    greet(user);\n  });\n", [(0, 4)]),
        ("go", "package a\n\nvar all = first +\n\tsecond", [(2, 3)]),
        ("java", "class A {\n  void add(int a,\n      int b) {\n    log(a);\n  }\n}\n", [(1, 4)]),
    ],
)
def test_an_indented_block_folds_although_it_is_no_region(ranges_of, language, text, expected):
    assert [(first, last) for first, last, kind in ranges_of(text, language) if kind == "indented"] == expected


@pytest.mark.parametrize("language", EXAMPLE_PATHS)
def test_all_ranges_nest_whatever_the_indentation(ranges_of, language):
    random, lines = Random(11), EXAMPLE_PATHS[language].read_text().splitlines(keepends=True)
    for _ in range(5):
        text = "".join(random.choice(["", "", "  ", "\t"]) + line for line in lines)
        ranges = sorted(ranges_of(text, language), key=lambda found: found[0])
        assert "indented" in {kind for _, _, kind in ranges}
        for (first, last, _), (later_first, later_last, _) in combinations(ranges, 2):
            assert first < later_first and (last < later_first or later_last <= last)
