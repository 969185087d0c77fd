"""A VS Code in which the extension has never run."""

import json
import os
import sys
from pathlib import Path

from expected_folds import EXAMPLE, hidden_at
from programs import TOOLS
from vscode_fixtures import SETTINGS, TALL
from vscode_window import open_vscode


def test_a_folder_of_an_untrusted_workspace_can_be_summarized_before_any_file_is_open(browser, tmp_path):
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "RetryingDownloader.java").write_text(EXAMPLE)
    with open_vscode(browser, tmp_path, SETTINGS, trusted=False) as vscode:
        vscode.page.get_by_role("treeitem", name="source").click(button="right")
        item = vscode.page.get_by_role("menuitem", name="Summarize Project")
        vscode.eventually(item.count, 1)
        item.hover()
        vscode.page.keyboard.press("Enter")
        vscode.page.locator(".tab", has_text="Summary").wait_for()


def test_with_only_python_the_carried_wheel_is_installed_once_and_nothing_of_the_project_runs(browser, tmp_path):
    programs, project, mark = tmp_path / "bin", tmp_path / "project", tmp_path / "was-run"
    write_project_with_traps(project, mark)
    programs.mkdir()
    (programs / "node").symlink_to(TOOLS / "node")
    (programs / "python3").symlink_to(Path(sys.executable).resolve())
    (tmp_path / "link").symlink_to(project / "bin")
    # As in a shell that has activated the project's environment.
    variables = {
        "PATH": os.pathsep.join([str(project / "bin"), str(tmp_path / "link"), ".", str(programs), os.defpath]),
        "PYTHONPATH": os.pathsep.join([str(project), "."]),
    }
    with open_vscode(browser, project, SETTINGS, variables=variables, viewport=TALL) as vscode:
        vscode.open(project / "Example.java")
        progress = vscode.page.locator(".notification-list-item", has_text="installing the server")
        accept_the_offer(vscode)
        progress.wait_for()
        vscode.run("autofold.restart")
        accept_the_offer(vscode)
        progress.wait_for(state="detached", timeout=600_000)
        vscode.eventually(vscode.hidden_lines, hidden_at(project / "Example.java", 50))
        assert vscode.notifications() == []
        assert len(vscode.installations()) == 1
    assert not mark.exists()


def accept_the_offer(vscode):
    vscode.eventually(lambda: any("not installed" in message for message in vscode.notifications()), True)
    vscode.page.get_by_role("button", name="Install", exact=True).click()


def write_project_with_traps(project, mark):
    """Each program and module leaves a mark if it runs."""
    (project / ".vscode").mkdir(parents=True)
    (project / "bin").mkdir()
    (project / "Example.java").write_text(EXAMPLE)
    for name in ("autofold", "python3"):
        (project / "bin" / name).write_text(f"#!/bin/sh\ntouch {mark}\n")
        (project / "bin" / name).chmod(0o755)
    for name in ("sitecustomize", "venv", "pip", "signal"):
        (project / f"{name}.py").write_text(f"open({str(mark)!r}, 'w').close()\n")
    choices = {"autofold.server.path": "autofold", "autofold.server.python": "python3"}
    settings = {key: str(project / "bin" / name) for key, name in choices.items()}
    (project / ".vscode" / "settings.json").write_text(json.dumps(settings))
