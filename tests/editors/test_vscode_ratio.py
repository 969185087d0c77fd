"""Changing the ratio in VS Code: the reader's place, the picker and what the status says."""

import pytest

from expected_folds import EXAMPLE, folds_at, hidden_at, lines_in, regions_of
from vscode_steps import assert_folded, open_folded, open_picker, unfold_one

pytest_plugins = ["vscode_fixtures"]

COMMENT_KINDS = {"header", "doc"}


class TestRatio:
    def test_keys_show_less_and_more(self, vscode, example):
        open_folded(vscode, example)
        for key, ratio in [("Alt+-", 30), ("Alt+=", 50), ("Alt+=", 70)]:
            vscode.page.keyboard.press(key)
            vscode.page.keyboard.press(key)
            vscode.eventually(vscode.hidden_lines, hidden_at(example, ratio))
            vscode.eventually(vscode.ratio, f"{ratio}%")

    def test_the_picker_previews_and_escape_restores_the_users_folds(self, vscode, example):
        vscode.open(example)
        hidden = unfold_one(vscode, example)
        open_picker(vscode)
        for key, ratio in [("ArrowUp", 60), ("ArrowUp", 70)]:
            vscode.page.keyboard.press(key)
            vscode.eventually(vscode.hidden_lines, hidden_at(example, ratio))
        vscode.page.keyboard.press("Escape")
        vscode.eventually(vscode.hidden_lines, hidden)

    def test_a_typed_ratio_outlasts_unfold_all(self, vscode, example):
        open_folded(vscode, example)
        open_picker(vscode)
        vscode.page.keyboard.type("85")
        vscode.eventually(vscode.hidden_lines, hidden_at(example, 85))
        vscode.page.keyboard.press("Enter")
        vscode.page.locator(".quick-input-widget").wait_for(state="hidden")
        vscode.run("autofold.unfoldAll")
        vscode.eventually(vscode.hidden_lines, set())
        vscode.run("autofold.foldAgain")
        vscode.eventually(vscode.hidden_lines, hidden_at(example, 85))

    def test_settings_apply_at_once(self, vscode, example, configure):
        open_folded(vscode, example)
        configure("autofold.ratio", 70)
        vscode.eventually(vscode.hidden_lines, hidden_at(example, 70))
        configure("autofold.scorer", "shallowest")
        vscode.eventually(vscode.hidden_lines, hidden_at(example, 70, "--scorer", "shallowest"))

    def test_the_keys_work_after_a_choice_from_the_status_bar(self, vscode, example):
        open_folded(vscode, example)
        open_picker(vscode)
        vscode.page.keyboard.press("ArrowUp")
        vscode.page.keyboard.press("Enter")
        assert_folded(vscode, example, 60)
        vscode.page.keyboard.press("Alt+=")
        assert_folded(vscode, example, 70)

    @pytest.mark.parametrize("absence", ["closed", "restored by a reload"])
    def test_a_pinned_ratio_reaches_a_file_that_is_not_showing(self, vscode, new_file, configure, absence):
        configure("autofold.ratio", 50)
        earlier, pinned = new_file(EXAMPLE), new_file(EXAMPLE)
        open_folded(vscode, earlier)
        if absence == "closed":
            vscode.run("workbench.action.closeActiveEditor")
        open_folded(vscode, pinned)
        if absence != "closed":
            vscode.eventually(lambda: earlier.name in vscode.stored_state(), True)
            vscode.reload()
        vscode.eventually(vscode.ratio, "50%")
        open_picker(vscode)
        row = vscode.page.locator(".quick-input-list .monaco-list-row", has_text="30%")
        row.hover()
        row.get_by_label("Use for all files").click()
        vscode.eventually(lambda: vscode.call("setting", "autofold.ratio"), 30)
        for file in (pinned, earlier):
            vscode.open(file)
            assert_folded(vscode, file, 30)


class TestTheReadersPlace:
    @pytest.mark.parametrize("command", ["showMore", "showLess", "unfoldAll"])
    def test_a_command_keeps_it(self, vscode, long_file, command):
        top = scroll_far_down(vscode, long_file)
        vscode.run(f"autofold.{command}")
        vscode.eventually(lambda: vscode.ratio() == "50%", False)
        vscode.eventually(lambda: min(vscode.drawn_lines()), top)

    @pytest.mark.parametrize("setting", ["editor.stickyScroll.enabled", "editor.smoothScrolling"])
    def test_it_does_not_drift(self, vscode, long_file, configure, setting):
        top = scroll_far_down(vscode, long_file)
        configure(setting, True)
        for _ in range(3):
            vscode.run("autofold.foldAgain")
            vscode.eventually(lambda: min(vscode.drawn_lines()), top)

    def test_a_preview_keeps_it_and_so_does_escape(self, vscode, long_file):
        top = scroll_far_down(vscode, long_file)
        before = vscode.drawn_lines()
        open_picker(vscode)
        vscode.page.keyboard.type("0")
        vscode.eventually(lambda: shows_plan(vscode, long_file, 0), True)
        vscode.eventually(lambda: min(vscode.drawn_lines()), top)
        vscode.page.keyboard.press("Escape")
        vscode.eventually(vscode.drawn_lines, before)


