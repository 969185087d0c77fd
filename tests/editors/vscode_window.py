"""Real VS Code, as code-server in Chromium, with the built VSIX. Lines are 1-based, as in its gutter."""

import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from programs import ROOT, TOOLS, search_path

CLIENT = ROOT / "clients" / "vscode"
PATIENCE_SECONDS = 180
EDITOR = ".editor-group-container.active .monaco-editor[data-uri]:not(.original-in-monaco-diff-editor)"
OTHER_EDITOR = ".editor-group-container.inactive .monaco-editor[data-uri]"

QUIET_WORKBENCH = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.stickyScroll.enabled": False,
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "js/ts.tsserver.automaticTypeAcquisition.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}

# Each row on screen as [line number, caption], from the top. Captions are CSS content, as is the fold's "⋯".
READ_ROWS = """(selector) => {
    const editor = document.querySelector(selector);
    const rows = (parent) => [...(editor?.querySelectorAll(`${parent} > div`) ?? [])];
    const code = new Map(rows(".view-lines").map((row) => [row.style.top, row]));
    return rows(".margin-view-overlays").map((row) => {
        const spans = [...(code.get(row.style.top)?.querySelectorAll("[class*=TextEditorDecorationType]") ?? [])];
        const caption = spans.map((span) => getComputedStyle(span, "::after").content).find((text) => text != "none");
        return [Number(row.querySelector(".line-numbers")?.textContent), caption ? JSON.parse(caption) : ""];
    }).filter(([line]) => line).sort((a, b) => a[0] - b[0]);
}"""

READ_STORED_STATE = """async () => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const stores = (await indexedDB.databases()).filter(({ name }) => name.startsWith("vscode-web-state-db"));
    const states = stores.map(async ({ name }) => {
        const database = await result(indexedDB.open(name));
        const state = await result(database.transaction("ItemTable").objectStore("ItemTable").get("autofold.autofold"));
        database.close();
        return state;
    });
    return (await Promise.all(states)).join("");
}"""


@contextmanager
def open_vscode(browser, workspace, settings, *, variables=None, trusted=True, **page_options):
    """Starts a VS Code with a new profile on a folder. `variables` go into its environment."""
    with ExitStack() as stack:
        # Not pytest's folder, whose path can be too long for a socket.
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        listener = stack.enter_context(socket.create_server(str(home / "driver"), family=socket.AF_UNIX))
        listener.settimeout(PATIENCE_SECONDS)
        (home / "data" / "User").mkdir(parents=True)
        (home / "data" / "User" / "settings.json").write_text(json.dumps(QUIET_WORKBENCH | settings))
        process, address = stack.enter_context(_code_server(home, variables or {}, trusted))
        page = stack.enter_context(browser.new_context(**page_options)).new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.goto(f"{address}?folder={workspace}")
        yield Window(page, process, listener, home)


