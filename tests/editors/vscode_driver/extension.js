// Lets the tests call VS Code's API, and plays the other extensions that a developer has.

const net = require("node:net");
const readline = require("node:readline");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const otherServers = [];

const actions = {
  run: (command, ...args) => vscode.commands.executeCommand(command, ...args).then(() => null),

  async open(uri, line) {
    const selection = line ? new vscode.Range(line - 1, 0, line - 1, 0) : undefined;
    await vscode.commands.executeCommand("vscode.open", vscode.Uri.parse(uri), { preview: false, selection });
  },

  reveal(line) {
    const range = new vscode.Range(line - 1, 0, line - 1, 0);
    vscode.window.activeTextEditor.revealRange(range, vscode.TextEditorRevealType.InCenter);
  },

  async replaceLines(first, count, text) {
    await vscode.window.activeTextEditor.edit((edit) => {
      edit.replace(new vscode.Range(first - 1, 0, first - 1 + count, 0), text);
    });
  },

  async rename(from, to) {
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(vscode.Uri.parse(from), vscode.Uri.parse(to));
    await vscode.workspace.applyEdit(edit);
  },

  async setLanguage(language) {
    await vscode.languages.setTextDocumentLanguage(vscode.window.activeTextEditor.document, language);
  },

  async openUntitled(content) {
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "java", content }));
  },

  async openDiff(left, right) {
    await vscode.commands.executeCommand("vscode.diff", vscode.Uri.parse(left), vscode.Uri.parse(right));
  },

  configure: (key, value) => vscode.workspace.getConfiguration().update(key, value ?? undefined, true),

  setting: (key) => vscode.workspace.getConfiguration().get(key),

  cursor() {
    const editor = vscode.window.activeTextEditor;
    return [editor?.document.uri.toString(), editor && editor.selection.active.line + 1];
  },

  async foldingRanges() {
    const { uri } = vscode.window.activeTextEditor.document;
    const ranges = await vscode.commands.executeCommand("vscode.executeFoldingRangeProvider", uri);
    return ranges.map(({ start, end }) => [start + 1, end + 1]);
  },

  addBreakpoint(uri, line) {
    const location = new vscode.Location(vscode.Uri.parse(uri), new vscode.Position(line - 1, 0));
    vscode.debug.addBreakpoints([new vscode.SourceBreakpoint(location)]);
  },

  pauseDebuggerAt: (path, line) =>
    vscode.debug.startDebugging(undefined, { type: "paused", name: "Paused", request: "launch", path, line }),

  async startServer(language, [command, ...args]) {
    // Pyright answers nothing until it has been sent settings.
    const synchronize = { configurationSection: language };
    const options = { documentSelector: [{ language, scheme: "file" }], synchronize };
    const server = new LanguageClient(language, { command, args }, options);
    otherServers.push(server);
    await server.start();
  },

  stopServers: () => Promise.all(otherServers.splice(0).map((server) => server.stop(30_000))),

  /** Autofold gives no symbols, so they show that another server has read the file. */
  async hasSymbols() {
    const { uri } = vscode.window.activeTextEditor.document;
    return Boolean((await vscode.commands.executeCommand("vscode.executeDocumentSymbolProvider", uri))?.length);
  },
};

exports.activate = () => {
  // As the Java extension does for library classes. Here the URI's query names the file with the text.
  vscode.workspace.registerTextDocumentContentProvider("jdt", {
    provideTextDocumentContent: async (uri) => String(await vscode.workspace.fs.readFile(vscode.Uri.file(uri.query))),
  });
  vscode.debug.registerDebugAdapterDescriptorFactory("paused", {
    createDebugAdapterDescriptor: ({ configuration }) =>
      new vscode.DebugAdapterInlineImplementation(pausedProgram(configuration)),
  });

  const socket = net.connect(process.env.AUTOFOLD_DRIVER_SOCKET);
  readline.createInterface({ input: socket }).on("line", async (line) => {
    const [action, ...args] = JSON.parse(line);
    const reply = await (async () => ({ result: await actions[action](...args) }))().catch((error) => ({
      error: String(error.stack),
    }));
    socket.write(`${JSON.stringify(reply)}\n`);
  });
};

function pausedProgram({ path, line }) {
  const sent = new vscode.EventEmitter();
  const bodies = {
    threads: { threads: [{ id: 1, name: "main" }] },
    stackTrace: { stackFrames: [{ id: 7, name: "main", source: { path }, line, column: 1 }], totalFrames: 1 },
    scopes: { scopes: [] },
  };
  return {
    onDidSendMessage: sent.event,
    handleMessage({ command, seq }) {
      sent.fire({ type: "response", request_seq: seq, command, success: true, body: bodies[command] ?? {} });
      if (command === "launch") {
        sent.fire({ type: "event", event: "stopped", body: { reason: "step", threadId: 1 } });
      }
    },
    dispose() {},
  };
}
