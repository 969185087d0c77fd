"""The summaries of a file and of a project in VS Code."""

import pytest

from expected_folds import EXAMPLE, line_of
from vscode_steps import open_folded, summary_page
from vscode_window import EDITOR

pytest_plugins = ["vscode_fixtures"]


class TestSummaries:
    def test_an_entry_of_the_file_summary_jumps_to_its_code(self, vscode, new_file):
        file = new_file(EXAMPLE.replace("Downloads large files", "Downloads &lt;img src=x&gt; files"), "100% #é (a)")
        vscode.open(file)
        vscode.run("autofold.showFileSummary")
        summary = summary_page(vscode)
        summary.get_by_text("over unreliable connections").first.wait_for()
        assert summary.locator("img").count() == 0
        summary.get_by_role("link", name="download(").click()
        vscode.page.locator(f"{EDITOR}.focused").wait_for()
        vscode.eventually(lambda: vscode.call("cursor")[1], line_of("public Path download("))

    def test_an_entry_of_the_project_summary_opens_its_file_folded(self, vscode, workspace):
        vscode.run("autofold.showProjectSummary")
        summary_page(vscode).get_by_role("link", name="RetryingDownloader").first.click()
        vscode.eventually(lambda: bool(vscode.hidden_lines()), True)
        assert vscode.call("cursor")[0].startswith(workspace.as_uri())

    @pytest.mark.parametrize("change", ["paste", "checkout"])
    def test_an_entry_finds_its_member_after_the_file_changes(self, vscode, example, change):
        open_folded(vscode, example)
        vscode.run("autofold.showFileSummary")
        entry = summary_page(vscode).get_by_role("link", name="download(")
        entry.wait_for()
        if change == "paste":
            vscode.call("replaceLines", 1, 0, "\n" * 20)
        else:
            example.write_text("\n" * 20 + EXAMPLE + "// The end.\n")
        vscode.eventually(lambda: max(vscode.drawn_lines()) > EXAMPLE.count("\n") + 10, True)
        entry.click()
        vscode.eventually(lambda: vscode.call("cursor")[1], line_of("public Path download(") + 20)

    def test_a_summary_outlasts_a_reload(self, vscode, example):
        open_folded(vscode, example)
        vscode.run("autofold.showFileSummary")
        summary_page(vscode).get_by_role("link", name="download(").wait_for()
        vscode.reload()
        vscode.eventually(vscode.page.locator(".tab", has_text="Summary").count, 1)
        summary_page(vscode).get_by_role("link", name="download(").click()
        vscode.eventually(lambda: vscode.call("cursor")[1], line_of("public Path download("))
