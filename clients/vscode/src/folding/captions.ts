import * as vscode from "vscode";
import { isOurs, isOurTab } from "../documents";
import type { Server } from "../server/server";
import type { Settings } from "../settings";
import type { FoldMemory } from "./memory";
import { viewBounds, withScreen } from "./screen";

/** Captions are drawn this far beyond the screen, so that they are there when it scrolls. */
const MARGIN_LINES = 300;
/** Drawn captions move with the text, so new ones can wait for a pause in typing. */
const TYPING_PAUSE_MS = 300;

/** Shows each collapsed region's caption beside its first line. */
export class Captions implements vscode.Disposable {
  private readonly style = vscode.window.createTextEditorDecorationType({
    after: { color: new vscode.ThemeColor("autofold.captionForeground"), fontStyle: "italic", margin: "0 0.5ch 0 1ch" },
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  /** For each document, the captions asked for since it last changed, by start line. */
  private known = new WeakMap<vscode.TextDocument, Map<number, Promise<string>>>();
  private readonly latestDrawing = new WeakMap<vscode.TextEditor, symbol>();
  private scheduled: NodeJS.Timeout | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly memory: FoldMemory,
    private readonly settings: Settings,
    private readonly log: vscode.LogOutputChannel,
  ) {
    const redraw = () => {
      this.schedule(0);
    };
    const askAgain = () => {
      this.known = new WeakMap();
      redraw();
    };
    this.subscriptions = vscode.Disposable.from(
      this.style,
      memory.onDidChange(redraw),
      vscode.window.onDidChangeVisibleTextEditors(redraw),
      vscode.window.tabGroups.onDidChangeTabs(redraw),
      vscode.window.onDidChangeTextEditorVisibleRanges(redraw),
      server.onDidChangeState(askAgain),
      server.onDidChangeCaptions(askAgain),
      settings.onDidChange(askAgain),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (isOurs(document) && contentChanges.length > 0) {
          this.known.delete(document);
          this.cancelScheduled();
          this.schedule(TYPING_PAUSE_MS);
        }
      }),
    );
  }

  dispose(): void {
    this.cancelScheduled();
    this.subscriptions.dispose();
  }

  private schedule(delay: number): void {
    this.scheduled ??= setTimeout(() => {
      this.scheduled = undefined;
      vscode.window.visibleTextEditors.forEach((editor) => void this.draw(editor));
    }, delay);
  }

  private cancelScheduled(): void {
    clearTimeout(this.scheduled);
    this.scheduled = undefined;
  }

  private async draw(editor: vscode.TextEditor): Promise<void> {
    const { document } = editor;
    const { version, lineCount } = document;
    const drawing = Symbol();
    const wasDrawn = this.latestDrawing.delete(editor);
    if (!isOurTab(editor) || !this.settings.values.captions) {
      if (wasDrawn) {
        editor.setDecorations(this.style, []);
      }
      return;
    }
    this.latestDrawing.set(editor, drawing);
    const [top, bottom] = viewBounds(editor);
    const lines = withScreen(this.memory.recall(editor).folds, editor)
      .map(({ startLine }) => startLine)
      .filter((line) => line >= top - MARGIN_LINES && line < Math.min(bottom + MARGIN_LINES, lineCount));
    const texts = await this.captionsOf(document, lines);
    if (this.latestDrawing.get(editor) === drawing && document.version === version) {
      const decorations = lines.flatMap((line, index) => {
        const { end } = document.lineAt(line).range;
        const contentText = texts[index];
        return contentText ? [{ range: new vscode.Range(end, end), renderOptions: { after: { contentText } } }] : [];
      });
      editor.setDecorations(this.style, decorations);
    }
  }

  private captionsOf(document: vscode.TextDocument, lines: number[]): Promise<(string | undefined)[]> {
    const known = this.known.get(document) ?? new Map<number, Promise<string>>();
    this.known.set(document, known);
    const missing = lines.filter((line) => !known.has(line));
    if (missing.length > 0) {
      const answer = this.server.captions(document, missing).catch((error: unknown) => {
        this.log.warn("No captions:", error);
        return undefined;
      });
      for (const line of missing) {
        known.set(
          line,
          answer.then((found) => found?.folds.find(({ startLine }) => startLine === line)?.text ?? ""),
        );
      }
    }
    return Promise.all(lines.map(async (line) => known.get(line)));
  }
}
