"""Each language in VS Code, alone and beside the server that its programmers already run."""

import json

import pytest

from autofold.languages import LANGUAGES
from expected_folds import (
    LONG_BODY,
    OTHER_LANGUAGES,
    captions_at,
    copy_example,
    hidden_at,
    lines_in,
    regions_of,
    runs_at,
)
from programs import OTHER_SERVERS
from vscode_steps import assert_folded, assert_left_alone, hover_over_caption, open_folded, summary_page
from vscode_window import CLIENT

pytest_plugins = ["vscode_fixtures"]

# What only indentation or a marker folds, and a signature that makes TypeScript's own range cross ours.
EXTRA_CODE = {
    "python": "\n# region Sums\ntotal = 1 + \\\n    2\n\n\ndef add(\n    a,\n):\n    b = a\n    log(b)\n# endregion\n",
    "go": "\n// region Sums\nvar total = 1 +\n\t2\n// endregion\n",
    "typescript": "\n// #region Sums\nfunction add(\n  a: number,\n) {\n  log(a);\n  return a;\n}\n// #endregion\n",
}


def test_the_extension_wakes_for_every_language_of_the_server():
    manifest = json.loads((CLIENT / "package.json").read_text())
    assert set(manifest["contributes"]["configuration"]["properties"]["autofold.languages"]["default"]) == {*LANGUAGES}
    assert set(manifest["activationEvents"]) > {f"onLanguage:{language}" for language in LANGUAGES}


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_it_folds_with_captions_a_hover_and_a_summary(vscode, tmp_path, language):
    path = copy_example(language, tmp_path)
    open_folded(vscode, path)
    line = min(captions_at(path, 50))
    hover_over_caption(vscode, line)
    vscode.page.locator(".monaco-hover .monaco-tokenized-source:visible").first.wait_for()
    vscode.run("autofold.showFileSummary")
    summary_page(vscode).get_by_role("link").first.click()
    vscode.eventually(lambda: vscode.call("cursor")[1] not in (None, 1), True)
    assert vscode.notifications() == []


def test_a_language_can_be_turned_off(vscode, tmp_path, example, configure):
    configure("autofold.languages", ["java"])
    open_folded(vscode, example)
    vscode.open(copy_example("go", tmp_path))
    assert_left_alone(vscode)
    assert vscode.status().is_hidden()


@pytest.mark.parametrize("others", [{}, OTHER_SERVERS], ids=["alone", "beside pyright and gopls"])
def test_every_fold_that_the_user_had_is_kept(vscode, workspace, configure, tmp_path_factory, others):
    folder = workspace / tmp_path_factory.mktemp("languages").name
    folder.mkdir()
    paths = {language: copy_example(language, folder) for language in others or OTHER_LANGUAGES}
    without_us = {}
    configure("autofold.languages", [])
    try:
        for language, path in paths.items():
            path.write_text(path.read_text() + EXTRA_CODE.get(language, ""))
            if language in others:
                vscode.call("startServer", language, others[language])
            vscode.open(path)
            vscode.eventually(lambda: vscode.call("hasSymbols"), language in others or "script" in language)
            without_us[path] = vscode.call("foldingRanges")
        vscode.run("workbench.action.closeAllEditors")
        configure("autofold.languages", None)

        for path, ranges in without_us.items():
            open_folded(vscode, path)
            ends = dict(vscode.call("foldingRanges"))
            assert ranges and [(first, last) for first, last in ranges if ends.get(first, 0) < last] == [], path.name
            vscode.run("autofold.chooseRatio", 0)
            assert_folded(vscode, path, 0)
    finally:
        vscode.call("stopServers")


def test_a_run_is_a_fold_only_while_it_is_collapsed(vscode, tmp_path):
    def start_lines():
        return {first for first, _ in vscode.call("foldingRanges")}

    (path := tmp_path / "kit.py").write_text(LONG_BODY)
    open_folded(vscode, path)
    collapsed, shown = runs_at(path, 50)
    assert shown["start"] not in start_lines()
    vscode.click_fold_arrow(collapsed["start"])
    vscode.eventually(vscode.hidden_lines, hidden_at(path, 50) - lines_in([collapsed]))
    for ratio in (30, 80):
        vscode.run("autofold.chooseRatio", ratio)
        vscode.eventually(vscode.hidden_lines, hidden_at(path, ratio))

    vscode.run("autofold.unfoldAll")
    arrows = vscode.page.locator(".margin-view-overlays [class*=codicon-folding]")
    vscode.eventually(arrows.count, len([region for region in regions_of(path, 50) if region["kind"] != "statements"]))
    vscode.open(path, collapsed["end"])
    vscode.run("editor.fold")
    vscode.eventually(vscode.hidden_lines, set(range(2, LONG_BODY.count("\n") + 1)))
