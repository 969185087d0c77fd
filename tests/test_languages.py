"""Every language through the real command and the real server."""

import json

import pytest

from autofold.analysis import LANGUAGE_IDS
from autofold.planning.ratio import DEFAULT_RATIO
from commands import autofold
from lsp_client import Client
from marked import folds_of
from promises import read
from samples import EXAMPLE_PATHS

# A function of each example, and the start of its author's sentence.
DOCUMENTED = {
    "java": ("download", "Fetches a file"),
    "python": ("digest", "Groups requests by route"),
    "typescript": ("add", "Queues a task"),
    "typescriptreact": ("SearchBox", "Suggests results"),
    "javascript": ("createRouter", "Makes a listener"),
    "go": ("Put", "Put stores a value"),
}
each_example = pytest.mark.parametrize(("language", "path"), EXAMPLE_PATHS.items(), ids=list(EXAMPLE_PATHS))


@pytest.fixture(scope="module")
def server():
    with Client() as client:
        client.initialize()
        yield client


def open_unsaved(server, language, text):
    uri = f"untitled:{language}-{hash(text)}"
    server.notify(
        "textDocument/didOpen", {"textDocument": {"uri": uri, "languageId": language, "version": 1, "text": text}}
    )
    return uri


@each_example
def test_an_example_parses(language, path):
    syntax = read(path.read_text(), language=language).syntax
    assert not syntax.language.parser.parse(syntax.source.data).root_node.has_error


@each_example
def test_fold_goes_by_the_extension_or_by_the_option(language, path):
    folded, _ = autofold("fold", path)
    assert 0.4 <= folded.count("\n") / path.read_text().count("\n") <= 0.5
    assert "▸" in folded
    assert autofold("fold", "--language", language, "-", stdin=path.read_bytes())[0] == folded


@each_example
def test_summarize_and_describe_give_the_authors_sentences(language, path):
    name, sentence = DOCUMENTED[language]
    entries = json.loads(autofold("summarize", "--format", "json", path)[0])["sections"][0]["entries"]
    (entry,) = (entry for entry in entries if f"{name}(" in entry["label"])
    assert entry["text"].startswith(sentence)
    assert f"{path}:{entry['line']}: {name}: {sentence}" in autofold("describe", path)[0]


def test_an_extension_counts_in_any_case_and_the_option_overrides_it(tmp_path):
    for name in "A.PY", "a.java":
        (tmp_path / name).write_text("def f():\n    x()\n    y()\n")
    assert autofold("fold", "--ratio", "0", tmp_path / "A.PY")[0].startswith("def f(): …")
    assert autofold("fold", "--ratio", "0", "--language", "python", tmp_path / "a.java")[0].startswith("def f(): …")


@pytest.mark.parametrize("command", ["fold", "summarize", "describe"])
def test_an_unknown_extension_is_refused_by_name(command, tmp_path):
    (path := tmp_path / "notes.cobol").write_text("class A {\n}\n")
    output, messages = autofold(command, path, status=1)
    assert not output
    assert "notes.cobol" in messages and "--language" in messages


@pytest.mark.parametrize("language", LANGUAGE_IDS)
def test_the_server_goes_by_the_language_id(server, language):
    text = EXAMPLE_PATHS[language.replace("javascriptreact", "javascript")].read_text()
    reading = read(text, language=language)
    expected = [folds_of(text, language)[region][:2] for region in reading.plan(DEFAULT_RATIO).collapsed]
    ranges = server.ranges(open_unsaved(server, language, text))
    assert [(fold["startLine"], fold["endLine"]) for fold in ranges] == expected


@each_example
def test_a_hover_shows_the_hidden_code(server, language, path):
    text = path.read_text()
    line = next(first for first, _, kind in folds_of(text, language) if kind == "method")
    header, first_hidden = text.split("\n")[line : line + 2]
    document = {"uri": open_unsaved(server, language, text + "\n")}
    hover = server.request(
        "textDocument/hover", {"textDocument": document, "position": {"line": line, "character": len(header)}}
    )
    assert first_hidden.strip() in hover["contents"]["value"]
