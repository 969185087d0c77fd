"""What the VS Code tests do and check again and again."""

from expected_folds import captions_at, hidden_at, last_fold, lines_in
from vscode_window import EDITOR


def open_folded(vscode, path):
    vscode.open(path)
    vscode.eventually(vscode.hidden_lines, hidden_at(path, 50))
    vscode.eventually(vscode.captions, captions_at(path, 50))


def unfold_one(vscode, path, ratio=50):
    """Opens one fold with the mouse, and returns the lines that are still hidden."""
    vscode.eventually(vscode.hidden_lines, hidden_at(path, ratio))
    fold = last_fold(path, ratio)
    vscode.click_fold_arrow(fold["start"])
    hidden = hidden_at(path, ratio) - lines_in([fold])
    vscode.eventually(vscode.hidden_lines, hidden)
    return hidden


def open_picker(vscode):
    vscode.status().click()
    vscode.page.locator(".quick-input-list .focused", has_text="50%").wait_for()


def hover_over_caption(vscode, line):
    vscode.eventually(lambda: line in vscode.captions(), True)
    row = vscode.row(line).bounding_box()
    captions = vscode.page.locator(f"{EDITOR} .view-line [class*=TextEditorDecorationType]:visible").all()
    next(caption for caption in captions if abs(caption.bounding_box()["y"] - row["y"]) < 5).hover()


def summary_page(vscode):
    return vscode.page.frame_locator("iframe.webview").frame_locator("#active-frame")


def assert_left_alone(vscode):
    vscode.eventually(lambda: vscode.hidden_lines() is None, False)
    vscode.settle()
    assert vscode.hidden_lines() == set()
    assert vscode.captions() == {}


def assert_folded(vscode, path, ratio):
    """The whole file has the folds of its text, and the status says so."""
    vscode.eventually(vscode.all_hidden_lines, hidden_at(path, ratio))
    vscode.eventually(vscode.ratio, f"{ratio}%")
