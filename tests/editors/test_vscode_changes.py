"""VS Code's folds when a file's text changes under them."""

import subprocess

import pytest

from expected_folds import EXAMPLE, captions_at, hidden_at, last_fold, line_of
from vscode_steps import assert_folded, assert_left_alone, open_folded, unfold_one
from vscode_window import EDITOR, OTHER_EDITOR

pytest_plugins = ["vscode_fixtures"]

NEW_TOP = ["// Changed on another branch.\n", "\n", "\n"]
NEW_MEMBER = "\n    void reset() {\n        attempts = 0;\n        delay = 0;\n    }\n"
# The end of a member, with folds above it and below.
MIDDLE = EXAMPLE.splitlines().index("    }", line_of("public Path download(")) + 1


class TestAnOpenFile:
    def test_a_checkout_that_changes_the_top_and_the_end(self, vscode, example):
        open_folded(vscode, example)
        vscode.run("autofold.chooseRatio", 30)
        example.write_text(changed_at_both_ends(EXAMPLE))
        assert_folded(vscode, example, 30)
        vscode.eventually(vscode.captions, captions_at(example, 30))

    def test_a_checkout_keeps_the_readers_place(self, vscode, long_file):
        vscode.open(long_file)
        vscode.eventually(vscode.ratio, "50%")
        vscode.scroll_to(600)
        long_file.write_text(changed_at_both_ends(long_file.read_text()))
        planned = hidden_at(long_file, 50)
        vscode.eventually(lambda: bool(vscode.hidden_lines()) and vscode.hidden_lines() <= planned, True)
        vscode.eventually(lambda: abs(min(vscode.drawn_lines()) - 600) < 30, True)

    def test_a_checkout_keeps_the_fold_that_the_user_opened(self, vscode, example):
        vscode.open(example)
        hidden = unfold_one(vscode, example)
        opened = hidden_at(example, 50) - hidden
        example.write_text(changed_at_both_ends(EXAMPLE))
        vscode.eventually(lambda: max(vscode.drawn_lines()) > EXAMPLE.count("\n") + 1, True)
        vscode.eventually(vscode.ratio, "50%")
        vscode.settle()
        assert vscode.hidden_lines()
        assert min(opened) + len(NEW_TOP) in vscode.drawn_lines()

    def test_a_checkout_leaves_an_unfolded_file_alone(self, vscode, example):
        open_folded(vscode, example)
        vscode.run("autofold.unfoldAll")
        example.write_text(changed_at_both_ends(EXAMPLE))
        vscode.eventually(lambda: max(vscode.drawn_lines()) > EXAMPLE.count("\n") + 1, True)
        assert_left_alone(vscode)

    def test_a_filter_of_the_whole_text_and_its_undoing(self, vscode, example, new_file):
        open_folded(vscode, example)
        filtered = new_file(changed_at_both_ends(EXAMPLE).replace("    ", "\t"))
        vscode.call("replaceLines", 1, EXAMPLE.count("\n"), filtered.read_text())
        assert_folded(vscode, filtered, 50)
        vscode.run("undo")
        assert_folded(vscode, example, 50)

    def test_the_half_of_a_split_without_the_focus_folds_and_does_not_take_it(self, vscode, example, new_file):
        open_folded(vscode, example)
        vscode.run("workbench.action.newGroupRight")
        open_folded(vscode, other := new_file(EXAMPLE))
        example.write_text(changed_at_both_ends(EXAMPLE))
        vscode.eventually(lambda: vscode.hidden_lines(OTHER_EDITOR), hidden_at(example, 50))
        assert vscode.call("cursor")[0] == other.as_uri()
        assert vscode.page.locator(f"{EDITOR}.focused[data-uri$='{other.name}']").count() == 1

    def test_both_halves_of_a_split_keep_their_ratios(self, vscode, example):
        open_folded(vscode, example)
        vscode.run("workbench.action.splitEditorRight")
        vscode.run("autofold.chooseRatio", 80)
        example.write_text(changed_at_both_ends(EXAMPLE))
        assert_folded(vscode, example, 80)
        vscode.eventually(lambda: vscode.hidden_lines(OTHER_EDITOR), hidden_at(example, 50))


