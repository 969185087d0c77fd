import * as vscode from "vscode";
import { followLine } from "../edits";
import type { Overview } from "../server/protocol";
import type { Server } from "../server/server";
import { entriesOf, showPage } from "./page";

const VIEW_TYPE = "autofold.summary";
const STORAGE_KEY = "summary";

interface Summary {
  overview: Overview;
  /** Where each entry leads, if anywhere. */
  targets: (Target | null)[];
  codeColumn: vscode.ViewColumn;
}

interface Target {
  uri: string;
  /** It follows the file's edits. */
  line?: number;
  /** The line's text, by which it is found after a change that could not be followed. */
  code?: string;
}

/** "Summarize File" and "Summarize Project": an overview beside the code, whose entries jump to it. */
export class Summaries implements vscode.Disposable {
  /** One panel serves all summaries, so that they do not pile up as tabs. */
  private panel: vscode.WebviewPanel | undefined;
  private summary: Summary | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly context: vscode.ExtensionContext,
  ) {
    this.summary = context.workspaceState.get<Summary>(STORAGE_KEY);
    this.subscriptions = vscode.Disposable.from(
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel) => {
          this.restore(panel);
          return Promise.resolve();
        },
      }),
      vscode.workspace.onDidChangeTextDocument((event) => {
        this.followEdit(event);
      }),
    );
  }

  async showFile(document: vscode.TextDocument): Promise<void> {
    // The server reads the text as it is when it is asked.
    const lines = document.getText().split(/\r?\n/);
    await this.show(await this.server.fileOverview(document), lines);
  }

  async showProject(folder: vscode.Uri | undefined): Promise<void> {
    const root = folder ?? (await chooseFolder());
    if (root) {
      const overview = await vscode.window.withProgress(
        { location: vscode.ProgressLocation.Notification, title: "Autofold: reading the project", cancellable: true },
        (_progress, cancellation) => this.server.projectOverview(root, cancellation),
      );
      await this.show(overview, []);
    }
  }

  async openEntry(index: number): Promise<void> {
    const target = this.summary?.targets[index];
    if (target) {
      const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(target.uri));
      const start = startOf(target, document);
      const column = this.summary?.codeColumn;
      await vscode.window.showTextDocument(document, {
        viewColumn: column === this.panel?.viewColumn ? vscode.ViewColumn.Beside : column,
        selection: start && new vscode.Range(start, start),
      });
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async show(overview: Overview | undefined, lines: string[]): Promise<void> {
    if (!overview) {
      return;
    }
    const targets = entriesOf(overview).map(({ uri, line }) =>
      uri ? { uri, line: line ?? undefined, code: lines[line ?? -1]?.trim() } : null,
    );
    const codeColumn = vscode.window.activeTextEditor?.viewColumn ?? vscode.ViewColumn.One;
    this.summary = { overview, targets, codeColumn };
    // With the focus, its group would receive the next file that the user opens.
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const panel = this.panel ?? vscode.window.createWebviewPanel(VIEW_TYPE, "Summary", beside);
    this.fill(panel, overview);
    panel.reveal(undefined, true);
    await this.context.workspaceState.update(STORAGE_KEY, this.summary);
  }

  private restore(panel: vscode.WebviewPanel): void {
    if (this.summary && !this.panel) {
      this.fill(panel, this.summary.overview);
    } else {
      panel.dispose();
    }
  }

  private fill(panel: vscode.WebviewPanel, overview: Overview): void {
    if (panel !== this.panel) {
      this.panel = panel;
      panel.onDidDispose(() => (this.panel = undefined));
    }
    panel.title = `Summary: ${overview.title}`;
    showPage(panel.webview, overview, vscode.Uri.joinPath(this.context.extensionUri, "media"));
  }

  private followEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const uri = document.uri.toString();
    for (const target of this.summary?.targets ?? []) {
      if (target?.uri === uri && target.line !== undefined) {
        target.line = followLine(target.line, contentChanges) ?? target.line;
      }
    }
  }
}

/** The nearest line that reads as the target did, or else the line with its number. */
function startOf({ line, code }: Target, document: vscode.TextDocument): vscode.Position | undefined {
  if (line === undefined) {
    return undefined;
  }
  const lines = Array.from({ length: document.lineCount }, (_, number) => document.lineAt(number));
  const distance = ({ lineNumber }: vscode.TextLine) => Math.abs(lineNumber - line);
  const [nearest] = lines.filter(({ text }) => text.trim() === code).sort((a, b) => distance(a) - distance(b));
  const found = nearest ?? document.lineAt(Math.min(line, document.lineCount - 1));
  return new vscode.Position(found.lineNumber, found.firstNonWhitespaceCharacterIndex);
}

async function chooseFolder(): Promise<vscode.Uri | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) {
    return (await vscode.window.showOpenDialog({ canSelectFolders: true, canSelectFiles: false }))?.[0];
  }
  return (folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick())?.uri;
}
