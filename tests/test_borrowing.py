"""Undocumented functions borrow a sentence only where it is sure to hold."""

import json

import pytest

from autofold.analysis import Analysis, language_id_of
from autofold.project.door import ProjectIndex
from autofold.system.sources import Folder
from autofold.system.steps import finish
from autofold.text.source import Source
from commands import autofold, fold_json
from lsp_client import Client
from sample_project import write_files

CHANGED = "autofold/captionsChanged"
SENTENCE = "Takes the next token off the queue"
LEXER = f"package a;\npublic interface Lexer {{\n  /** {SENTENCE}. */\n  Token next(int mode);\n}}\n"
FAST = "package a;\nclass Fast implements Lexer {\npublic Token next(int mode) {\nskip();\nreturn scan();\n}\n}\n"
CAPTION = f"as Lexer.next: {SENTENCE}"


def lenders(analysis):
    return {method.name: method.lender for method in analysis.described_methods(False) if method.lender}


def borrowed(folder, files):
    """By name, what the functions of the last file borrow from."""
    index, path = ProjectIndex(Folder(write_files(folder, files))), list(files)[-1]
    finish(index.update())
    return lenders(Analysis(Source.from_text(files[path]), language_id_of(path)).borrow(index.lender().loans(path)))


@pytest.mark.parametrize(
    ("base", "method", "borrows"),
    [
        ("DOC void put(java.util.List<T> a);", "void put(final List<String> b) { go(); }", True),
        ("DOC void put(int a); /** Other words. */ void put(long a);", "void put(int a) { go(); }", True),
        ("DOC void put(T a);", "@Override void put(String a) { go(); }", True),
        ("DOC void put(int a);", "/** {@inheritDoc} */ void put(int a) { go(); }", True),
        ("DOC void put(T a);", "void put(String a) { go(); }", False),
        ("DOC void put(int a);", "void put(long a) { go(); }", False),
        ("DOC void put(int a); void put(long a);", "@Override void put(long a) { go(); }", False),
        ("DOC void put(T a); DOC void put(U a);", "@Override void put(String a) { go(); }", False),
        ("DOC private void put() {}", "void put() { go(); }", False),
        ("DOC static void put() {}", "static void put() { go(); }", False),
        ("DOC void put();", "void put() { throw new UnsupportedOperationException(); }", False),
        ("DOC void put();", 'void put() { log.error("cannot put into a view"); }', False),
        ("DOC void put();", "void put() { if (full) throw new Full(); go(); }", True),
        ("DOC void put() { send(); }", "void put() { check(); send(); }", True),
        ("DOC void put() { send(); }", "void put() { state = SENT; }", False),
        ("DOC boolean put() { return false; }", "boolean put() { check(); return send(); }", False),
        ("DOC int put();", "int put() { return Flags.DONE | LAST; }", False),
        ("DOC int put(int a);", "int put(int a) { return a; }", False),
        ("DOC int put();", "int put() { return size; }", True),
        ("/** Storing things. */ void put();", "void put() { go(); }", False),
        ("DOC List put();", "List put() { return Collections.emptyList(); }", False),
        ("/** Writes this Base without markup. */ void put() { send(); }", "void put() { mark(); send(); }", False),
        ("DOC void put();", 'void put() { log.warn("put on a stub"); return; }', False),
        ("DOC Object put();", "Object put() { return null; }", False),
        ("DOC void put();", "{ new Other() { void put() { go(); } }; }", False),
        ("/** Does nothing by default. */ void put() {}", "void put() { go(); }", False),
    ],
)
def test_java_overrides(tmp_path, base, method, borrows):
    files = {
        "a/Base.java": f"package a; public class Base<T, U> {{ {base.replace('DOC', f'/** {SENTENCE}. */')} }}",
        "a/Middle.java": "package a; public class Middle extends Base<String, Long> {}",
        "b/Middle.java": "package b; public class Middle {}",
        "b/Leaf.java": f"package b; import a.Middle; class Leaf extends Middle {{ {method} }}",
    }
    assert borrowed(tmp_path, files) == ({"put": "Base.put"} if borrows else {})