class TestLeavingThePicker:
    @pytest.mark.parametrize("way_out", ["escape", "another tab"])
    def test_folds_off_screen_come_back_too(self, vscode, long_file, example, configure, way_out):
        # With this, the extension cannot look at the rest of the file.
        configure("editor.smoothScrolling", True)
        open_folded(vscode, example)
        vscode.open(long_file)
        vscode.eventually(vscode.ratio, "50%")
        vscode.run("autofold.unfoldAll")
        vscode.run("editor.foldAllBlockComments")
        vscode.status().click()
        vscode.page.locator(".quick-input-list .focused").wait_for()
        vscode.page.keyboard.type("30")
        vscode.eventually(lambda: shows_plan(vscode, long_file, 30), True)
        if way_out == "escape":
            vscode.page.keyboard.press("Escape")
        else:
            vscode.open(example)
            vscode.eventually(vscode.hidden_lines, hidden_at(example, 50))
            vscode.open(long_file)
        configure("editor.smoothScrolling", False)
        comments = lines_in(region for region in regions_of(long_file, 50) if region["kind"] in COMMENT_KINDS)
        vscode.eventually(lambda: vscode.hidden_lines() <= comments, True)
        vscode.eventually(vscode.all_hidden_lines, comments)


class TestStatus:
    def test_unfolding_one_long_method_is_not_taken_for_unfolding_all(self, vscode, new_file):
        block = "if (size > {0}) {{\n" + "total += weigh(size, {0});\n" * 6 + "}}\n"
        blocks = "".join(block.format(number) for number in range(60))
        file = new_file("class Sums {\n" + "".join(f"void sum{n}() {{\n{blocks}}}\n" for n in range(3)) + "}\n")
        vscode.open(file, 3)
        vscode.run("autofold.chooseRatio", 15)
        vscode.run("cursorMove", {"to": "up"})
        vscode.eventually(lambda: len(vscode.captions()) > 1, True)
        vscode.run("editor.unfoldRecursively")
        # One method of three is open.
        vscode.eventually(lambda: 30 < int(vscode.ratio().removesuffix("%")) < 45, True)
        hidden = vscode.all_hidden_lines()
        vscode.run("autofold.showLess")
        vscode.eventually(lambda: len(vscode.all_hidden_lines()) > len(hidden), True)

    def test_vscodes_own_unfold_all_is_noticed_beyond_the_screen(self, vscode, long_file):
        vscode.open(long_file)
        vscode.eventually(vscode.ratio, "50%")
        vscode.run("editor.unfoldAll")
        vscode.eventually(vscode.ratio, "100%")
        vscode.eventually(lambda: min(vscode.drawn_lines()), 1)

    def test_each_half_of_a_split_has_its_own_ratio(self, vscode, example):
        open_folded(vscode, example)
        vscode.run("workbench.action.splitEditorRight")
        vscode.run("autofold.chooseRatio", 90)
        assert_folded(vscode, example, 90)
        vscode.run("workbench.action.focusFirstEditorGroup")
        assert_folded(vscode, example, 50)
        vscode.run("autofold.showLess")
        assert_folded(vscode, example, 40)
        vscode.run("workbench.action.closeActiveEditor")
        assert_folded(vscode, example, 90)


def scroll_far_down(vscode, path):
    """Without moving the cursor, to a line that every ratio shows."""
    vscode.open(path)
    vscode.eventually(lambda: shows_plan(vscode, path, 50), True)
    top = next(fold["start"] for fold in folds_at(path, 0) if fold["start"] > 600)
    vscode.scroll_to(top)
    vscode.eventually(lambda: min(vscode.drawn_lines()), top)
    return top


def shows_plan(vscode, path, ratio):
    """Whether the screen has a ratio's folds. Its last rows are partly out of view."""
    drawn = sorted(vscode.drawn_lines())[:-3]
    return bool(drawn) and set(drawn) == set(range(drawn[0], drawn[-1] + 1)) - hidden_at(path, ratio)
