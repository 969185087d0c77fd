"""Which buffers the plugin takes for its own, in real Neovim."""

import json
import sys

import pytest

from expected_folds import OTHER_LANGUAGES, captions_at, copy_example
from neovim.steps import assert_every_region_closes, health_report, open_folded
from programs import OTHER_SERVERS, ROOT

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


class TestEachLanguage:
    def test_folds_with_captions_and_every_region_closes(self, editor, tmp_path):
        for language in OTHER_LANGUAGES:
            path = copy_example(language, tmp_path)
            open_folded(editor, path)
            screen = "\n".join(editor.screen())
            assert [text for text in captions_at(path, 50).values() if f"⋯ {text[:60]}" not in screen] == []
            assert_every_region_closes(editor, path)

    @pytest.mark.parametrize(
        ("language", "method"), [("python", "indent"), ("go", "expr foldexpr=v:lua.vim.lsp.foldexpr()")]
    )
    def test_keeps_the_folds_that_the_user_had_beside_its_own_server(self, bare, tmp_path, language, method):
        path = copy_example(language, tmp_path)
        bare.run(f"set foldlevel=99 foldmethod={method}", f"edit {path}")
        bare.lua("vim.lsp.start({ name = 'other', cmd = ... })", OTHER_SERVERS[language])
        bare.eventually(lambda: bare.lua("return #vim.lsp.get_clients({ bufnr = 0 })"), 1)
        bare.eventually(lambda: bool(folds_closed_by_zc(bare)), True)
        without_us = folds_closed_by_zc(bare)
        bare.run("1")
        bare.setup()
        open_folded(bare, path)
        with_us = folds_closed_by_zc(bare)
        # Neovim's own folds leave out a block's header or its closing line.
        assert [
            (first, last)
            for first, last in without_us
            if not any(abs(first - our_first) <= 1 and abs(last - our_last) <= 1 for our_first, our_last in with_us)
        ] == []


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


def folds_closed_by_zc(editor):
    """The first and last line of whatever `zc` closes, on each line."""
    folds = set()
    for line in range(1, editor.eval("line('$')") + 1):
        editor.run(f"silent! normal! zR{line}Gzc")
        folds.add(tuple(editor.eval(f"[foldclosed({line}), foldclosedend({line})]")))
    return folds - {(-1, -1)}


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
