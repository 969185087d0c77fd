"""Folds stay on their code in real Neovim, however the text changes."""

import os
import re

import pytest

from expected_folds import EXAMPLE, folds_at, hidden_at, line_of
from neovim.steps import (
    assert_every_region_closes,
    open_folded,
    open_folded_then_unfold_one,
)

pytest_plugins = ["neovim.fixtures"]


def retyped(text):
    return text.replace("    ", "  ").replace("maxAttempts", "tries").replace("IOException", "Exception")


LOWERED = EXAMPLE.replace("download;\n", "download;\n\n\n\n")
RETYPED = retyped(EXAMPLE)
BACKOFF = EXAMPLE[EXAMPLE.index("    /**\n     * Doubles") : EXAMPLE.index("    private static boolean isWorth")]
REORDERED = EXAMPLE.replace(BACKOFF, "").replace(
    "    public RetryingDownloader(", BACKOFF + "    public RetryingDownloader("
)
METHOD = "    int sum{0}(int n) {{\n        int sum = {0};\n        sum += n * n;\n        return sum;\n    }}\n"
UNRELATED = "class Sums {\n" + "".join(METHOD.format(number) for number in range(20)) + "}\n"
CONFLICT = "<<<<<<< HEAD\n        digest.reset();\n=======\n        digest.update(salt);\n>>>>>>> salted\n"
CONFLICTED = EXAMPLE.replace("        String actual", CONFLICT + "        String actual")
CONFLICT_LINES = set(range(line_of("String actual"), line_of("String actual") + 5))


def reload(editor, path, text):
    modified = path.stat().st_mtime + 10
    path.write_text(text)
    os.utime(path, (modified, modified))
    editor.run("checktime 1")


def by_formatter(editor, path, text):
    whole = {"start": {"line": 0, "character": 0}, "end": {"line": editor.eval("line('$')"), "character": 0}}
    edits = [{"range": whole, "newText": text}]
    editor.lua("vim.lsp.util.apply_text_edits(..., vim.api.nvim_get_current_buf(), 'utf-8')", edits)


def by_filter(editor, path, text):
    path.with_suffix(".new").write_text(text)
    editor.type(f":%!cat - >/dev/null; cat {path.with_suffix('.new')}<CR>")


def by_plugin(editor, path, text):
    editor.nvim.current.buffer[:] = text.splitlines()


def by_insertion(editor, path, text):
    editor.nvim.current.buffer.append(CONFLICT.splitlines(), text.splitlines().index("<<<<<<< HEAD"))


REWRITES = {"formatter": by_formatter, "filter": by_filter, "plugin": by_plugin}


class TestReloads:
    def test_other_text_of_as_many_lines_gets_its_own_folds(self, editor, example):
        open_folded(editor, example)
        reload(editor, example, REORDERED)
        editor.eventually(editor.hidden_lines, hidden_at(example, 50))

    def test_the_same_text_keeps_the_users_folds(self, editor, example):
        hidden = open_folded_then_unfold_one(editor, example)
        reload(editor, example, EXAMPLE)
        editor.settle()
        assert editor.hidden_lines() == hidden

    def test_the_cursor_stays_on_its_code_and_its_row(self, editor, example):
        open_folded(editor, example)
        editor.run("botright new", "wincmd p", "resize 20")
        editor.type(f"{line_of('Path partial = ')}Gzz")
        place = editor.eval("[getline('.'), winline()]")
        reload(editor, example, LOWERED)
        editor.settle()
        assert editor.eval("[getline('.'), winline()]") == place

    def test_an_unfolded_file_stays_unfolded(self, editor, example):
        open_folded(editor, example)
        editor.type(":Autofold unfold<CR>")
        reload(editor, example, LOWERED)
        editor.settle()
        assert editor.hidden_lines() == set()

    def test_no_fold_is_left_on_other_code_while_the_server_is_silent(self, editor, example):
        open_folded(editor, example)
        editor.servers()[0].suspend()
        reload(editor, example, REORDERED)
        editor.eventually(editor.hidden_lines, set())

    @pytest.mark.parametrize("away", ["enew", "set nohidden | enew", "tabnew", "bdelete"])
    def test_a_file_that_changes_out_of_sight(self, editor, example, away):
        open_folded(editor, example)
        editor.run(away)
        reload(editor, example, REORDERED)
        editor.run("tabfirst", "buffer 1", "1")
        editor.eventually(editor.hidden_lines, hidden_at(example, 50))

    @pytest.mark.parametrize(("save", "load"), [("mkview", "edit {} | source"), ("mksession", "source")])
    def test_saved_folds_of_another_text_are_replaced(self, editor, example, tmp_path, save, load):
        open_folded(editor, example)
        editor.run(f"{save} {tmp_path}/saved.vim", "bwipeout")
        example.write_text(REORDERED)
        editor.run(f"{load.format(example)} {tmp_path}/saved.vim")
        editor.eventually(editor.hidden_lines, hidden_at(example, 50))


