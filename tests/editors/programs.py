"""The real programs that the editor tests drive. `scripts/install-editors` installs them."""

import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / ".tools" / "bin"
AUTOFOLD = Path(sys.executable).parent / "autofold"

# The servers that a language's programmers run beside ours. VS Code has its own for TypeScript and JavaScript.
OTHER_SERVERS = {"python": [str(TOOLS / "pyright-langserver"), "--stdio"], "go": [str(TOOLS / "gopls")]}


def search_path():
    return os.pathsep.join([str(AUTOFOLD.parent), str(TOOLS), os.environ["PATH"]])


@contextmanager
def launch_chromium():
    executable = shutil.which("chromium")
    assert executable, "Chromium is missing: run scripts/install-editors"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=["--disable-gpu", "--disable-quic"])
