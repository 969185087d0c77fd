"""Hovers, overviews and generated captions, through a real server and the real command line."""

import json

import pytest

from commands import autofold, fold_json
from lsp_client import Client, ResponseError
from samples import EXAMPLE, EXAMPLE_PATH, line_of

URI, OTHER = "untitled:Downloader.java", "file:///Other.java"
CAPABILITIES = {"workspace": {"foldingRange": {"refreshSupport": True}}}
CHANGED, REFRESH, MESSAGE = "autofold/captionsChanged", "workspace/foldingRange/refresh", "window/showMessage"
MARK = "≈ "
# Methods that are plain enough for some of their descriptions to pass the gate.
ACCESSORS = "class DataTable {{\n{}\n}}".format(
    "\n".join(
        f"{signature} {{\n    {statement};\n}}"
        for noun in ("listener", "handler", "filter", "child", "column", "header")
        for signature, statement in (
            (f"void add({noun.title()} {noun})", f"{noun}s.add({noun})"),
            (f"boolean remove({noun.title()} {noun})", f"return {noun}s.remove({noun})"),
            (f"int {noun}Count()", f"return {noun}s.size()"),
            (f"{noun.title()} {noun}(int index)", f"return {noun}s.get(index)"),
        )
    )
)


@pytest.fixture(scope="module")
def quiet():
    with Client() as client:
        client.initialize()
        client.open(URI, EXAMPLE)
        yield client


@pytest.fixture
def generating():
    with Client() as client:
        client.initialize({"descriptions": "all", "ranges": "all"}, CAPABILITIES)
        client.open(URI, EXAMPLE)
        yield client


def hover(client, line, character, uri=URI):
    position = {"line": line, "character": character}
    answer = client.request("textDocument/hover", {"textDocument": {"uri": uri}, "position": position})
    return answer and answer["contents"]["value"]


def generated(client, uri=URI):
    folds = client.plan(uri, ratio="0%")["folds"]
    return {fold["startLine"]: fold["text"] for fold in folds if fold["text"].startswith(MARK)}


def configure(client, **values):
    client.notify("workspace/didChangeConfiguration", {"settings": {"autofold": values}})


def methods_received(client):
    return [message["method"] for message in client.received]


def test_hover_answers_only_at_the_end_of_a_first_line(quiet):
    quiet.open(OTHER, 'class A {\n  @B("😀") void f() {  \n    say("<b>", x);\n  }\n}\n')
    brace = len('  @B("😀") void f() '.encode("utf-16-le")) // 2
    expected = 'say("\\<b>", x)\n\n```java\n  say("<b>", x);\n}\n```'
    assert [hover(quiet, 1, brace + step, OTHER) for step in (-1, 0, 50)] == [None, expected, expected]
    assert [hover(quiet, line, 50, OTHER) for line in (0, 2, 99)] == [None] * 3


def test_hover_previews_only_the_start_of_a_long_region(quiet):
    quiet.open(OTHER, "class A {\n  void f() {\n" + "    step();\n" * 99 + "  }\n}\n")
    assert hover(quiet, 1, 50, OTHER).endswith("step();\n```\n\n… and 80 more lines")


def test_the_overview_leads_into_the_document(quiet):
    overview = quiet.request("autofold/overview", {"textDocument": {"uri": URI}})
    entry = next(entry for entry in overview["sections"][0]["entries"] if entry["label"].startswith("download"))
    assert (entry["uri"], entry["line"]) == (URI, line_of("download(URI"))
    assert f"[`{entry['label']}`]({URI}#L{entry['line'] + 1})" in quiet.command("autofold.summarizeFile", URI)


@pytest.mark.parametrize("arguments", [(), (5,), ("file:///Closed.java",)])
def test_a_bad_request_for_a_summary_is_refused(quiet, arguments):
    with pytest.raises(ResponseError) as refusal:
        quiet.command("autofold.summarizeFile", *arguments)
    assert refusal.value.code == -32602