def test_python_overrides(tmp_path):
    methods = "".join(
        f'    def {name}(self):\n        """{SENTENCE}."""\n' for name in ("take", "size", "__own", "__init__")
    )
    files = {
        "p/__init__.py": "from .base import Base",
        "p/base.py": f"class Base:\n{methods}",
        "leaf.py": """import p, other
class Leaf(p.Base[int]):
    def __init__(self): go()
    def take(self): go()
    def __own(self): go()
    @property
    def size(self): return go()
    @size.setter
    def size(self, size): go()
class Stranger(other.Base):
    def size(self): go()
""",
    }
    assert borrowed(tmp_path, files) == {"take": "Base.take"}


def test_script_overrides(tmp_path):
    files = {
        "lexer.ts": f"export interface Lexer {{\n/** {SENTENCE}. */\nnext(): void }}",
        "base.js": f"class Base {{\n/** {SENTENCE}. */\ntake() {{}} }}\nmodule.exports = Base;",
        "leaf.ts": """import Parent from './base'; import type { Lexer as L } from './lexer';
            class Leaf extends Parent implements L { next() { go(); } take = () => { go(); }; other() { go(); } }""",
    }
    assert borrowed(tmp_path, files) == {"next": "Lexer.next", "take": "Base.take"}


@pytest.mark.parametrize(
    ("interface", "code", "borrows"),
    [
        ("Next() (Token, error)", "func (f *F) Next() (t lex.Token, err error) { return scan() }", True),
        ("Next() (Token, error)", "type Token int\nfunc (f *F) Next() (Token, error) { return scan() }", False),
        ("Next() Token\nPeek()", "func (f *F) Next() lex.Token { return scan() }", False),
        ("Next() Token\nio.Closer", "func (f *F) Next() lex.Token { return scan() }", False),
        ("Next() error", "func (f *F) Next() error { return scan() }", False),
        ("Next() error", "var _ lex.Lexer = (*F)(nil)\nfunc (f *F) Next() error { return scan() }", True),
    ],
)
def test_go_interfaces(tmp_path, interface, code, borrows):
    files = {
        "go.mod": "module x.io/m",
        "lex/lex.go": f"package lex\ntype Token int\ntype Lexer interface {{\n// {SENTENCE}.\n{interface}\n}}",
        "f.go": f'package m\nimport "x.io/m/lex"\ntype F struct{{}}\n{code}',
    }
    assert borrowed(tmp_path, files) == ({"Next": "Lexer.Next"} if borrows else {})


CALLEES = {
    "java": "class A {{ /** {0}. */ int take(int a, int b) {{}} {1} }}",
    "python": 'def take(a, b):\n    """{0}."""\nclass A:\n    def own(self, a):\n        """{0}."""\n{1}',
    "typescript": "/** {0}. */\nfunction take(a, b) {{}}\nconst o = {{\n/** {0}. */\nhidden(a) {{}} }};\n{1}",
    "go": "package a\n// {0}.\nfunc (q *Q) take(a, b int) int {{}}\n{1}",
}


@pytest.mark.parametrize(
    ("language", "code", "lender"),
    [
        ("java", "int f(int x, int y) { return take(x, y); }", "A.take"),
        ("java", "int f(int x, int y) { return this.take(x, y); } int take(long a, long b) {}", "A.take"),
        ("java", "int f(short x, short y) { return take(x, y); } int take(long a, long b) {}", None),
        ("java", "int f(int x, int y) { return take(y, x); }", None),
        ("java", "int f(int x) { return take(x, 0); }", None),
        ("java", "int f(int x, int y, int z) { return take(x, y); }", None),
        ("java", "int f(int x, int y) { return -take(x, y); }", None),
        ("java", "int f(int x, int y) { return other.take(x, y); }", None),
        ("java", "int f(int x, int y) { lock(); return take(x, y); }", None),
        ("python", "def f(a, b):\n    return take(a, b=b)", "take"),
        ("python", "    async def f(self, x):\n        return await self.own(x)", "A.own"),
        ("python", "def f(a, b):\n    return take(a=b, b=a)", None),
        ("python", "def f(a):\n    return take(a)", None),
        ("python", "def f(take, b):\n    return take(take, b)", None),
        ("python", "    def f(self, x):\n        return own(x)", None),
        ("typescript", "export const f = (x: number, y: number) => take(x, y);", "take"),
        ("typescript", "function f(x) { return hidden(x); }", None),
        ("typescript", "function f({ x }, y) { return take(x, y); }", None),
        ("go", "func (p *Q) f(x, y int) int { return p.take(x, y) }", "Q.take"),
        ("go", "func (p *R) f(x, y int) int { return p.take(x, y) }", None),
    ],
)
def test_hand_overs_within_a_file(language, code, lender):
    analysis = Analysis(Source.from_text(CALLEES[language].format(SENTENCE, code)), language)
    assert lenders(analysis) == ({"f": lender} if lender else {})


