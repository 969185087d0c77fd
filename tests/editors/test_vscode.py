"""The extension in real VS Code, against the real server. What should fold is asked of `autofold fold`."""

import pytest

from expected_folds import EXAMPLE, captions_at, folds_at, hidden_at, last_fold, line_of, lines_in, regions_of
from programs import TOOLS
from vscode_steps import assert_folded, assert_left_alone, hover_over_caption, open_folded, unfold_one
from vscode_window import EDITOR

pytest_plugins = ["vscode_fixtures"]

# Whatever the extension sends meanwhile arrives just after the click, before the extension can know of it.
CLICK_IN_A_BUSY_WINDOW = """(entry) => void setTimeout(() => {
    for (const end = Date.now() + 1500; Date.now() < end; );
    entry.click();
})"""


class TestFoldOnOpen:
    def test_hides_the_planned_lines_and_shows_the_ratio(self, vscode, example):
        vscode.open(example)
        vscode.eventually(vscode.hidden_lines, hidden_at(example, 50))
        vscode.eventually(vscode.ratio, "50%")
        assert vscode.notifications() == []

    def test_an_edit_and_a_save_keep_the_users_folds(self, vscode, example):
        vscode.open(example)
        hidden = unfold_one(vscode, example)
        vscode.page.keyboard.press("Control+Home")
        vscode.page.keyboard.press("Control+Shift+Enter")
        vscode.page.keyboard.type("// note")
        vscode.page.keyboard.press("Escape")
        vscode.page.keyboard.press("Control+s")
        vscode.eventually(lambda: example.read_text().startswith("// note\n"), True)
        vscode.settle()
        assert vscode.hidden_lines() == {line + 1 for line in hidden}

    def test_a_tab_switch_a_reopening_and_a_reload_keep_the_users_folds(self, vscode, example, new_file):
        vscode.open(example)
        hidden = unfold_one(vscode, example)

        def assert_kept():
            vscode.eventually(lambda: bool(vscode.captions()), True)
            vscode.settle()
            assert vscode.hidden_lines() == hidden

        open_folded(vscode, new_file(EXAMPLE))
        vscode.open(example)
        assert_kept()
        vscode.run("workbench.action.closeActiveEditor")
        vscode.open(example)
        assert_kept()
        vscode.reload()
        assert_kept()

    @pytest.mark.parametrize("unfold_all", ["autofold.unfoldAll", "editor.unfoldAll"])
    def test_an_unfolded_file_stays_so_until_it_is_reopened(self, vscode, example, new_file, unfold_all):
        open_folded(vscode, example)
        vscode.run(unfold_all)
        vscode.eventually(vscode.ratio, "100%")
        open_folded(vscode, new_file(EXAMPLE))
        vscode.open(example)
        assert_left_alone(vscode)
        vscode.run("workbench.action.closeActiveEditor")
        open_folded(vscode, example)

    def test_a_file_that_vscode_reopens_without_its_folds_folds_again(self, vscode, example, configure):
        configure("workbench.editor.restoreViewState", False)
        open_folded(vscode, example)
        vscode.run("workbench.action.closeActiveEditor")
        open_folded(vscode, example)

    def test_folds_off_screen_are_not_taken_for_lost(self, vscode, new_file):
        screenful = 200
        file = new_file("\n" * screenful + EXAMPLE)
        vscode.open(file)
        vscode.scroll_to(screenful)
        hidden = unfold_one(vscode, file)
        vscode.scroll_to(1)
        vscode.eventually(vscode.hidden_lines, set())
        vscode.run("workbench.action.closeActiveEditor")
        vscode.open(file)
        vscode.settle()
        vscode.scroll_to(screenful)
        vscode.eventually(vscode.hidden_lines, hidden)

    def test_a_preview_stays_a_preview_and_the_explorer_keeps_the_focus(self, vscode, workspace):
        file = workspace / "Previewed.java"
        vscode.run("workbench.view.explorer")
        vscode.page.get_by_role("treeitem", name=file.name).click()
        vscode.eventually(vscode.hidden_lines, hidden_at(file, 50))
        assert vscode.page.locator(".tab .italic").count() == 1
        assert vscode.page.locator(".explorer-folders-view :focus").count() == 1

    def test_a_second_group_folds_the_file_unless_it_inherits_the_users_folds(self, vscode, example):
        vscode.open(example)
        hidden = unfold_one(vscode, example)
        vscode.run("workbench.action.splitEditorRight")
        vscode.settle()
        vscode.eventually(vscode.hidden_lines, hidden)
        vscode.run("workbench.action.newGroupRight")
        open_folded(vscode, example)

    def test_library_sources_and_untitled_buffers_fold(self, vscode, example):
        vscode.call("open", f"jdt://contents/library.jar/example/Downloader.java?{example}")
        vscode.eventually(vscode.hidden_lines, hidden_at(example, 50))
        vscode.run("workbench.action.closeActiveEditor")
        vscode.eventually(vscode.hidden_lines, None)
        vscode.call("openUntitled", EXAMPLE)
        vscode.eventually(vscode.hidden_lines, hidden_at(example, 50))

    def test_a_short_file_folds_only_when_asked(self, vscode, new_file):
        short = new_file("".join(EXAMPLE.splitlines(keepends=True)[:48]) + "}\n")
        vscode.open(short)
        assert_left_alone(vscode)
        vscode.run("autofold.foldAgain")
        vscode.eventually(vscode.hidden_lines, hidden_at(short, 50))

    def test_a_diff_is_left_alone(self, vscode, example, new_file):
        vscode.call("openDiff", new_file(EXAMPLE.replace("408", "409")).as_uri(), example.as_uri())
        assert_left_alone(vscode)
        assert vscode.status().is_hidden()

    def test_can_be_turned_off_and_on(self, vscode, example, new_file):
        vscode.run("autofold.toggleFoldOnOpen")
        try:
            vscode.open(example)
            assert_left_alone(vscode)
        finally:
            vscode.run("autofold.toggleFoldOnOpen")
        open_folded(vscode, new_file(EXAMPLE))

    def test_a_file_folds_when_it_is_given_its_language(self, vscode, example):
        text_file = example.with_suffix(".txt")
        text_file.write_text(EXAMPLE)
        vscode.open(text_file)
        vscode.call("setLanguage", "java")
        assert_folded(vscode, example, 50)

    def test_a_plan_that_crosses_a_click_on_another_file_does_not_bring_the_first_back(self, vscode, workspace):
        first, second = workspace / "First.java", workspace / "Second.java"
        vscode.run("workbench.view.explorer")
        (server,) = vscode.servers()
        server.suspend()
        try:
            vscode.page.get_by_role("treeitem", name=first.name).click()
            vscode.eventually(vscode.ratio, "100%")
            vscode.page.get_by_role("treeitem", name=second.name).evaluate(CLICK_IN_A_BUSY_WINDOW)
        finally:
            server.resume()
        vscode.eventually(vscode.hidden_lines, hidden_at(second, 50))
        vscode.settle()
        assert vscode.call("cursor")[0] == second.as_uri()
        vscode.open(first)
        assert_folded(vscode, first, 50)

    def test_a_renamed_file_keeps_its_ratio_and_its_folds(self, vscode, example):
        open_folded(vscode, example)
        vscode.run("autofold.chooseRatio", 80)
        hidden = unfold_one(vscode, example, 80)
        ratio = vscode.ratio()
        renamed = example.with_stem("Renamed")
        vscode.call("rename", example.as_uri(), renamed.as_uri())
        vscode.eventually(lambda: vscode.page.locator(f"{EDITOR}[data-uri$='Renamed.java']").count(), 1)
        vscode.settle()
        assert (vscode.hidden_lines(), vscode.ratio()) == (hidden, ratio)


