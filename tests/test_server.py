"""Drives a real `autofold serve` over stdio."""

import subprocess
import sys

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commands import fold_json
from lsp_client import Client, ResponseError
from samples import EXAMPLE, EXAMPLE_PATH, edited, edits, line_of
from soak import soak

URI, OTHER = "file:///A.java", "jdt://contents/lib.jar/a/B.class?=project"
CAPABILITIES = {
    "workspace": {"configuration": True, "foldingRange": {"refreshSupport": True}},
    "window": {"workDoneProgress": True},
}
REFRESH, MESSAGE = "workspace/foldingRange/refresh", "window/showMessage"


@pytest.fixture(scope="module")
def running():
    with Client() as client:
        client.initialize(None, CAPABILITIES)
        yield client


@pytest.fixture
def client(running):
    configure(running)
    running.command("autofold.setRatio", 50)
    running.open(URI, EXAMPLE)
    running.plan(URI)
    running.received.clear()
    return running


def configure(client, **values):
    client.notify("workspace/didChangeConfiguration", {"settings": {"autofold": values}})


def spans(folds):
    return [(fold["startLine"], fold["endLine"]) for fold in folds]


def command_line_folds(*arguments):
    (plan,) = fold_json(EXAMPLE_PATH, *arguments)
    return [(fold["start"] - 1, fold["end"] - 1, fold["text"]) for fold in plan["folds"] if fold["collapsed"]]


def folds(plan):
    return [(fold["startLine"], fold["endLine"], fold["text"]) for fold in plan["folds"]]


def test_open_edit_change_the_ratio_and_close(client):
    first = client.plan(URI)
    assert folds(first) == command_line_folds()
    assert spans(client.ranges(URI)) == spans(first["folds"])
    assert all(fold["collapsedText"] for fold in client.ranges(URI))

    client.edit(URI, "\n\n" + EXAMPLE, 7)
    second = client.plan(URI)
    assert (second["version"], second["lines"]) == (7, first["lines"] + 2)
    assert second["folds"][0]["startLine"] == first["folds"][0]["startLine"] + 2

    client.command("autofold.setRatio", "100%")
    client.wait_for(REFRESH)
    assert client.ranges(URI) == []

    client.close(URI)
    with pytest.raises(ResponseError, match=r"A\.java is not open"):
        client.plan(URI)


def test_a_ratio_can_be_for_one_document_or_one_request(client):
    client.open(OTHER, EXAMPLE)
    client.command("autofold.setRatio", 0, OTHER)
    assert (client.plan(URI)["ratio"], client.plan(OTHER)["ratio"], client.plan(OTHER, ratio=0.7)["ratio"]) == (
        50,
        0,
        70,
    )
    client.command("autofold.setRatio", 30)
    assert client.plan(OTHER)["ratio"] == 30


def test_kept_lines_come_on_top_of_the_budget(client):
    line = line_of("return maxAttempts;")
    plain, kept = client.plan(URI), client.plan(URI, keepLines=[line, 10**30])
    assert set(spans(plain["folds"])) - set(spans(kept["folds"])) == {(line - 1, line + 1)}
    assert kept["visible"] == plain["visible"] + 2


def offered(plan):
    return [fold for fold in plan["folds"] if fold["kind"] != "members"]


def test_settings_apply_live(client):
    configure(client, ratio="35%", scorer="largest")
    assert folds(client.plan(URI)) == command_line_folds("--ratio", "35", "--scorer", "largest")
    client.wait_for(REFRESH)

    configure(client, ranges="all", foldFields=True)
    (plan,) = fold_json(EXAMPLE_PATH, "--fold-fields")
    assert "fields" in {fold["kind"] for fold in plan["folds"]}
    regions = [fold for fold in client.ranges(URI) if fold.get("kind") != "indented"]
    assert spans(regions) == [(fold["start"] - 1, fold["end"] - 1) for fold in offered(plan)]


def test_settings_are_fetched_from_a_client_that_only_announces_a_change(client):
    client.configuration = {"ratio": 80}
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    client.wait_for(REFRESH)
    client.configuration = None
    assert client.plan(URI)["ratio"] == 80


@pytest.mark.parametrize(
    ("key", "value"), [("ratio", "half"), ("scorer", "tassal"), ("descriptions", 1), ("ranges", [])]
)
def test_a_bad_setting_is_reported_and_the_rest_apply(client, key, value):
    before = client.plan(URI, ratio=0)
    configure(client, **{key: value, "foldFields": True})
    assert f"autofold.{key}" in client.wait_for(MESSAGE)["message"]
    assert client.plan(URI)["ratio"] == 50
    assert client.plan(URI, ratio=0)["visible"] < before["visible"]


@pytest.mark.parametrize(
    ("method", "params", "message"),
    [
        ("autofold/plan", None, "URI"),
        ("autofold/plan", {"textDocument": {"uri": 5}}, "URI"),
        ("autofold/plan", {"textDocument": {"uri": URI}, "ratio": 101}, "50%"),
        ("autofold/plan", {"textDocument": {"uri": URI}, "keepLines": ["a"]}, "keepLines"),
        ("textDocument/foldingRange", {}, "malformed"),
        ("textDocument/foldingRange", {"textDocument": {"uri": "file:///etc/hostname"}}, "not open"),
        ("workspace/executeCommand", {"command": "autofold.setRatio"}, "takes"),
        ("workspace/executeCommand", {"command": "autofold.setRatio", "arguments": [True]}, "50%"),
        ("workspace/executeCommand", {"command": "autofold.setRatio", "arguments": [9, "x:y"]}, "not open"),
    ],
)
def test_a_bad_request_costs_only_itself(client, method, params, message):
    with pytest.raises(ResponseError, match=message) as failure:
        client.request(method, params)
    assert failure.value.code == -32602
    assert client.plan(URI)["ratio"] == 50


