"""The :Autofold command and its summaries, in real Neovim."""

import re

import pytest

from expected_folds import EXAMPLE, hidden_at, line_of
from neovim.steps import (
    open_folded,
    open_folded_then_unfold_one,
    status_of,
)

pytest_plugins = ["neovim.fixtures"]


class TestCommands:
    def test_the_ratio_changes_both_ways(self, editor, example):
        open_folded(editor, example)
        for argument, ratio in [
            ("30", 30),
            ("80%", 80),
            ("less", 70),
            ("0", 0),
            ("less", 0),
            ("0.4", 40),
            ("more", 50),
        ]:
            editor.run(f"Autofold {argument}")
            editor.eventually(editor.hidden_lines, hidden_at(example, ratio))
        editor.run("Autofold 100")
        editor.eventually(editor.hidden_lines, set())
        lines = len(EXAMPLE.splitlines())
        assert editor.messages()[-1] == f"Autofold: ratio 100%, {lines} of {lines} lines shown"

    def test_quick_changes_end_at_the_last(self, editor, example):
        editor.run(f"edit {example}", "Autofold less | Autofold less | Autofold 90 | Autofold less")
        editor.settle()
        assert editor.hidden_lines() == hidden_at(example, 80)

    def test_the_cursor_keeps_its_line_and_its_row(self, editor, example):
        open_folded(editor, example)
        editor.run("botright new", "wincmd p", "resize 20")
        editor.type(f"{line_of('String actual')}Gwzz")
        place = editor.eval("[getcurpos(), winline()]")
        editor.run("Autofold 0")
        editor.settle()
        assert editor.eval("[getcurpos(), winline()]") == place
        assert set() < editor.hidden_lines() < hidden_at(example, 0) - {line_of("String actual")}

    def test_other_files_follow_the_ratio_unless_the_user_changed_their_folds(self, editor, example, other, short):
        changed = open_folded_then_unfold_one(editor, example)
        open_folded(editor, other)
        editor.run(f"edit {short}", "Autofold 20", f"buffer {other}")
        editor.eventually(editor.hidden_lines, hidden_at(other, 20))
        editor.run(f"buffer {example}")
        editor.settle()
        assert editor.hidden_lines() == changed

    @pytest.mark.parametrize("argument", ["150", "-5", "half", "1.2.3", "summarize everything"])
    def test_a_bad_argument_names_the_valid_forms(self, editor, argument):
        editor.run(f"Autofold {argument}")
        editor.eventually(lambda: ["50%" in message and argument in message for message in editor.messages()], [True])

    def test_a_bad_option_is_reported_and_keeps_its_default(self, bare, example):
        bare.setup(ratio="lots", min_lines="few", colour="red")
        open_folded(bare, example)
        assert sorted(message.split("`")[1] for message in bare.messages()) == ["colour", "min_lines", "ratio"]

    def test_unfold_lasts_until_fold(self, editor, example):
        hidden = open_folded(editor, example)
        editor.run("Autofold unfold", "enew", "buffer #")
        editor.settle()
        assert editor.hidden_lines() == set()
        editor.run("Autofold fold")
        editor.eventually(editor.hidden_lines, hidden)

    def test_completion(self, editor):
        assert {"more", "less", "off", "summarize"} < set(editor.eval("getcompletion('Autofold ', 'cmdline')"))
        assert editor.eval("getcompletion('Autofold l', 'cmdline')") == ["less", "log"]
        assert editor.eval("getcompletion('Autof summarize ', 'cmdline')") == ["file", "project"]

    def test_the_help_covers_every_subcommand(self, editor):
        for name in editor.eval("getcompletion('Autofold ', 'cmdline')"):
            editor.run(f"help :Autofold-{name}")
            assert f"*:Autofold-{name}*" in editor.eval("getline('.')")

    def test_the_cursor_keeps_its_row_among_wrapped_lines(self, editor, example):
        open_folded(editor, example)
        editor.run("botright new", "wincmd p", "resize 30", "vsplit", "vertical resize 40")
        editor.type(f"{line_of('int status = ')}G$zz")
        for ratio in (100, 20, 70):
            line, row = editor.eval("[line('.'), winline()]")
            editor.run(f"Autofold {ratio}")
            editor.settle()
            # The window starts with a whole line, and the longest takes three rows.
            assert editor.eval("line('.')") == line
            assert 0 <= row - editor.eval("winline()") < 3

    def test_the_status_says_when_the_window_is_not_at_the_ratio(self, editor, example, short):
        lines = len(EXAMPLE.splitlines())
        shown = lines - len(open_folded(editor, example))
        assert status_of(editor) == f"Autofold: ratio 50%, {shown} of {lines} lines shown"
        editor.type("zR")
        editor.run(f"edit {short}")
        assert status_of(editor) == "Autofold: ratio 50%, 6 of 6 lines shown, not folded by Autofold"
        editor.run("enew", "Autofold 30", f"buffer {example}")
        editor.settle()
        assert status_of(editor).endswith(
            f"30%, {lines} of {lines} lines shown, the folds have changed since they were made"
        )

    def test_the_status_says_when_the_server_could_not_apply_the_ratio(self, editor, example):
        open_folded(editor, example)
        editor.servers()[0].suspend()
        editor.run("Autofold 30")
        editor.servers()[0].kill()
        editor.eventually(lambda: len(editor.messages()), 1)
        assert status_of(editor).endswith("still folded at 50%, the server is not running")


class TestSummaries:
    @pytest.mark.parametrize("named", [True, False])
    def test_a_files_entries_jump_to_their_code(self, editor, example, named):
        editor.run(f"edit {example}" if named else f"0read {example} | setlocal filetype=java")
        source = editor.eval("bufnr()")
        editor.run("Autofold summarize file")
        editor.eventually(lambda: "(" in editor.eval("getline('.')"), True)
        assert editor.eval("[&buftype, &modifiable]") == ["nofile", 0]
        name = editor.eval("getline('.')").split("(")[0].strip()
        editor.type("<CR>")
        editor.settle()
        assert editor.eval("[bufnr(), foldclosed('.')]") == [source, -1]
        assert re.match(rf" +(public|private) .*\b{name}\(", editor.eval("getline('.')"))

    def test_a_projects_entries_open_their_files(self, editor, example, other):
        (example.parent / "pom.xml").touch()
        editor.run(f"edit {example}", "Autofold summarize project", "wincmd p", "Autofold summarize project")
        editor.eventually(lambda: editor.eval(r"search('^  .*Other')") > 0, True)
        assert editor.eval("winnr('$')") == 2
        editor.type("<CR>")
        assert editor.eval("expand('%:p')") == str(other)
        editor.eventually(lambda: bool(editor.hidden_lines()), True)
        editor.type("<C-w>pq")
        assert editor.eval("winnr('$')") == 1

    def test_closing_one_that_is_still_on_its_way_is_quiet(self, editor, example):
        open_folded(editor, example)
        editor.run(f"cd {example.parent}", "Autofold summarize project | quit")
        editor.settle()
        assert (editor.eval("winnr('$')"), editor.messages()) == (1, [])
