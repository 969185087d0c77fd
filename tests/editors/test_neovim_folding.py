"""Neovim's own fold commands and options, beside the plugin."""

from random import Random

from expected_folds import EXAMPLE, LONG_BODY, captions_at, hidden_at, line_of, lines_in, runs_at
from neovim.steps import assert_every_region_closes, open_folded

pytest_plugins = ["neovim.fixtures"]

USERS_OPTIONS = "set foldmethod=indent foldlevel=7 foldtext=getline(v:foldstart) fillchars=fold:~,eob:#"


class TestOrdinaryFolding:
    def test_every_region_can_be_closed_by_hand(self, editor, example):
        open_folded(editor, example)
        assert_every_region_closes(editor, example)

    def test_a_run_is_a_fold_only_once_it_has_been_collapsed(self, editor, tmp_path):
        (path := tmp_path / "kit.py").write_text(LONG_BODY)
        hidden = open_folded(editor, path)
        collapsed, shown = runs_at(path, 50)
        assert all(editor.row_with(f"⋯ {text}") for text in captions_at(path, 50).values())
        editor.type(f"{collapsed['start']}Gzo")
        assert editor.hidden_lines() == hidden - lines_in([collapsed])
        editor.type("zcggA <Esc>")
        editor.settle()
        assert editor.hidden_lines() == hidden
        editor.type(f"{shown['end']}Gzc")
        assert editor.hidden_lines() == set(range(2, LONG_BODY.count("\n") + 1))

    def test_the_users_markers_still_fold(self, editor, example):
        lines = EXAMPLE.splitlines()
        first = line_of("int maxAttempts;")
        lines[first - 1] += " // {{{"
        lines[first] += " // }}}"
        lines[first + 1] += " // {{{1"
        example.write_text("\n".join([*lines[:-1], "// }}}1", "}\n"]))

        def marked_folds():
            for line in (first + 1, len(lines)):
                editor.type(f"zR{line}Gzc")
                yield editor.hidden_lines()

        editor.run("Autofold off", "set foldmethod=marker", f"edit {example}")
        without_us = list(marked_folds())
        editor.run("1", "Autofold on")
        open_folded(editor, example)
        assert list(marked_folds()) == without_us

    def test_recomputing_folds_does_not_collapse_the_class(self, editor, example):
        open_folded(editor, example)
        editor.type("zX")
        assert editor.hidden_lines() == set()

    def test_new_code_can_be_folded(self, editor, example):
        open_folded(editor, example)
        editor.type("GOvoid added() {<CR>work();<CR>}<Esc>:write<CR>")
        editor.eventually(lambda: editor.eval("foldlevel('.')"), 2)
        assert_every_region_closes(editor, example)

    def test_an_edit_keeps_nested_and_self_made_folds_even_in_broken_code(self, editor, example):
        open_folded(editor, example)
        field, inner, outer = line_of("int maxAttempts;"), line_of("if (offset > 0)"), line_of("connect(URI")
        editor.run("%foldopen!", f"{inner}foldclose", f"{outer}foldclose", f"{field},{field + 1}fold")
        hidden = editor.hidden_lines()
        editor.type(f'{line_of("class RetryingDownloader")}GA /* "<Esc>')
        editor.settle()
        assert editor.hidden_lines() == hidden
        editor.run(f"{outer}foldopen")
        assert editor.hidden_lines() == {field + 1, inner + 1, inner + 2}

    def test_random_edits_never_open_or_close_anything(self, editor, example):
        open_folded(editor, example)
        random = Random(4)
        edits = ["dd", "yyp", "O{<Esc>", "o}<Esc>", "O/*<Esc>", "J", "u", "zo", "zc", "zfj"]
        for _ in range(10):
            for _ in range(5):
                editor.run(str(random.randint(1, editor.eval("line('$')"))))
                editor.type(random.choice(edits))
            hidden = editor.hidden_lines()
            editor.settle()
            assert editor.hidden_lines() == hidden

    def test_deep_nesting(self, editor, tmp_path):
        path = tmp_path / "Deep.java"
        path.write_text("class Deep {\nvoid dig() {\n" + "if (more) {\n" * 3000 + "}\n" * 3002)
        open_folded(editor, path)

    def test_splits_start_alike_and_then_differ(self, editor, example):
        hidden = open_folded(editor, example)
        first = editor.nvim.current.window.handle
        editor.run("vsplit", "Autofold unfold")
        editor.type("Go// note<Esc>")
        editor.settle()
        assert (editor.hidden_lines(), editor.hidden_lines(first)) == (set(), hidden)
        editor.run("write", "Autofold 30")
        editor.eventually(lambda: [editor.hidden_lines(), editor.hidden_lines(first)], [hidden_at(example, 30)] * 2)

    def test_beside_jdtls_with_the_usual_lsp_folding(self, editor, example, tmp_path):
        editor.run(
            "set foldlevel=99",
            "autocmd LspAttach * setlocal foldmethod=expr foldexpr=v:lua.vim.lsp.foldexpr()",
        )
        hidden = open_folded(editor, example)
        editor.lua("vim.lsp.start({ name = 'jdtls', cmd = { 'jdtls', '-data', ... } })", str(tmp_path / "jdtls"))
        editor.eventually(lambda: editor.lua("return #vim.lsp.get_clients({ bufnr = 0 })"), 2)
        editor.settle()
        assert editor.hidden_lines() == hidden
        editor.run("Autofold 30")
        editor.eventually(editor.hidden_lines, hidden_at(example, 30))
        assert_every_region_closes(editor, example)

        # jdtls's levels come back as they are: the class, and a method inside it.
        editor.run("Autofold off")
        editor.eventually(lambda: editor.eval(f"[&foldmethod, foldlevel({line_of('String actual')})]"), ["expr", 2])
        assert editor.hidden_lines() == set()


class TestTheUsersOptions:
    def test_come_back_in_every_window_and_hidden_buffer(self, editor, example, other):
        editor.run(USERS_OPTIONS)
        options = editor.fold_options()
        open_folded(editor, other)
        open_folded(editor, example)
        assert editor.eval("&l:fillchars").count("eob:#") == 1
        editor.run("split", "Autofold off")
        for move in ["wincmd w", "wincmd w", f"buffer {other}"]:
            editor.run(move)
            editor.eventually(editor.fold_options, options)
            assert editor.hidden_lines() == set()
        editor.run("Autofold on")
        editor.eventually(editor.hidden_lines, hidden_at(other, 50))

    def test_are_what_other_buffers_get(self, editor, example):
        editor.run(USERS_OPTIONS)
        options = editor.fold_options()
        open_folded(editor, example)
        editor.run("split notes.txt")
        assert editor.fold_options() == options
        editor.run("close", "setlocal filetype=text")
        editor.eventually(editor.fold_options, options)

    def test_a_foldmethod_chosen_later_is_respected(self, editor, example):
        open_folded(editor, example)
        editor.run("setlocal foldmethod=marker", "enew", "buffer #")
        editor.type("Go// note<Esc>")
        editor.settle()
        assert (editor.eval("&foldmethod"), editor.hidden_lines()) == ("marker", set())

    def test_with_fold_on_open_off_only_a_request_folds(self, bare, example):
        bare.setup(fold_on_open=False)
        bare.run("set nofoldenable", f"edit {example}")
        bare.settle()
        assert bare.servers() == []
        bare.run("Autofold fold")
        bare.eventually(bare.hidden_lines, hidden_at(example, 50))
        bare.run("Autofold off")
        bare.eventually(lambda: bare.eval("[&foldenable, foldlevel(2)]"), [0, 0])
