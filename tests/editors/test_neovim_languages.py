"""Which buffers the plugin takes for its own, in real Neovim."""

import json
import sys

import pytest

from neovim.steps import (
    health_report,
    open_folded,
)
from programs import ROOT

pytest_plugins = ["neovim.fixtures"]

EXTENSIONS = {
    "java": "java",
    "python": "py",
    "typescript": "ts",
    "typescriptreact": "tsx",
    "javascript": "js",
    "javascriptreact": "jsx",
    "go": "go",
}


class TestLanguages:
    @pytest.mark.parametrize("named", [True, False])
    def test_each_buffer_is_opened_in_its_language(self, bare, tmp_path, named):
        setup_with_listed(bare, tmp_path, list(EXTENSIONS))
        for language, extension in EXTENSIONS.items():
            path = write_code(tmp_path, extension)
            bare.run(f"edit {path}" if named else f"enew | 0read {path} | setlocal filetype={language}")
            bare.eventually(lambda: opened_languages(tmp_path)[-1:], [language])

    def test_a_buffer_is_opened_again_when_its_language_changes(self, bare, tmp_path):
        setup_with_listed(bare, tmp_path, list(EXTENSIONS))
        bare.run(f"edit {write_code(tmp_path, 'js')}")
        bare.settle()
        bare.run("setlocal filetype=typescript.jest")
        bare.eventually(lambda: opened_languages(tmp_path), ["javascript", "typescript"])

    @pytest.mark.parametrize("listed", [["java"], None])
    def test_one_that_the_server_does_not_read_is_left_alone(self, bare, example, tmp_path, listed):
        setup_with_listed(bare, tmp_path, listed)
        options = bare.fold_options()
        bare.run(f"edit {write_code(tmp_path, 'py')}")
        bare.settle()
        assert (bare.fold_options(), bare.messages(), opened_languages(tmp_path)) == (options, [], [])
        bare.run("Autofold fold")
        bare.eventually(bare.messages, ["Autofold: the server does not read python."])
        open_folded(bare, example)
        report = health_report(bare)
        assert "The server does not read go" in report and "ERROR" not in report

    def test_one_that_the_user_does_not_list_starts_no_server(self, bare, example):
        bare.setup(languages=["go", "python"])
        bare.run(f"edit {example}")
        bare.settle()
        bare.run("Autofold fold")
        bare.eventually(bare.messages, ["Autofold: this buffer's file type is none of go, python."])
        assert bare.servers() == []

    def test_health_sends_a_sample_of_each(self, bare, tmp_path):
        setup_with_listed(bare, tmp_path, list(EXTENSIONS))
        health_report(bare)
        assert opened_languages(tmp_path) == list(EXTENSIONS)

    @pytest.mark.parametrize("marker", ["go.mod", "pyproject.toml", "package.json"])
    def test_each_ones_project_file_marks_a_root(self, editor, example, marker):
        (example.parent / marker).touch()
        open_folded(editor, example)
        assert editor.lua("return vim.lsp.get_clients()[1].root_dir") == str(example.parent)


def setup_with_listed(editor, folder, languages):
    """Puts a relay before the real server, which changes the languages that it lists."""
    relay = ROOT / "tests" / "editors" / "neovim" / "relay.py"
    (folder / "opened").touch()
    editor.setup(cmd=[sys.executable, str(relay), json.dumps(languages), str(folder / "opened")])


def opened_languages(folder):
    return (folder / "opened").read_text().split()


def write_code(folder, extension):
    path = folder / f"code.{extension}"
    path.write_text("greet(name);\n" * 80)
    return path
