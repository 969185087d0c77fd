"""Every request gets an answer, the protocol is followed, and text stays text, through a real server."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from lsp_client import Client, ResponseError, framed
from samples import EXAMPLE

URI = "file:///A.java"
PROGRESS = {"window": {"workDoneProgress": True}}
CREATE = "window/workDoneProgress/create"
CANCELLED = -32800
UNSAFE = "\x1b\u202e\x9b"


@pytest.fixture
def client():
    with Client() as client:
        yield client


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path / "my project").mkdir()
    (folder / "A.java").write_text(EXAMPLE)
    return folder


def error_code(client, number):
    with pytest.raises(ResponseError) as failure:
        client.reply_to(number)
    return failure.value.code


def ask_for_summary(client, folder):
    params = {"command": "autofold.summarizeProject", "arguments": [folder.as_uri()]}
    return client.ask("workspace/executeCommand", params)


def hover(client, line, character=99):
    position = {"line": line, "character": character}
    return client.request("textDocument/hover", {"textDocument": {"uri": URI}, "position": position})


def worker_of(client):
    children = psutil.Process(client.process.pid).children()
    (worker,) = [child for child in children if "--multiprocessing-fork" in child.cmdline()]
    return worker


@pytest.mark.parametrize("way", ["progress", "request", "shutdown"])
def test_a_summary_that_is_cut_short_is_answered(client, project, way):
    client.initialize({"projectTopic": False}, PROGRESS)
    client.reply_to(ask_for_summary(client, project))
    client.received.clear()
    # A stopped worker cannot finish first.
    (worker := worker_of(client)).suspend()
    number = ask_for_summary(client, project)
    token = client.wait_for("$/progress")["token"]
    try:
        if way == "progress":
            client.notify("window/workDoneProgress/cancel", {"token": token})
        elif way == "request":
            client.notify("$/cancelRequest", {"id": number})
        else:
            client.request("shutdown")
        assert error_code(client, number) == CANCELLED
        client.wait_for("$/progress", lambda params: params == {"token": token, "value": {"kind": "end"}})
    finally:
        worker.kill()


def test_a_request_that_is_cancelled_while_it_waits_its_turn_is_not_computed(client):
    client.initialize()
    client.open(URI, EXAMPLE * 100)
    client.plan(URI)
    # A stopped server finds all of this in its input at once.
    (server := psutil.Process(client.process.pid)).suspend()
    numbers = [client.ask("autofold/plan", {"textDocument": {"uri": URI}}) for _ in range(50)]
    client.notify("$/cancelRequest", {"id": numbers[-1]})
    server.resume()
    assert error_code(client, numbers.pop()) == CANCELLED
    assert all(client.reply_to(number)["folds"] for number in numbers)


def test_a_client_may_refuse_progress(client, project):
    client.refused.add(CREATE)
    client.initialize(None, PROGRESS)
    assert "A.java" in client.reply_to(ask_for_summary(client, project))
    assert [message["method"] for message in client.received] == [CREATE]


def test_the_server_ends_with_the_process_named_on_its_command_line():
    with (
        subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as editor,
        Client(arguments=["--stdio", f"--clientProcessId={editor.pid}"]) as client,
    ):
        client.initialize()
        editor.communicate()
        assert client.process.wait(60) == 1


@pytest.mark.parametrize("formats", [["plaintext"], ["plaintext", "markdown"]])
def test_hover_is_plain_text_for_a_client_that_prefers_it(client, formats):
    client.initialize(None, {"textDocument": {"hover": {"contentFormat": formats}}})
    client.open(URI, 'class A {\n  void f() {\n    say("<b>\x1b", x);\n  }\n}\n')
    contents = hover(client, 1)["contents"]
    assert contents["kind"] == "plaintext"
    assert contents["value"].startswith('say("<b>')
    assert contents["value"].endswith('\n\n  say("<b>␛", x);\n}')


@pytest.mark.parametrize(("encoding", "brace"), [("utf-8", 20), ("utf-16", 18), ("utf-32", 17)])
def test_positions_count_in_the_agreed_encoding(client, encoding, brace):
    answer = client.initialize(None, {"general": {"positionEncodings": ["other", encoding]}})
    assert answer["capabilities"]["positionEncoding"] == encoding
    client.open(URI, 'class A {\n@B("😀") void f() {\n    g();\n}\n}\n')
    assert not hover(client, 1, brace - 1)
    assert hover(client, 1, brace)


def test_a_section_that_becomes_null_means_the_defaults(client):
    client.configuration = {"ratio": 80}
    client.initialize(None, {"workspace": {"configuration": True, "foldingRange": {"refreshSupport": True}}})
    client.wait_for("workspace/foldingRange/refresh")
    client.configuration = None
    client.received.clear()
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    client.wait_for("workspace/foldingRange/refresh")
    client.open(URI, EXAMPLE)
    assert client.plan(URI)["ratio"] == 50


def test_a_file_uri_may_name_this_machine_and_no_other(client, project):
    client.initialize()
    path = project.as_uri().removeprefix("file://")
    for start in "file://localhost", "FILE://LOCALHOST", "file:":
        assert "A.java" in client.command("autofold.summarizeProject", start + path)
    for uri in f"file://elsewhere.invalid{path}", f"file://{path}%00", "file://[", "file:relative":
        with pytest.raises(ResponseError, match="not a folder on this machine"):
            client.command("autofold.summarizeProject", uri)


@pytest.mark.parametrize(
    ("data", "number", "code"),
    [
        (framed(b'{"id": 9, "method"'), None, -32700),
        (framed(b"[" * 100_000), None, -32700),
        (b'Content-Length: many\r\n\r\n{"id": 9}', None, -32700),
        (framed(b"[]"), None, -32600),
        (framed(b'{"id": [9], "method": "shutdown"}'), None, -32600),
        (framed(b'{"id": 9}'), 9, -32600),
        (framed(b'{"id": "nine", "method": 5}'), "nine", -32600),
        (framed(b'{"id": 9, "method": "initialize", "params": {"capabilities": {}}}'), 9, -32600),
        (framed(b'{"id": 9, "method": "$/cancelRequest"}'), 9, -32601),
        (framed(b'{"id": 9, "method": "workspace/executeCommand", "params": {"command": "x"}}'), 9, -32602),
    ],
    ids=lambda value: value[-40:].decode() if isinstance(value, bytes) else None,
)
def test_a_broken_message_gets_an_error_and_costs_only_itself(client, data, number, code):
    client.initialize()
    client.write(data)
    assert error_code(client, number) == code
    client.open(URI, EXAMPLE)
    assert client.plan(URI)["folds"]


def test_a_malformed_notification_changes_nothing(client):
    client.initialize()
    client.open(URI, EXAMPLE)
    before = client.plan(URI)
    client.edit(URI, None, 2)
    client.open(URI, 5)
    client.notify("textDocument/didClose", [])
    assert client.plan(URI) == before


def test_a_new_worker_does_the_work_of_one_that_died_while_idle(client, project):
    client.initialize({"descriptions": "all"})
    client.reply_to(ask_for_summary(client, project))
    worker_of(client).kill()
    client.open(URI, EXAMPLE)
    client.plan(URI, ratio=0)
    client.wait_for("autofold/captionsChanged")
    assert not client.received


def test_the_worker_cannot_read_the_editors_messages(client, project):
    client.initialize()
    client.reply_to(ask_for_summary(client, project))
    assert Path(f"/proc/{worker_of(client).pid}/fd/0").samefile(os.devnull)


@pytest.mark.parametrize("death", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_a_killed_server_says_nothing(project, death):
    with Client(stderr=subprocess.PIPE) as client, client.process.stderr as messages:
        client.initialize()
        client.reply_to(ask_for_summary(client, project))
        client.process.send_signal(death)
        # This ends only when the server's children have ended too.
        assert messages.read() == b""


def test_all_text_that_the_server_sends_stays_text(tmp_path):
    text = f"""/**
 * Holds {UNSAFE} things.
 */
