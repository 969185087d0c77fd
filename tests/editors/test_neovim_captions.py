"""What a closed fold shows in real Neovim."""

import pytest

from expected_folds import EXAMPLE, captions_at, hidden_at, line_of
from neovim.steps import open_folded, open_folded_then_unfold_one

pytest_plugins = ["neovim.fixtures"]


class TestCaptions:
    def test_stand_beside_the_first_line_until_the_fold_opens(self, editor, example):
        open_folded(editor, example)
        lines = EXAMPLE.splitlines()
        assert {f"{lines[line - 1]} ⋯ {text}" for line, text in captions_at(example, 50).items()} < set(editor.screen())
        editor.type("zR")
        assert editor.screen()[: len(lines)] == lines

    def test_follow_edits_and_folds_closed_by_hand(self, editor, example):
        open_folded(editor, example)
        editor.run("%foldopen!", "%substitute/Doubles the delay/Triples the pause/")
        editor.type(f"ggO<Esc>{line_of('Doubles the delay') + 1}G")
        editor.settle()
        editor.type("zc")
        editor.eventually(lambda: "/** ⋯ Triples the pause" in editor.row_with("⋯"), True)

    def test_generated_ones_arrive_without_a_refold(self, bare, example):
        bare.setup(ratio=0, settings={"descriptions": "all"})
        hidden = open_folded_then_unfold_one(bare, example, 0)
        bare.eventually(lambda: bool(bare.row_with("⋯ ≈ ")), True)
        assert bare.hidden_lines() == hidden

    @pytest.mark.parametrize(
        ("highlighter", "group"), [("syntax on", "java"), ("lua vim.treesitter.start(0, 'c')", "@")]
    )
    def test_the_first_line_keeps_its_colours(self, editor, example, highlighter, group):
        """Neovim carries no parser for Java, but its parser for C colours most words."""
        editor.run(f"edit {example}", highlighter, "Autofold 0")
        editor.eventually(editor.hidden_lines, hidden_at(example, 0))
        editor.screen()
        chunks = editor.lua(
            """
            local render = require("autofold.foldtext").render
            require("autofold.foldtext").render = function() Probe.chunks = render() end
            vim.fn.foldtextresult(...)
            return Probe.chunks
            """,
            line_of("void verify("),
        )
        assert dict(chunks)["void"][-1].startswith(group)

    @pytest.mark.parametrize("keys", ["K", ":Autofold preview<CR>"])
    def test_the_preview_shows_the_hidden_code(self, bare, example, keys):
        bare.setup(ratio=0)
        open_folded(bare, example, 0)
        bare.type(f"{line_of('package ')}G")
        assert bare.lua("return require('autofold').preview()") is False
        bare.type(f"{line_of('void verify(')}G{keys}")
        bare.eventually(lambda: bool(bare.row_with("MessageDigest digest = newDigest();")), True)
        assert bare.hidden_lines() == hidden_at(example, 0)

    @pytest.mark.parametrize("indentation", ["    ", "\t"])
    def test_the_code_comes_first_and_then_as_much_caption_as_fits(self, bare, example, indentation):
        example.write_text(EXAMPLE.replace("    ", indentation))
        bare.setup(ratio=0)
        bare.run("set number tabstop=4", f"vsplit {example}")
        open_folded(bare, example, 0)
        line = line_of("void verify(")
        code, caption = EXAMPLE.splitlines()[line - 1].strip(), captions_at(example, 0)[line]
        for expected in [f"    {code} ⋯ {caption[:8]}…", f"    {code} ⋯", f" {code} ⋯", f"{code[:30]}… ⋯"]:
            row = f"{line:3} {expected}"
            bare.run(f"vertical resize {len(row)}")
            assert bare.row_with("void verify(").split("│")[0].rstrip() == row.replace(" …", "…")