@pytest.mark.parametrize("rewrite", REWRITES)
class TestRewrites:
    @pytest.mark.parametrize("text", [EXAMPLE, LOWERED, REORDERED, RETYPED], ids=["same", "lower", "moved", "retyped"])
    def test_the_same_code_stays_folded_and_an_undo_brings_it_back(self, editor, example, rewrite, text):
        open_folded_then_unfold_one(editor, example)
        editor.type(f"{line_of('int maxAttempts;')}Gzfjgg")
        hidden, code = editor.hidden_lines(), hidden_code(editor)
        REWRITES[rewrite](editor, example, text)
        editor.settle()
        assert hidden_code(editor) == sorted(retyped(line) if text == RETYPED else line for line in code)
        editor.run("undo")
        editor.settle()
        assert editor.hidden_lines() == hidden
        assert_every_region_closes(editor, example)

    def test_folds_follow_braces_onto_lines_of_their_own(self, editor, example, rewrite):
        editor.run(f"edit {example}", "Autofold 0")
        open_folded(editor, example, 0)
        REWRITES[rewrite](editor, example, re.sub(r"(?m)^(    \w.*\)) \{$", r"\1\n    {", EXAMPLE))
        editor.run("write")
        editor.settle()
        assert editor.hidden_lines() == hidden_at(example, 0)

    def test_another_text_gets_its_own_folds_until_an_undo(self, editor, example, rewrite):
        hidden = open_folded_then_unfold_one(editor, example)
        REWRITES[rewrite](editor, example, UNRELATED)
        editor.run("write", "1")
        editor.eventually(editor.hidden_lines, hidden_at(example, 50))
        editor.run("undo")
        editor.settle()
        assert editor.hidden_lines() == hidden


class TestEdits:
    def test_every_window_keeps_its_own_folds(self, editor, example):
        hidden, first = open_folded(editor, example), editor.nvim.current.window.handle
        editor.run("split")
        fewer = open_folded_then_unfold_one(editor, example)
        editor.type("gg")
        by_formatter(editor, example, LOWERED)
        editor.settle()
        assert [editor.hidden_lines(first), editor.hidden_lines()] == [lowered(hidden), lowered(fewer)]

    @pytest.mark.parametrize("rewrite", [by_formatter, by_plugin])
    def test_a_formatter_does_not_scroll(self, editor, example, rewrite):
        open_folded(editor, example)
        editor.run("botright new", "wincmd p", "resize 20")
        editor.type(f"{line_of('String actual')}Gzb")
        editor.settle()
        place = editor.eval("[line('w0'), line('.')]")
        rewrite(editor, example, RETYPED)
        editor.settle()
        assert editor.eval("[line('w0'), line('.')]") == place

    def test_a_hidden_buffer_is_edited(self, editor, example):
        hidden = open_folded_then_unfold_one(editor, example)
        editor.run("enew")
        editor.nvim.buffers[1].append(["", "", ""], line_of("package "))
        editor.run("buffer 1")
        editor.settle()
        assert editor.hidden_lines() == lowered(hidden)

    @pytest.mark.parametrize("keys", ["{}Gddu", "{}GddkJ2u", "ggdGu", ":%!sort<CR>u", ":%!false<CR>u<C-r>u"])
    def test_an_undo_brings_folds_back(self, editor, example, keys):
        hidden = open_folded_then_unfold_one(editor, example)
        editor.type(keys.format(folds_at(example, 50)[-3]["start"]))
        editor.settle()
        assert editor.nvim.current.buffer[:] == EXAMPLE.splitlines()
        assert editor.hidden_lines() == hidden

    def test_folds_survive_a_filter_without_the_server(self, editor, example):
        hidden = open_folded(editor, example)
        editor.servers()[0].suspend()
        by_filter(editor, example, LOWERED)
        editor.eventually(editor.hidden_lines, lowered(hidden))

    def test_a_fold_closed_just_before_a_filter_counts(self, editor, example):
        open_folded(editor, example)
        editor.type(f"zR{line_of('String toString')}Gzcgg:%!sed 8G<CR>")
        editor.settle()
        assert min(editor.hidden_lines()) == line_of("String toString") + 2
        assert len(editor.hidden_lines()) == 4

    def test_captions_stay_with_their_code(self, editor, example):
        open_folded(editor, example)
        rows = sorted(row for row in editor.screen() if "⋯" in row)
        by_formatter(editor, example, LOWERED)
        editor.eventually(lambda: sorted(row for row in editor.screen() if "⋯" in row), rows)


class TestMergeConflicts:
    def test_one_shows_when_its_file_opens(self, bare, example):
        example.write_text(CONFLICTED)
        bare.setup(ratio=0)
        open_folded(bare, example, 0)
        assert not bare.hidden_lines() & CONFLICT_LINES

    @pytest.mark.parametrize("arrive", [reload, *REWRITES.values(), by_insertion])
    def test_one_that_arrives_in_a_closed_fold_shows(self, bare, example, arrive):
        bare.setup(ratio=0)
        assert line_of("String actual") in open_folded(bare, example, 0)
        arrive(bare, example, CONFLICTED)
        bare.settle()
        assert bare.nvim.current.buffer[:] == CONFLICTED.splitlines()
        assert bare.hidden_lines() and not bare.hidden_lines() & CONFLICT_LINES


def hidden_code(editor):
    lines = editor.nvim.current.buffer[:]
    return sorted(lines[line - 1] for line in editor.hidden_lines())


def lowered(lines):
    return {line + 3 * (line > line_of("package ")) for line in lines}
