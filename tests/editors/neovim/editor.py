"""Real headless Neovim with the plugin on its runtime path, driven by keys and commands."""

import os
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import psutil
import pynvim

from programs import ROOT, search_path

PATIENCE_SECONDS = 120
PLUGIN = ROOT / "clients" / "neovim"
# Set it to try another version of Neovim.
NVIM = os.environ.get("AUTOFOLD_TEST_NVIM", "nvim")


@contextmanager
def open_neovim(home, *arguments):
    """Starts Neovim with nothing of the user's, and with all that it writes under `home`."""
    command = [NVIM, "--clean", "--embed", "--headless", "-n"]
    # A whole example fits on this screen.
    command += ["--cmd", f"set runtimepath^={PLUGIN} lines=220 columns=200 nomore"]
    command += ["--cmd", f"source {Path(__file__).with_name('probe.lua')}"]
    with patch.dict(os.environ, environment_in(home)):
        nvim = pynvim.attach("child", argv=[*command, *map(str, arguments)])
    process = psutil.Process(nvim.funcs.getpid())
    try:
        yield Editor(nvim, process)
    finally:
        for started in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                started.kill()
        nvim.close()


def environment_in(home):
    folders = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
    return os.environ | folders | {"PATH": search_path()}


class Editor:
    def __init__(self, nvim, process):
        self.nvim = nvim
        self.process = process

    def setup(self, **options):
        settings = {"projectTopic": False} | options.pop("settings", {})
        self.lua("require('autofold').setup(...)", options | {"settings": settings})

    def run(self, *commands):
        for command in commands:
            self.nvim.command(command)

    def lua(self, code, *arguments):
        return self.nvim.exec_lua(code, *arguments)

    def eval(self, expression):
        return self.nvim.eval(expression)

    def type(self, keys):
        """Types keys as a user would. Neovim works through them before it answers the next call."""
        self.nvim.input(keys)
        self.nvim.eval("0")

    def hidden_lines(self, window=0):
        return set(self.lua("return Probe.hidden_lines(...)", window))

    def screen(self):
        return self.lua("return Probe.screen()")

    def row_with(self, text):
        """The first row of the screen that holds the text."""
        return next((row for row in self.screen() if text in row), "")

    def messages(self):
        return self.lua("return Probe.messages")

    def fold_options(self):
        names = ["foldmethod", "foldexpr", "foldtext", "foldlevel", "foldenable", "foldignore", "fillchars"]
        return {name: self.eval(f"&l:{name}") for name in names}

    def servers(self):
        return [child for child in self.process.children() if child.status() != psutil.STATUS_ZOMBIE]

    def eventually(self, read, expected):
        """Waits for `read()` to give the expected value."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (actual := read()) != expected and time.monotonic() < deadline:
            time.sleep(0.02)
        assert actual == expected, f"expected {expected!r}\nbut found {actual!r}\nmessages: {self.messages()}"

    def settle(self):
        """Lets whatever is under way finish, before asserting that something has not happened."""
        assert self.lua("return Probe.settle(...)", PATIENCE_SECONDS * 1000)