def test_a_file_past_the_limit_keeps_the_editors_own_folding(client):
    client.edit(URI, " " * 5_000_001, 2)
    assert client.ranges(URI) is None
    with pytest.raises(ResponseError, match=r"A\.java: larger than the limit of 5 MB"):
        client.plan(URI)


@settings(max_examples=25)
@given(st.lists(edits, min_size=1, max_size=5))
def test_after_any_edits_the_folds_equal_those_of_a_fresh_open(running, changes):
    text = EXAMPLE
    running.open(URI, text)
    for version, change in enumerate(changes, 2):
        running.plan(URI)
        text = edited(text, change)
        running.edit(URI, text, version)
    running.open(OTHER, text, version)
    assert running.plan(URI) == running.plan(OTHER)


def test_the_range_limit_keeps_the_largest_ranges():
    with Client() as client:
        limits = {"textDocument": {"foldingRange": {"rangeLimit": 3, "lineFoldingOnly": True}}}
        client.initialize({"ranges": "all"}, limits)
        client.open(URI, EXAMPLE)
        sizes = sorted(fold["end"] - fold["start"] for fold in offered(fold_json(EXAMPLE_PATH)[0]))
        assert sorted(last - first for first, last in spans(client.ranges(URI))) == sizes[-3:]
        assert not any("Character" in key for fold in client.ranges(URI) for key in fold)


def start_in_project(client, folder, file_count):
    for number in range(file_count):
        (folder / f"A{number}.java").write_text(EXAMPLE)
    client.initialize({"scorer": "topic"}, CAPABILITIES, rootUri=folder.as_uri())


def progress(client, kind):
    return client.wait_for("$/progress", lambda params: params["value"]["kind"] == kind)


def test_the_project_topic_applies_only_to_documents_opened_after_it(tmp_path):
    early, late = (tmp_path / "A0.java").as_uri(), (tmp_path / "A1.java").as_uri()
    with Client() as client:
        start_in_project(client, tmp_path, 30)
        client.open(early, EXAMPLE)
        before = client.plan(early)
        progress(client, "end")
        client.open(late, EXAMPLE)
        assert folds(client.plan(late)) == command_line_folds("--scorer", "topic", "--project", tmp_path)
        assert spans(client.plan(late)["folds"]) != spans(before["folds"])
        client.edit(early, EXAMPLE + " ", 2)
        client.edit(early, EXAMPLE, 1)
        assert client.plan(early) == before
        assert REFRESH not in [message["method"] for message in client.received]


def test_learning_the_project_topic_can_be_cancelled(tmp_path):
    with Client() as client:
        start_in_project(client, tmp_path, 900)
        client.notify("window/workDoneProgress/cancel", {"token": progress(client, "begin")["token"]})
        progress(client, "end")
        client.open(uri := (tmp_path / "A0.java").as_uri(), EXAMPLE)
        assert folds(client.plan(uri)) == command_line_folds("--scorer", "topic")


def test_a_damaged_model_is_reported_and_ordinary_ranges_still_work(tmp_path):
    (tmp_path / "scorer.npz").write_text("damaged")
    with Client({"AUTOFOLD_MODELS": str(tmp_path)}) as client:
        client.initialize({"ranges": "all"})
        assert "damaged" in client.wait_for(MESSAGE)["message"]
        client.open(URI, EXAMPLE)
        assert client.ranges(URI)
        with pytest.raises(ResponseError, match="damaged"):
            client.plan(URI)


@pytest.mark.parametrize(("is_shut_down", "status"), [(True, 0), (False, 1)])
def test_the_life_cycle_follows_the_specification(is_shut_down, status):
    def error_code():
        with pytest.raises(ResponseError) as failure:
            client.ranges(URI)
        return failure.value.code

    with Client() as client:
        assert error_code() == -32002
        client.initialize()
        if is_shut_down:
            client.request("shutdown")
            assert error_code() == -32600
        client.notify("exit")
        assert client.process.wait(60) == status


@pytest.mark.parametrize("death", ["input closes", "editor's process ends", "server is killed"])
def test_no_process_outlives_the_editor(tmp_path, death):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor, Client() as client:
        client.initialize(None, CAPABILITIES, processId=editor.pid, rootUri=tmp_path.as_uri())
        progress(client, "end")
        children = psutil.Process(client.process.pid).children(recursive=True)
        assert children
        if death == "input closes":
            client.process.stdin.close()
        elif death == "server is killed":
            client.process.kill()
        else:
            editor.kill()
            editor.wait()
        client.process.wait(60)
        editor.kill()
        _, alive = psutil.wait_procs(children, 20)
        assert all(child.status() == psutil.STATUS_ZOMBIE for child in alive)


def test_a_short_soak_gets_every_answer_from_the_right_text():
    with Client() as client:
        sent, _ = soak(client, 400)
    assert set(sent) == {"open", "edit", "plan", "ranges", "cancel", "bad", "close"}