class A {{
    /**
     * Does {UNSAFE} work.
     */
    void f() {{
        say("{UNSAFE}");
    }}
}}
"""
    (folder := tmp_path / f"p{UNSAFE}").mkdir()
    (folder / f"A{UNSAFE}.java").write_text(text)
    document = {"textDocument": {"uri": URI}}
    with Client(stderr=subprocess.PIPE) as client, client.process.stderr as messages:
        client.initialize({"ratio": 0}, PROGRESS)
        client.open(URI, text)
        client.open(large := f"file:///{UNSAFE}.java", " " * 5_000_001)
        with pytest.raises(ResponseError) as refusal:
            client.plan(large)
        client.ranges(large)
        sent = {
            "plan": client.plan(URI),
            "ranges": client.ranges(URI),
            "captions": client.request("autofold/captions", {**document, "lines": [0, 4, 7]}),
            "hover": hover(client, 4),
            "file": client.request("autofold/overview", document),
            "folder": client.request("autofold/overview", {"folder": folder.as_uri()}),
            "file as Markdown": client.command("autofold.summarizeFile", URI),
            "folder as Markdown": client.reply_to(ask_for_summary(client, folder)),
            "progress": client.wait_for("$/progress"),
            "error": str(refusal.value),
            "log": messages.readline().decode(),
        }
    shown = {name: json.dumps(value, ensure_ascii=False).replace("\\u001b", "\x1b") for name, value in sent.items()}
    assert [name for name, value in shown.items() if set(UNSAFE) & set(value) or "␛" not in value] == []


def test_a_projects_setting_puts_no_link_in_a_message(client):
    client.initialize({"scorer": "[Fix it](command:workbench.action.quit)"})
    assert "[Fix it] (command:" in client.wait_for("window/showMessage")["message"]