class TestAFileOutOfSight:
    @pytest.mark.parametrize("leave", ["workbench.action.closeActiveEditor", "workbench.action.files.newUntitledFile"])
    def test_it_changes_on_disk(self, vscode, example, leave):
        open_folded(vscode, example)
        vscode.run(leave)
        lines = EXAMPLE.splitlines(keepends=True)
        example.write_text("".join([*lines[:MIDDLE], NEW_MEMBER, *lines[MIDDLE:]]))
        vscode.open(example)
        assert_folded(vscode, example, 50)

    @pytest.mark.parametrize("elsewhere", ["split", "diff"])
    def test_it_is_edited_in_another_editor(self, vscode, example, new_file, elsewhere):
        open_folded(vscode, example)
        if elsewhere == "split":
            vscode.run("workbench.action.files.newUntitledFile")
            vscode.run("workbench.action.newGroupRight")
            open_folded(vscode, example)
        else:
            vscode.call("openDiff", new_file(EXAMPLE).as_uri(), example.as_uri())
            vscode.page.locator(".modified-in-monaco-diff-editor.focused").wait_for()
        vscode.call("replaceLines", MIDDLE + 1, 0, NEW_MEMBER)
        vscode.run("workbench.action.files.save")
        vscode.eventually(lambda: NEW_MEMBER in example.read_text(), True)
        vscode.run("workbench.action.focusFirstEditorGroup")
        vscode.open(example)
        assert_folded(vscode, example, 50)


class TestMergeConflicts:
    def test_one_shows_when_its_file_opens(self, vscode, example):
        conflict = merge_with_conflict(example)
        vscode.open(example)
        assert_folded(vscode, example, 50)
        assert conflict <= vscode.drawn_lines()

    @pytest.mark.parametrize("place", ["in front", "behind another tab", "beside the focus", "under a text box"])
    def test_one_shows_when_a_merge_puts_it_inside_a_fold(self, vscode, example, place):
        open_folded(vscode, example)
        vscode.run(
            {
                "in front": "workbench.action.focusActiveEditorGroup",
                "behind another tab": "workbench.action.files.newUntitledFile",
                "beside the focus": "workbench.action.newGroupRight",
                "under a text box": "workbench.debug.action.focusRepl",
            }[place]
        )
        conflict = merge_with_conflict(example)
        if place == "behind another tab":
            vscode.open(example)
        editor = OTHER_EDITOR if place == "beside the focus" else EDITOR
        vscode.eventually(lambda: vscode.hidden_lines(editor), hidden_at(example, 50))
        assert not conflict & vscode.hidden_lines(editor)
        vscode.run("workbench.action.closePanel")

    def test_one_off_screen_shows_although_a_text_box_has_the_focus(self, vscode, long_file):
        vscode.open(long_file)
        vscode.eventually(vscode.ratio, "50%")
        vscode.run("workbench.debug.action.focusRepl")
        conflict = merge_with_conflict(long_file)

        def shows_conflict():
            vscode.call("reveal", min(conflict))
            return conflict <= vscode.drawn_lines() and bool(vscode.page.get_by_text("<<<<<<<").count())

        vscode.eventually(shows_conflict, True)
        vscode.run("workbench.action.closePanel")


def changed_at_both_ends(text):
    return "".join(NEW_TOP) + text.removesuffix("}\n") + NEW_MEMBER + "}\n"


def merge_with_conflict(path):
    """Has git merge two changes to a line that is folded away, and returns the conflict's lines."""
    lines = path.read_text().splitlines(keepends=True)
    index = last_fold(path, 50)["start"]
    head, line, tail = "".join(lines[:index]), lines[index], "".join(lines[index + 1 :])
    sides = [path.with_name(name) for name in ("ours", "base", "theirs")]
    for side in sides:
        side.write_text(f"{head}{line.rstrip()} // {side.name}\n{tail}")
    merged = subprocess.run(["git", "merge-file", "--stdout", *sides], capture_output=True, text=True, check=False)
    path.write_text(merged.stdout)
    first, last = (n for n, text in enumerate(merged.stdout.splitlines(), 1) if text.startswith(("<<<<", ">>>>")))
    return set(range(first, last + 1))