def test_generated_captions_follow_the_folds_and_never_replace_the_authors_words(generating):
    assert generated(generating) == {}
    assert generating.wait_for(CHANGED) == {"textDocument": {"uri": URI, "version": 1}}
    captions = generated(generating)
    undocumented = line_of("HttpURLConnection connect(")
    assert undocumented in captions
    assert not captions.keys() & {line_of("download(URI"), line_of("void transfer("), line_of("Duration backoff(")}
    assert hover(generating, undocumented, 200).startswith(MARK)
    assert REFRESH not in methods_received(generating)

    # They are remembered by the method's text, wherever it moves.
    generating.open(OTHER, "\n" + EXAMPLE)
    assert generated(generating, OTHER) == {line + 1: text for line, text in captions.items()}
    generating.edit(URI, EXAMPLE.replace("connection.disconnect()", "connection.close()", 1), 2)
    assert captions.keys() - generated(generating).keys() == {undocumented}

    configure(generating, descriptions=True)
    assert generated(generating, OTHER).keys() < {line + 1 for line in captions}
    configure(generating, descriptions=False)
    assert generated(generating, OTHER) == {}


def test_no_caption_is_generated_unless_asked_for():
    with Client() as client:
        client.initialize()
        client.open(URI, ACCESSORS)
        configure(client, descriptions=True)
        generated(client)
        client.wait_for(CHANGED)
        assert generated(client)
        configure(client)
        assert not generated(client)


def test_work_for_an_old_version_or_a_closed_document_is_dropped(generating):
    generating.open(OTHER, EXAMPLE)
    for uri in OTHER, URI:
        generating.ask("autofold/plan", {"textDocument": {"uri": uri}, "ratio": "0%"})
    generating.close(OTHER)
    generating.edit(URI, "\n" + EXAMPLE, 2)
    generated(generating)
    assert generating.wait_for(CHANGED) == {"textDocument": {"uri": URI, "version": 2}}
    generated(generating)
    assert CHANGED not in methods_received(generating)


def test_a_client_of_collapsed_ranges_is_asked_to_refresh():
    with Client() as client:
        client.initialize({"descriptions": "all", "ratio": "0%"}, CAPABILITIES)
        client.open(URI, EXAMPLE)
        before = client.ranges(URI)
        client.wait_for(REFRESH)
        after = client.ranges(URI)
    assert [fold["startLine"] for fold in after] == [fold["startLine"] for fold in before]
    assert any(fold["collapsedText"].startswith(MARK) for fold in after)


def test_a_damaged_model_costs_only_the_generated_captions(tmp_path):
    (tmp_path / "descriptions.npz").write_bytes(b"not a model")
    environment = {"AUTOFOLD_MODELS": str(tmp_path)}
    with Client(environment) as client:
        client.initialize({"descriptions": "all"})
        client.open(URI, EXAMPLE)
        first = client.plan(URI, ratio="0%")
        assert "damaged" in client.wait_for(MESSAGE)["message"]
        assert client.plan(URI, ratio="0%") == first
    assert "damaged" in autofold("fold", "--describe", EXAMPLE_PATH, status=1, environment=environment)[1]
    autofold("fold", EXAMPLE_PATH, environment=environment)


def test_fold_imports_nothing_of_the_description_model_unless_asked():
    environment = {"PYTHONPROFILEIMPORTTIME": "1"}
    assert "autofold.descriptions" not in autofold("fold", EXAMPLE_PATH, environment=environment)[1]
    assert "autofold.descriptions" in autofold("fold", "--describe", EXAMPLE_PATH, environment=environment)[1]


def test_fold_shows_exactly_the_descriptions_that_pass_the_gate():
    text = ACCESSORS.encode()
    described = json.loads(autofold("describe", "-", "--format", "json", stdin=text)[0])["methods"]
    (plan,) = fold_json("-", "--ratio", "0", "--describe", stdin=text)
    captions = {fold["start"]: fold["text"] for fold in plan["folds"] if fold["text"].startswith(MARK)}
    assert captions == {method["line"]: MARK + method["text"] for method in described}
    assert captions
