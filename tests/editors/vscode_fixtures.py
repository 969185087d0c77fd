"""One VS Code for each test module, and files to open in it. A module names this in `pytest_plugins`."""

from itertools import count

import pytest

from expected_folds import EXAMPLE
from vscode_window import QUIET_WORKBENCH, open_vscode

# The whole example fits on this screen, so every hidden line can be seen to be hidden.
TALL = {"width": 1300, "height": 2000}
SETTINGS = {
    "debug.internalConsoleOptions": "neverOpen",
    "editor.fontSize": 8,
    "editor.lineHeight": 10,
    "editor.showFoldingControls": "always",
    "autofold.projectTopic": False,
}
FILE_NUMBERS = count()


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    for name in ("RetryingDownloader", "Previewed", "Searched", "First", "Second"):
        (folder / f"{name}.java").write_text(EXAMPLE.replace("RetryingDownloader", name))
    return folder


@pytest.fixture(scope="module")
def window(browser, workspace):
    with open_vscode(browser, workspace, SETTINGS, viewport=TALL) as window:
        window.open(workspace / "RetryingDownloader.java")
        window.eventually(lambda: bool(window.hidden_lines()), True)
        yield window


@pytest.fixture
def vscode(window):
    """The one window, with nothing open."""
    window.run("workbench.action.closeQuickOpen")
    while window.page.locator(".tab.dirty").count():
        window.run("workbench.action.revertAndCloseActiveEditor")
    window.run("workbench.action.closeAllGroups")
    window.run("notifications.clearAll")
    window.eventually(window.hidden_lines, None)
    return window


@pytest.fixture
def configure(vscode):
    """Changes a user setting for one test."""
    changed = set()

    def change(key, value):
        changed.add(key)
        vscode.call("configure", key, value)

    yield change
    for key in changed:
        vscode.call("configure", key, (QUIET_WORKBENCH | SETTINGS).get(key))


@pytest.fixture
def new_file(tmp_path):
    """Writes a file that VS Code has never seen."""

    def write(text, name="Example"):
        path = tmp_path / f"{name}{next(FILE_NUMBERS)}.java"
        path.write_text(text)
        return path

    return write


@pytest.fixture
def example(new_file):
    return new_file(EXAMPLE)


@pytest.fixture
def long_file(new_file):
    """Several screens long, even when it is folded."""
    head, opening, members = EXAMPLE.partition("Downloader {\n")
    copies = [members.removesuffix("}\n").replace("partial", f"partial{number}") for number in range(9)]
    return new_file(head + opening + "\n".join(copies) + "}\n")