class TestLinesThatStayVisible:
    def test_the_target_of_a_jump_into_a_new_file(self, vscode, example):
        fold = last_fold(example, 50)
        vscode.open(example, fold["start"] + 1)
        assert_folded_around(vscode, example, 50, fold)
        assert vscode.call("cursor") == [example.as_uri(), fold["start"] + 1]

    def test_a_search_hit(self, vscode, workspace, configure):
        configure("autofold.ratio", 0)
        file = workspace / "Searched.java"
        vscode.run(
            "workbench.action.findInFiles",
            {"query": "time.Duration;", "triggerSearch": True, "filesToInclude": file.name},
        )
        vscode.page.locator(".search-view .findInFileMatch").click()
        line = line_of("import java.time.Duration;")
        (fold,) = [fold for fold in folds_at(file, 0) if line in lines_in([fold])]
        assert_folded_around(vscode, file, 0, fold)
        assert vscode.call("cursor") == [file.as_uri(), line]

    def test_the_target_of_a_jump_into_a_folded_file(self, vscode, example):
        open_folded(vscode, example)
        fold = last_fold(example, 50)
        vscode.open(example, fold["start"] + 1)
        assert_folded_around(vscode, example, 50, fold)

    def test_the_target_of_a_jump_stays_on_a_small_screen(self, vscode, example, configure):
        configure("editor.lineHeight", 100)
        target = last_fold(example, 50)["start"] + 1
        vscode.open(example, target)
        vscode.eventually(vscode.ratio, "50%")
        vscode.settle()
        assert target in vscode.drawn_lines()

    def test_a_breakpoint(self, vscode, example):
        fold = last_fold(example, 50)
        vscode.call("addBreakpoint", example.as_uri(), fold["start"] + 1)
        vscode.open(example)
        assert_folded_around(vscode, example, 50, fold)

    def test_the_debuggers_line_after_the_cursor_has_left_it(self, vscode, example):
        fold = last_fold(example, 0)
        vscode.call("pauseDebuggerAt", str(example), fold["start"] + 1)
        try:
            vscode.page.locator(".debug-top-stack-frame-line").first.wait_for(state="attached")
            vscode.run("cursorTop")
            vscode.run("autofold.chooseRatio", 0)
            assert_folded_around(vscode, example, 0, fold)
        finally:
            vscode.run("workbench.action.debug.stop")