class Window:
    def __init__(self, page, process, listener, home):
        self.page = page
        self.process = process
        self._home = home
        self._listener = listener
        self._connect()

    def call(self, action, *arguments):
        """Runs one of the actions in vscode_driver/extension.js."""
        self._driver.write(json.dumps([action, *arguments]) + "\n")
        self._driver.flush()
        reply = json.loads(self._driver.readline())
        assert "error" not in reply, reply["error"]
        return reply.get("result")

    def run(self, command, *arguments):
        self.call("run", command, *arguments)

    def open(self, path, line=None):
        self.call("open", path.as_uri(), line)

    def scroll_to(self, line):
        self.run("revealLine", {"lineNumber": line - 1, "at": "top"})

    def reload(self):
        with self.page.expect_navigation():
            self._driver.write(json.dumps(["run", "workbench.action.reloadWindow"]) + "\n")
            self._driver.flush()
        self._connect()

    def hidden_lines(self, editor=EDITOR):
        """The lines missing between the first and the last that are drawn; None while nothing is."""
        drawn = [line for line, _ in self._rows(editor)]
        return set(range(drawn[0], drawn[-1])) - set(drawn) if drawn else None

    def all_hidden_lines(self):
        """Scrolls through the file, and back to its top."""
        hidden, bottom = set(), 1
        while True:
            self.scroll_to(bottom)
            self._draw()
            hidden |= self.hidden_lines()
            if bottom == (bottom := max(self.drawn_lines())):
                self.scroll_to(1)
                self._draw()
                return hidden

    def drawn_lines(self):
        return {line for line, _ in self._rows()}

    def captions(self):
        return {line: caption for line, caption in self._rows() if caption}

    def notifications(self):
        return self.page.locator(".notification-list-item-message").all_inner_texts()

    def log(self):
        """The end of the extension's log."""
        return "".join(path.read_text() for path in sorted(self._home.glob("data/logs/**/Autofold.log")))[-3000:]

    def stored_state(self):
        """What VS Code has saved of the extension's state for the workspace, as JSON."""
        return self.page.evaluate(READ_STORED_STATE)

    def installations(self):
        """The environments in which the extension has installed its server."""
        return list(self._home.glob("data/User/globalStorage/autofold.autofold/server/*"))

    def status(self):
        return self.page.locator('[id="autofold.autofold.ratio"]')

    def ratio(self):
        return self.status().inner_text().strip()

    def servers(self):
        """The Autofold servers that this window started."""
        servers = {}
        for process in self.process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                # A server's worker has the server's command line for a moment, as it starts.
                if process.cmdline()[-2:] == ["serve", "--stdio"] and process.ppid() not in servers:
                    servers[process.pid] = process
        return list(servers.values())

    def row(self, line):
        """A line's row in the gutter."""
        number = self.page.locator(".line-numbers", has_text=re.compile(f"^{line}$"))
        return self.page.locator(f"{EDITOR} .margin-view-overlays > div").filter(has=number)

    def click_fold_arrow(self, line):
        self.row(line).locator("[class*=codicon-folding]").click(force=True)

    def eventually(self, read, expected):
        """Waits for `read()` to give the expected value."""
        deadline = time.monotonic() + PATIENCE_SECONDS / 3
        while (actual := read()) != expected and time.monotonic() < deadline:
            self.page.wait_for_timeout(50)
        assert actual == expected, f"expected {expected!r}\nbut found {actual!r}\n{self.notifications()}\n{self.log()}"

    def settle(self):
        """Lets a fold that is under way finish, by queueing behind it at the server and in the editor."""
        for _ in range(3):
            self.call("foldingRanges")
            self.run("editor.fold", {"selectionLines": [], "levels": 1, "direction": "down"})
        self._draw()

    def _draw(self):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def _rows(self, editor=EDITOR):
        return self.page.evaluate(READ_ROWS, editor)

    def _connect(self):
        connection, _ = self._listener.accept()
        connection.settimeout(PATIENCE_SECONDS)
        with connection:
            self._driver = connection.makefile("rw", encoding="utf-8")


@contextmanager
def _code_server(home, variables, trusted):
    vsix = CLIENT / "autofold.vsix"
    assert vsix.exists(), "The extension is not built: run `make vsix`"
    environment = os.environ | {
        "PATH": search_path(),
        "VSCODE_CLI": "1",  # Otherwise a login shell is asked for the PATH.
        "AUTOFOLD_DRIVER_SOCKET": str(home / "driver"),
        "EXTENSIONS_GALLERY": "{}",
        "XDG_CACHE_HOME": str(home / "cache"),
        "XDG_CONFIG_HOME": str(home / "config"),
        "XDG_DATA_HOME": str(home / "share"),
        **variables,
    }
    command = [TOOLS / "code-server", "--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    _build_driver(home / "extensions" / "driver")
    subprocess.run([*command, "--install-extension", vsix], env=environment, check=True, capture_output=True)

    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"]
    command += ["--disable-telemetry", "--disable-update-check", *["--disable-workspace-trust"] * trusted]
    log = home / "code-server.log"
    with log.open("w") as output:
        server = psutil.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (listening := re.search(r"listening on (http://\S+/)", log.read_text())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        yield server, listening[1]
    finally:
        with suppress(psutil.NoSuchProcess):
            for process in [server, *server.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        server.wait()


def _build_driver(target):
    source = Path(__file__).parent / "vscode_driver"
    modules = CLIENT / "node_modules"
    options = ["--bundle", "--platform=node", "--external:vscode", "--log-level=warning", f"--outdir={target}"]
    subprocess.run(
        [modules / ".bin" / "esbuild", source / "extension.js", *options],
        env=os.environ | {"NODE_PATH": str(modules), "PATH": search_path()},
        check=True,
    )
    shutil.copy(source / "package.json", target)
