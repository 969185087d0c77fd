"""When the plugin folds a buffer unasked, in real Neovim against the real server."""

import subprocess

import pytest

from expected_folds import EXAMPLE, captions_at, folds_at, hidden_at, last_fold, line_of, lines_in
from neovim.editor import NVIM, PATIENCE_SECONDS, PLUGIN, environment_in, open_neovim
from neovim.steps import open_folded, open_folded_then_unfold_one, status_of

pytest_plugins = ["neovim.fixtures"]


class TestFoldOnOpen:
    def test_a_bare_setup_folds_the_file_on_the_command_line(self, tmp_path, example):
        with open_neovim(tmp_path, "--cmd", "lua require('autofold').setup()", example) as editor:
            editor.eventually(editor.hidden_lines, hidden_at(example, 50))
            assert editor.messages() == []

    def test_a_script_can_set_up_open_and_change_the_ratio(self, tmp_path, example):
        line = min(hidden_at(example, 30) - hidden_at(example, 50))
        script = tmp_path / "script.lua"
        script.write_text(f"""
            require("autofold").setup()
            vim.cmd.edit("{example}")
            vim.cmd("Autofold 30")
            assert(vim.wait({PATIENCE_SECONDS * 1000}, function() return vim.fn.foldclosed({line}) ~= -1 end))
        """)
        command = [NVIM, "--clean", "-n", "--cmd", f"set runtimepath^={PLUGIN}", "-l", script]
        subprocess.run(command, env=environment_in(tmp_path), check=True)

    def test_a_late_setup_folds_what_is_already_open(self, bare, example):
        bare.run(f"edit {example}")
        bare.setup(ratio=0.3)
        bare.eventually(bare.hidden_lines, hidden_at(example, 30))

    def test_an_edit_a_save_and_escape_keep_the_users_folds(self, editor, example):
        hidden = open_folded_then_unfold_one(editor, example)
        editor.type(f"{line_of('package ')}Go// note<Esc>:write<CR>")
        editor.settle()
        assert "// note" in example.read_text()
        assert editor.hidden_lines() == {line + (line > line_of("package ")) for line in hidden}

    def test_switching_buffers_and_tabs_keeps_the_users_folds(self, editor, example, short):
        editor.run("set foldlevelstart=0")
        hidden = open_folded_then_unfold_one(editor, example)
        for away, back in [(f"edit {short}", "buffer #"), ("tabnew", "tabprevious")]:
            editor.run(away, back)
            editor.settle()
            assert editor.hidden_lines() == hidden

    def test_a_file_reopened_without_its_folds_folds_again(self, editor, example):
        for reopen in ["edit", f"bwipeout | edit {example}"]:
            open_folded_then_unfold_one(editor, example)
            editor.run(reopen, "1")
            editor.eventually(editor.hidden_lines, hidden_at(example, 50))

    def test_a_saved_view_is_kept_and_gets_captions(self, editor, example):
        hidden = open_folded_then_unfold_one(editor, example)
        editor.run("mkview", "bwipeout", f"edit {example} | loadview")
        editor.settle()
        assert editor.hidden_lines() == hidden
        caption = next(iter(captions_at(example, 50).values()))
        editor.eventually(lambda: bool(editor.row_with(f"⋯ {caption}")), True)

    def test_a_session_keeps_the_users_folds_and_can_be_turned_off(self, editor, example, tmp_path):
        hidden = open_folded_then_unfold_one(editor, example)
        editor.run("set sessionoptions+=localoptions", f"mksession {tmp_path}/session.vim")
        with open_neovim(tmp_path, "-S", tmp_path / "session.vim") as later:
            later.setup()
            later.settle()
            assert later.hidden_lines() == hidden
            later.run("Autofold off")
            later.eventually(lambda: later.eval("[&l:foldtext, &l:fillchars, foldlevel(2)]"), ["foldtext()", "", 0])

    def test_a_file_changed_on_disk_is_folded_where_its_code_now_is(self, editor, example):
        open_folded(editor, example)
        example.write_text(EXAMPLE.replace("package ", "\n\n\npackage "))
        editor.run("checktime")
        editor.eventually(editor.hidden_lines, hidden_at(example, 50))

    def test_a_short_file_is_left_alone_even_as_it_grows(self, editor, short, example):
        options = editor.fold_options()
        editor.run(f"edit {short}")
        editor.settle()
        editor.run(f"read {example}", "enew", "buffer #")
        editor.settle()
        assert (editor.hidden_lines(), editor.fold_options(), editor.servers()) == (set(), options, [])

    def test_a_short_file_folds_on_request(self, editor, short):
        editor.run(f"edit {short}", "Autofold 0")
        editor.eventually(editor.hidden_lines, hidden_at(short, 0))

    def test_a_diff_is_left_alone_until_it_ends(self, editor, example, other):
        editor.run(f"edit {other} | diffsplit {example}")
        editor.settle()
        assert editor.eval("[&foldmethod, &foldtext]") == ["diff", "foldtext()"]
        editor.run("diffoff!")
        editor.eventually(editor.hidden_lines, hidden_at(example, 50))

    def test_a_folded_window_can_be_diffed_and_comes_back(self, editor, example, other):
        open_folded(editor, example)
        editor.run(f"diffsplit {other}", "wincmd p")
        editor.settle()
        assert editor.eval("&foldmethod") == "diff"
        assert editor.row_with("⋯") == ""
        editor.run("diffoff!")
        editor.eventually(editor.hidden_lines, hidden_at(example, 50))

    def test_typing_before_the_server_has_started_is_not_disturbed(self, editor, example):
        editor.type(f":edit {example}<CR>Go// no")
        editor.settle()
        editor.type("te<Esc>:write<CR>")
        editor.eventually(editor.hidden_lines, hidden_at(example, 50))
        assert example.read_text() == EXAMPLE + "// note\n"

    @pytest.mark.parametrize("setup_first", [True, False])
    def test_a_session_keeps_the_ratio(self, editor, example, other, tmp_path, setup_first):
        editor.run(f"edit {example}", "Autofold 30")
        hidden = open_folded(editor, example, 30)
        editor.run(f"mksession {tmp_path}/session.vim")
        early_setup = ["--cmd", "lua require('autofold').setup()"] if setup_first else []
        with open_neovim(tmp_path, *early_setup, "-S", tmp_path / "session.vim") as later:
            later.eventually(lambda: later.eval("v:vim_did_enter"), 1)
            if not setup_first:
                later.setup()
            later.settle()
            assert later.hidden_lines() == hidden
            assert status_of(later).startswith("Autofold: ratio 30%, ")
            open_folded(later, other, 30)


