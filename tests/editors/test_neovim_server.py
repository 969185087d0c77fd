"""How the plugin starts the server, and what it does when the server fails."""

import sys
from signal import SIGKILL, SIGTERM

import pytest

from expected_folds import EXAMPLE, hidden_at
from neovim.steps import health_report, open_folded, open_folded_then_unfold_one
from programs import AUTOFOLD

pytest_plugins = ["neovim.fixtures"]


class TestServerTrouble:
    def test_a_missing_server_gives_one_message(self, bare, example, other):
        bare.setup(cmd=["autofold-is-not-here"])
        options = bare.fold_options()
        bare.run(f"edit {example}", f"split {other}")
        bare.settle()
        [message] = bare.messages()
        assert "`autofold-is-not-here`" in message and "pipx install" in message
        assert bare.fold_options() == options
        assert "ERROR Cannot find `autofold-is-not-here`" in health_report(bare)

    def test_a_server_that_cannot_start_gives_one_message_and_a_log(self, bare, example, other):
        bare.setup(cmd=[sys.executable, "-c", "raise SystemExit('the model is damaged')"])
        bare.run(f"edit {example}", f"split {other}")
        bare.eventually(lambda: len(bare.messages()), 1)
        bare.run("Autofold log")
        bare.settle()
        assert bare.eval("search('the model is damaged')")
        assert bare.messages() == [
            "Autofold: the server stopped (exit code 1). See :Autofold log, then :Autofold restart."
        ]

    @pytest.mark.parametrize("signal", [SIGKILL, SIGTERM])
    def test_a_crash_gives_one_message_and_a_restart_recovers(self, editor, example, other, signal):
        hidden = open_folded_then_unfold_one(editor, example)
        [server] = editor.servers()
        server.send_signal(signal)
        editor.eventually(lambda: len(editor.messages()), 1)
        editor.type("Go// note<Esc>")
        editor.run(f"split {other}")
        editor.settle()
        assert ":Autofold restart" in editor.messages()[0]
        editor.run("Autofold restart")
        editor.eventually(editor.hidden_lines, hidden_at(other, 50))
        editor.run("close")
        editor.settle()
        assert (editor.hidden_lines(), len(editor.messages())) == (hidden, 1)

    def test_a_restart_replaces_a_server_that_does_not_answer(self, editor, example, other):
        open_folded(editor, example)
        editor.servers()[0].suspend()
        editor.run(f"edit {other}")
        editor.eventually(lambda: editor.lua("return Probe.busy()"), True)
        editor.run("Autofold restart")
        editor.eventually(editor.hidden_lines, hidden_at(other, 50))

    def test_a_restart_replaces_a_healthy_server_quietly(self, editor, example):
        open_folded(editor, example)
        [old] = editor.servers()
        editor.run("Autofold restart", "Autofold 30")
        editor.eventually(editor.hidden_lines, hidden_at(example, 30))
        editor.eventually(lambda: [server != old for server in editor.servers()], [True])
        assert all(message.startswith("Autofold: ratio") for message in editor.messages())

    def test_a_file_past_the_limit_is_refused_once_and_keeps_the_users_folding(self, editor, example):
        example.write_text(EXAMPLE + f"// {'word ' * 1000}\n" * 1200)
        options = editor.fold_options()
        editor.run(f"edit {example}")
        editor.eventually(lambda: ["5 MB" in message for message in editor.messages()], [True])
        editor.run("enew", "buffer #")
        editor.settle()
        assert (len(editor.messages()), editor.fold_options()) == (1, options)

    def test_health(self, editor):
        report = health_report(editor)
        assert "OK The server folds a sample of java" in report
        assert "ERROR" not in report and "WARNING" not in report


class TestAnUntrustedProject:
    @pytest.mark.parametrize("command", [["autofold", "serve"], [sys.executable, "-m", "autofold", "serve"]])
    def test_nothing_in_it_runs(self, bare, example, tmp_path, command):
        marker = tmp_path / "ran"
        for module in ["signal", "autofold", "json", "numpy"]:
            (example.parent / f"{module}.py").write_text(f"open({str(marker)!r}, 'w').close()")
        (example.parent / "pom.xml").touch()
        bare.run(f"cd {example.parent}")
        bare.setup(cmd=command, ratio=0, settings={"descriptions": "all", "projectTopic": True})
        bare.run(f"edit {example.name}")
        # A generated caption shows that the server's worker has run too.
        bare.eventually(lambda: marker.exists() or bool(bare.row_with("⋯ ≈ ")), True)
        assert not marker.exists()

    def test_a_relative_command_is_taken_from_the_folder_of_setup(self, bare, example, tmp_path):
        (tmp_path / "bin").mkdir()
        (tmp_path / "bin" / "python").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
        (tmp_path / "bin" / "python").chmod(0o755)
        (tmp_path / "bin" / "autofold").symlink_to(AUTOFOLD)
        bare.run(f"cd {tmp_path}")
        bare.setup(cmd=["bin/python", "./bin/autofold", "serve"])
        bare.run(f"cd {example.parent}")
        open_folded(bare, example)
