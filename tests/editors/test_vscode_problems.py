"""What VS Code says when the server or a setting is wrong."""

import shutil
import sys

import pytest

from expected_folds import EXAMPLE, hidden_at
from programs import AUTOFOLD
from vscode_steps import assert_folded, assert_left_alone, open_folded

pytest_plugins = ["vscode_fixtures"]


class TestServer:
    def test_a_crash_gives_one_message_and_restart_recovers(self, vscode, example, new_file):
        open_folded(vscode, new_file(EXAMPLE))
        vscode.eventually(lambda: len(vscode.servers()), 1)
        (server,) = vscode.servers()
        server.kill()
        vscode.eventually(vscode.ratio, "Autofold")
        vscode.open(example)
        assert_left_alone(vscode)
        (message,) = vscode.notifications()
        assert "stopped unexpectedly" in message
        vscode.page.get_by_role("button", name="Restart", exact=True).click()
        vscode.eventually(vscode.hidden_lines, hidden_at(example, 50))

    @pytest.mark.parametrize(
        ("program", "advice"), [("/no/such/autofold", "autofold.server.path"), (shutil.which("false"), "see the log")]
    )
    def test_a_wrong_path_gives_one_message(self, vscode, example, configure, program, advice):
        configure("autofold.server.path", program)
        vscode.eventually(lambda: bool(vscode.notifications()), True)
        vscode.open(example)
        assert_left_alone(vscode)
        (message,) = vscode.notifications()
        assert advice in message
        configure("autofold.server.path", str(AUTOFOLD))
        vscode.eventually(vscode.hidden_lines, hidden_at(example, 50))
        vscode.eventually(lambda: len(vscode.servers()), 1)

    def test_a_file_past_the_limit_is_refused_and_keeps_ordinary_folding(self, vscode, new_file):
        vscode.open(new_file(EXAMPLE + f"// {'word ' * 1000}\n" * 1200))
        vscode.eventually(lambda: ["5 MB" in message for message in vscode.notifications()], [True])
        assert vscode.call("foldingRanges")
        assert_left_alone(vscode)

    def test_a_program_that_never_answers_gives_one_message_and_is_ended(self, vscode, example, configure, tmp_path):
        silent = tmp_path / "silent"
        silent.write_text(f"#!{sys.executable}\nimport signal\nsignal.pause()\n")
        silent.chmod(0o755)
        configure("autofold.server.path", str(silent))
        vscode.open(example)
        vscode.eventually(lambda: ["did not answer" in message for message in vscode.notifications()], [True])
        assert vscode.status().locator(".codicon-warning").count() == 1
        vscode.eventually(vscode.servers, [])

    def test_a_path_typed_with_pauses_gives_one_message_that_leads_to_the_setting(self, vscode, configure):
        for part in ("/no", "/no/such", "/no/such/program"):
            configure("autofold.server.path", part)
            vscode.eventually(lambda part=part: f"{part}: not found" in vscode.log(), True)
        vscode.eventually(lambda: len(vscode.notifications()), 1)
        vscode.page.get_by_role("button", name="Open Settings").click()
        vscode.eventually(vscode.page.locator('.settings-editor [data-key="autofold.server.path"]').count, 1)


class TestBadSettings:
    @pytest.mark.parametrize(
        ("key", "value"), [("minimumLines", "abc"), ("foldOnOpen", "false"), ("server.path", 5), ("ratio", 150)]
    )
    def test_one_gives_one_message_and_changes_nothing(self, vscode, example, new_file, configure, key, value):
        open_folded(vscode, example)
        vscode.run("autofold.chooseRatio", 80)
        configure(f"autofold.{key}", value)
        vscode.eventually(lambda: [f"autofold.{key}" in message for message in vscode.notifications()], [True])
        vscode.settle()
        assert_folded(vscode, example, 80)
        open_folded(vscode, new_file(EXAMPLE))
        assert len(vscode.notifications()) == 1

    def test_a_ratio_may_be_text(self, vscode, example, configure):
        configure("autofold.ratio", "30%")
        vscode.open(example)
        assert_folded(vscode, example, 30)
        assert vscode.notifications() == []