class TestBuffersThatAreNoFiles:
    def test_a_library_source_that_arrives_late(self, editor, example):
        editor.run("autocmd BufReadCmd jdt://* setlocal buftype=nofile filetype=java")
        editor.run("execute 'edit' fnameescape('jdt://contents/download.jar/example/Downloader.class?=p/%5C/a.jar')")
        editor.settle()
        editor.nvim.current.buffer[:] = EXAMPLE.splitlines()
        editor.eventually(editor.hidden_lines, hidden_at(example, 50))

    def test_two_unnamed_buffers_do_not_mix_and_one_can_be_saved(self, editor, example, other, tmp_path):
        for path in (example, other):
            editor.run("new")
            editor.nvim.current.buffer[:] = path.read_text().splitlines()
            editor.run("setlocal filetype=java")
            editor.eventually(editor.hidden_lines, hidden_at(path, 50))
        editor.run("wincmd p", "Autofold 30")
        editor.eventually(editor.hidden_lines, hidden_at(example, 30))
        for ratio, command in [(70, "write"), (20, "saveas")]:
            editor.run(f"{command} {tmp_path}/Saved{ratio}.java", f"Autofold {ratio}")
            editor.eventually(editor.hidden_lines, hidden_at(example, ratio))


class TestJumps:
    def test_the_target_of_a_jump_into_a_new_file_stays_visible(self, editor, example):
        target = last_fold(example, 50)["start"] + 1
        editor.run(f"edit {example}")
        editor.type(f"{target}G")
        editor.eventually(lambda: bool(editor.hidden_lines()), True)
        assert editor.eval("[line('.'), foldclosed('.')]") == [target, -1]
        assert editor.hidden_lines() < hidden_at(example, 50)

    @pytest.mark.parametrize("keys", ["{}G", ":{}<CR>", r"/\%{}l<CR>"])
    def test_a_jump_opens_only_the_fold_that_it_lands_in(self, editor, example, keys):
        hidden = open_folded(editor, example)
        for fold, line in [(last_fold(example, 50), "end"), (folds_at(example, 50)[1], "inside")]:
            editor.type(keys.format(fold["end"] if line == "end" else fold["start"] + 1))
            hidden -= lines_in([fold])
            editor.eventually(editor.hidden_lines, hidden)

    def test_stepping_scrolling_and_closing_open_nothing(self, editor, example):
        hidden = open_folded(editor, example)
        editor.run("botright new", "wincmd p", "resize 9", "set scrolloff=3")
        for key in ["j", "<C-y>", "<C-d>", "zk", "<C-e>L", "<C-b>", "<C-f>", "k"]:
            for _ in range(100):
                editor.type(key)
        start = last_fold(example, 50)["start"]
        for keys in [f"{start + 1}G", f":{start}foldclose<CR>", "<C-w>p", "<C-w>p"]:
            editor.type(keys)
        assert editor.hidden_lines() == hidden
