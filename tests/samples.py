"""Code for tests, and ways to mistreat it."""

from functools import reduce
from pathlib import Path

from hypothesis import strategies as st

EXAMPLES = Path(__file__).parents[1] / "examples"
EXAMPLE_PATHS = {
    "java": EXAMPLES / "RetryingDownloader.java",
    "python": EXAMPLES / "log_digest.py",
    "typescript": EXAMPLES / "taskQueue.ts",
    "typescriptreact": EXAMPLES / "SearchBox.tsx",
    "javascript": EXAMPLES / "router.js",
    "go": EXAMPLES / "cache.go",
}
EXAMPLE_PATH = EXAMPLE_PATHS["java"]
EXAMPLE = EXAMPLE_PATH.read_text()

FRAGMENTS = [
    *"{}();\"'\\@\n\r\f\t é\u2028\x1b",
    *("", "/*", "*/", "/**", "//", "///", '"""\n', "\r\n", "\n{\n", "}\n", "} else {\n", "() -> {\n", "new A() {\n"),
    *("case 1:\n", "switch (a) {\n", "// region\n", "// endregion\n", "import a.b;\n", "class B {\n", "void f() {\n"),
]

_SCRIPT_FRAGMENTS = ["`", "${", "/[/", "<a>\n", "</a>", "=> {\n", "describe('a', () => {\n", "export ", "// @flow\n"]
OWN_FRAGMENTS = {
    "java": [],
    "python": [*"[]:#", "'''", "    ", "def f():\n", "class B:\n", "else:\n", "f'{", "# region\n", "# endregion\n"],
    "typescript": [*_SCRIPT_FRAGMENTS, "namespace a {\n", "interface I {\n"],
    "typescriptreact": _SCRIPT_FRAGMENTS,
    "javascript": [*_SCRIPT_FRAGMENTS, "module.exports = {\n", "(function () {\n"],
    "go": [*"`[]", "func (a *A) f() {\n", "const (\n", "type T struct {\n", "package a\n", "import (\n"],
}


def edits_with(fragments):
    sizes = st.sampled_from([0, 0, 1, 5, 80, 600, 100_000])
    return st.tuples(st.integers(0, len(EXAMPLE)), sizes, st.sampled_from(fragments))


edits = edits_with(FRAGMENTS)


def edited(text, edit):
    place, removed, inserted = edit
    place %= len(text) + 1
    return text[:place] + inserted + text[place + removed :]


def any_text(language):
    """Its example after some damage, or a jumble of fragments."""
    example, fragments = EXAMPLE_PATHS[language].read_text(), FRAGMENTS + OWN_FRAGMENTS[language]
    damaged = st.lists(edits_with(fragments), max_size=8).map(lambda damage: reduce(edited, damage, example))
    return damaged | st.lists(st.sampled_from(fragments), max_size=40).map("".join)


any_java = any_text("java")


def line_of(fragment, text=EXAMPLE):
    return text[: text.index(fragment)].count("\n")
