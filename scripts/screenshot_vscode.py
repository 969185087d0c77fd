"""Takes the README's screenshot, docs/images/vscode.png, in real VS Code. Run it with `make screenshot`."""

import subprocess

from programs import AUTOFOLD, ROOT, launch_chromium
from vscode_window import open_vscode

EXAMPLE = ROOT / "examples" / "RetryingDownloader.java"
IMAGE = ROOT / "docs" / "images" / "vscode.png"
RATIO = 35
LINE_HEIGHT = 17
CHARACTER_WIDTH = 7.85
SETTINGS = {
    "autofold.ratio": RATIO,
    "breadcrumbs.enabled": False,
    "editor.cursorBlinking": "solid",
    "editor.fontFamily": "'DejaVu Sans Mono', monospace",
    "editor.fontSize": 13,
    "editor.lineHeight": LINE_HEIGHT,
    "editor.padding.top": 8,
    "editor.occurrencesHighlight": "off",
    "editor.overviewRulerBorder": False,
    "editor.renderLineHighlight": "none",
    "editor.scrollbar.horizontal": "hidden",
    "editor.scrollbar.vertical": "hidden",
    "window.commandCenter": False,
    "window.customTitleBarVisibility": "never",
    "workbench.activityBar.location": "hidden",
    "workbench.colorTheme": "Dark Modern",
    "workbench.layoutControl.enabled": False,
}


def main():
    with (
        launch_chromium() as browser,
        open_vscode(browser, EXAMPLE.parent, SETTINGS, viewport=size_to_fit(), device_scale_factor=1.5) as vscode,
    ):
        vscode.run("workbench.action.closeSidebar")
        vscode.open(EXAMPLE)
        vscode.eventually(lambda: bool(vscode.captions()), True)
        # Highlighting arrives in its own time.
        vscode.page.wait_for_timeout(5000)
        vscode.page.screenshot(path=IMAGE)


def size_to_fit():
    """Room for the whole folded file with its captions, the gutter, the tab and the status bar."""
    folded = subprocess.check_output([AUTOFOLD, "fold", EXAMPLE, "--ratio", str(RATIO)], text=True).splitlines()
    return {"width": round(max(map(len, folded)) * CHARACTER_WIDTH) + 70, "height": len(folded) * LINE_HEIGHT + 85}


if __name__ == "__main__":
    main()