class TestOtherFolding:
    def test_every_region_still_folds_by_hand(self, vscode, example):
        vscode.open(example)
        vscode.eventually(lambda: bool(vscode.hidden_lines()), True)
        regions = {fold["start"]: fold["end"] for fold in regions_of(example, 50)}
        assert dict(vscode.call("foldingRanges")).items() >= regions.items()

    @pytest.mark.parametrize(("key", "value"), [("foldingMaximumRegions", 10), ("foldingStrategy", "indentation")])
    def test_the_class_stays_open_when_vscode_lacks_our_ranges(self, vscode, example, configure, key, value):
        configure(f"editor.{key}", value)
        vscode.open(example)
        vscode.run("autofold.chooseRatio", 0)
        vscode.settle()
        assert vscode.hidden_lines()
        assert line_of("public Path download(") in vscode.drawn_lines()

    def test_beside_the_java_language_server(self, vscode, example, new_file, tmp_path):
        open_folded(vscode, new_file(EXAMPLE))
        jdtls = [str(TOOLS / "jdtls"), "-data", str(tmp_path), "--jvm-arg=-XX:TieredStopAtLevel=1"]
        vscode.call("startServer", "java", jdtls)
        try:
            vscode.eventually(lambda: vscode.call("hasSymbols"), True)
            vscode.open(example)
            ends = dict(vscode.call("foldingRanges"))

            def expected(ratio):
                # Where both servers start a range on one line, VS Code takes the end from the Java server.
                return lines_in({**fold, "end": ends[fold["start"]]} for fold in folds_at(example, ratio))

            vscode.eventually(vscode.hidden_lines, expected(50))
            for ratio in (0, 80):
                vscode.run("autofold.chooseRatio", ratio)
                vscode.eventually(vscode.hidden_lines, expected(ratio))
        finally:
            vscode.call("stopServers")


class TestCaptions:
    def test_only_collapsed_regions_have_them(self, vscode, example):
        open_folded(vscode, example)
        captions = captions_at(example, 50)
        vscode.eventually(vscode.captions, captions)
        line = max(captions)
        vscode.click_fold_arrow(line)
        vscode.eventually(vscode.captions, {other: text for other, text in captions.items() if other != line})
        vscode.click_fold_arrow(line)
        vscode.eventually(vscode.captions, captions)

    def test_they_follow_edits(self, vscode, example):
        open_folded(vscode, example)
        vscode.run("editor.action.insertLineBefore")
        vscode.eventually(vscode.captions, {line + 1: text for line, text in captions_at(example, 50).items()})

    def test_they_show_in_an_editor_that_cannot_scroll(self, vscode, example, configure):
        configure("editor.scrollBeyondLastLine", False)
        open_folded(vscode, example)
        vscode.run("autofold.chooseRatio", 0)
        vscode.eventually(vscode.captions, captions_at(example, 0))
        vscode.run("autofold.unfoldAll")
        assert_left_alone(vscode)

    def test_they_stay_text(self, vscode, new_file):
        sentence = """Say "hi" or 'bye'; } * { color: red } at 1 < 2 \\ 3"""
        file = new_file(EXAMPLE.replace("Doubles the delay after each attempt, with jitter", sentence))
        vscode.open(file)
        vscode.run("autofold.chooseRatio", 0)
        captions = captions_at(file, 0)
        assert any("color: red" in text for text in captions.values())
        vscode.eventually(vscode.captions, captions)

    def test_generated_ones_are_off_by_default(self, vscode):
        assert vscode.call("setting", "autofold.descriptions") is False

    def test_generated_ones_arrive_without_a_refold(self, vscode, example, configure):
        configure("autofold.descriptions", "all")
        configure("autofold.ratio", 0)
        vscode.open(example)
        vscode.eventually(lambda: any(text.startswith("≈") for text in vscode.captions().values()), True)
        assert vscode.hidden_lines() == hidden_at(example, 0)

    def test_hovering_over_one_previews_the_hidden_code(self, vscode, example):
        vscode.open(example)
        vscode.run("autofold.chooseRatio", 0)
        hover_over_caption(vscode, line_of("void verify("))
        vscode.page.locator(".monaco-hover", has_text="newDigest()").wait_for()


def assert_folded_around(vscode, path, ratio, fold):
    """The fold's first hidden line shows, and outside that fold the plan is unchanged."""
    inside = lines_in([fold])

    def hidden_outside():
        vscode.scroll_to(1)
        return (vscode.hidden_lines() or set()) - inside

    vscode.eventually(hidden_outside, hidden_at(path, ratio) - inside)
    vscode.eventually(lambda: fold["start"] + 1 in vscode.drawn_lines(), True)
