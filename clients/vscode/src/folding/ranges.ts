import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { FoldingRange } from "vscode-languageclient";
import { selectorFor } from "../documents";
import { RUN_KIND, startLines } from "../server/protocol";
import type { Server } from "../server/server";
import type { Settings } from "../settings";
import type { FoldMemory } from "./memory";

const { Comment, Imports, Region } = vscode.FoldingRangeKind;
const KINDS: Record<string, vscode.FoldingRangeKind> = { comment: Comment, imports: Imports, region: Region };

/** Start lines, in one version of a document. */
interface Lines {
  version: number;
  lines: readonly number[];
}

/**
 * Tells VS Code what can fold. A run of statements is offered only while it is collapsed, or about to be:
 * otherwise the Fold command would close a paragraph where the user expects the block.
 */
export class Ranges implements vscode.Disposable {
  private readonly asked = new vscode.EventEmitter<vscode.TextDocument>();
  /** Fires when VS Code asks for a document's ranges. */
  readonly onDidAsk = this.asked.event;
  private readonly changed = new vscode.EventEmitter<void>();

  private readonly closing = new WeakMap<vscode.TextDocument, Lines>();
  /** The runs in the latest answer, and those of them that VS Code was given. */
  private readonly runs = new WeakMap<vscode.TextDocument, Lines & { offered: readonly number[] }>();
  private registration: vscode.Disposable | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly memory: FoldMemory,
    settings: Settings,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.asked,
      this.changed,
      server.onDidChangeState(() => {
        this.register();
      }),
      settings.onDidChange((keys) => {
        if (keys.includes("foldFields") || keys.includes("foldSignatures")) {
          this.changed.fire();
        }
      }),
    );
  }

  /** Makes sure that the regions on these lines can be closed. */
  prepareToClose(document: vscode.TextDocument, lines: readonly number[]): void {
    const earlier = currentLines(this.closing.get(document), document);
    this.closing.set(document, { version: document.version, lines: [...earlier, ...lines] });
    this.refreshRuns(document);
  }

  /** Takes back the runs that are no longer collapsed. Each tab's folds must have been recorded. */
  withdrawOpenRuns(document: vscode.TextDocument): void {
    this.closing.delete(document);
    this.refreshRuns(document);
  }

  dispose(): void {
    this.registration?.dispose();
    this.subscriptions.dispose();
  }

  private register(): void {
    this.registration?.dispose();
    this.registration =
      this.server.state === "running"
        ? vscode.languages.registerFoldingRangeProvider(selectorFor(), {
            onDidChangeFoldingRanges: this.changed.event,
            provideFoldingRanges: (document) => this.provide(document),
          })
        : undefined;
  }

  private async provide(document: vscode.TextDocument): Promise<vscode.FoldingRange[] | undefined> {
    const { version } = document;
    this.asked.fire(document);
    const ranges = await this.server.ranges(document);
    const isRun = ({ kind }: FoldingRange) => kind === RUN_KIND;
    const lines = startLines(ranges?.filter(isRun) ?? []);
    const offered = this.collapsedAmong(lines, document);
    this.runs.set(document, { version, lines, offered });
    return ranges
      ?.filter((range) => !isRun(range) || offered.includes(range.startLine))
      .map(({ startLine, endLine, kind }) => new vscode.FoldingRange(startLine, endLine, KINDS[kind ?? ""]));
  }

  /** A refresh makes folding commands wait, so it is kept for when VS Code's runs are the wrong ones. */
  private refreshRuns(document: vscode.TextDocument): void {
    const runs = this.runs.get(document);
    const isCurrent = runs?.version === document.version;
    if (isCurrent && !isDeepStrictEqual(runs.offered, this.collapsedAmong(runs.lines, document))) {
      this.changed.fire();
    }
  }

  private collapsedAmong(lines: readonly number[], document: vscode.TextDocument): number[] {
    const editors = vscode.window.visibleTextEditors.filter((editor) => editor.document === document);
    const collapsed = new Set([
      ...editors.flatMap((editor) => startLines(this.memory.recall(editor).folds)),
      ...currentLines(this.closing.get(document), document),
    ]);
    return lines.filter((line) => collapsed.has(line));
  }
}

function currentLines(known: Lines | undefined, { version }: vscode.TextDocument): readonly number[] {
  return known?.version === version ? known.lines : [];
}