def test_each_of_many_hand_overs_borrows_its_own_sentence():
    pair = "/** Opens door number {0}. */ void run{0}(int x) {{}}\nvoid go{0}(int x) {{\nrun{0}(x);\n}}\n"
    analysis = Analysis(Source.from_text("class A {\n" + "".join(map(pair.format, range(100))) + "}\n"), "java")
    captions = [analysis.caption(region) for region in analysis.plan(0).collapsed]
    assert captions == [f"calls A.run{number}: Opens door number {number}" for number in range(100)]


def test_a_hand_over_to_another_file(tmp_path):
    files = {
        "queue.py": f'def take(a):\n    """{SENTENCE}."""\ndef peek(a):\n    """Returns the first token."""',
        "lexer.py": "from queue import take as t, peek\ndef f(x):\n    return t(x)\ndef drops(x):\n    peek(x)",
    }
    assert borrowed(tmp_path, files) == {"f": "take"}


def test_fold_borrows_within_a_file_on_its_own():
    code = f"class A {{\n/** {SENTENCE}. */\nabstract int take(int a);\nint f(int x) {{\nreturn take(x);\n}}\n}}"
    assert f"calls A.take: {SENTENCE}" in autofold("fold", "-", "--ratio", "0", stdin=code.encode())[0]


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path / "project", {"a/Lexer.java": LEXER, "a/Fast.java": FAST})


def test_commands_borrow_with_a_project_or_a_folder(project, tmp_path):
    file = project / "a/Fast.java"
    assert CAPTION not in autofold("fold", file, "--ratio", "0")[0]
    assert CAPTION in autofold("fold", "Fast.java", "--ratio", "0", "--project", "..", cwd=file.parent)[0]
    assert CAPTION in [fold.get("text") for fold in fold_json(project, "--ratio", "0")[0]["folds"]]
    assert CAPTION in autofold("summarize", file, "--project", project)[0]
    assert f"Fast.java:3: next: {SENTENCE} (from Lexer.next)\n" in autofold("describe", project)[0]
    (method,) = json.loads(autofold("describe", file, "--project", project, "--format", "json")[0])["methods"]
    assert (method["source"], method["lender"], method["text"]) == ("borrowed", "Lexer.next", SENTENCE)
    autofold("browse", project, "--output", tmp_path / "site")
    assert any(CAPTION in script.read_text() for script in tmp_path.glob("site/files/*.js"))


def test_the_server_follows_edits_and_the_disk_without_moving_a_fold(project):
    fast, lexer = ((project / f"a/{name}.java").as_uri() for name in ("Fast", "Lexer"))

    def caption():
        (fold,) = client.plan(fast, ratio=0)["folds"]
        return fold["startLine"], fold["text"]

    def next_caption():
        client.wait_for(CHANGED, lambda params: params["textDocument"]["uri"] == fast)
        return caption()

    with Client() as client:
        watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
        client.initialize(capabilities=watching, rootUri=project.as_uri())
        (registration,) = client.wait_for("client/registerCapability")["registrations"]
        assert registration["registerOptions"]["watchers"][0]["globPattern"].startswith("**/*.{java,py,")
        client.open(fast, FAST)
        assert next_caption() == (2, CAPTION)

        client.edit(fast, "// Moved down.\n" + FAST, 2)
        assert caption() == (3, CAPTION)

        client.open(lexer, LEXER.replace("queue", "stack"))
        assert next_caption() == (3, CAPTION.replace("queue", "stack"))
        client.close(lexer)
        assert next_caption() == (3, CAPTION)

        (project / "a/Lexer.java").write_text(LEXER.replace("queue", "heap"))
        client.notify("textDocument/didSave", {"textDocument": {"uri": lexer}})
        assert next_caption() == (3, CAPTION.replace("queue", "heap"))

        (project / "a/Lexer.java").unlink()
        client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": lexer, "type": 3}]})
        line, text = next_caption()
        assert (line, "Lexer" in text) == (3, False)
