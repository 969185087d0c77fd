import * as vscode from "vscode";
import { activeTab, isOurTab } from "../documents";
import { showFailure } from "../messages";
import type { Server } from "../server/server";
import type { Settings } from "../settings";
import type { Folder } from "./folder";
import type { FoldMemory } from "./memory";
import type { Ranges } from "./ranges";
import { editorSettled, foldsOnScreen, isSeenOpen } from "./screen";
import { fingerprint, forText, NEVER_FOLDED } from "./state";
import type { FoldWatcher } from "./watcher";

/** Decides when a tab folds unasked: as it opens, and when its folds belong to another text or to other settings. */
export class Upkeep implements vscode.Disposable {
  /** For each document, the version whose ranges VS Code last asked for. */
  private readonly rangesVersions = new WeakMap<vscode.TextDocument, number>();
  private readonly settledEditors = new WeakSet<vscode.TextEditor>();
  private readonly inHand = new WeakSet<vscode.TextEditor>();
  private pauses = 0;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    ranges: Ranges,
    private readonly folder: Folder,
    private readonly memory: FoldMemory,
    private readonly watcher: FoldWatcher,
    private readonly settings: Settings,
  ) {
    const triggers: vscode.Event<unknown>[] = [
      server.onDidChangeState,
      settings.onDidChange,
      folder.onDidBecomeIdle,
      watcher.onDidRewrite,
      vscode.window.onDidChangeActiveTextEditor,
      vscode.window.onDidChangeVisibleTextEditors,
      vscode.window.tabGroups.onDidChangeTabs,
      vscode.window.tabGroups.onDidChangeTabGroups,
      // A document opens again when its language changes.
      vscode.workspace.onDidOpenTextDocument,
    ];
    this.subscriptions = vscode.Disposable.from(
      ...triggers.map((trigger) => trigger(this.visitAll)),
      ranges.onDidAsk((document) => {
        this.rangesVersions.set(document, document.version);
        this.visitAll();
      }),
    );
  }

  /** Leaves all folds alone during an action. A preview that is still showing afterwards is taken back. */
  async pausedFor(action: () => Promise<void>): Promise<void> {
    this.pauses++;
    try {
      await action();
    } finally {
      this.pauses--;
      this.visitAll();
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private readonly visitAll = () => {
    for (const editor of vscode.window.visibleTextEditors.filter(isOurTab)) {
      this.visit(editor).catch(showFailure);
    }
  };

  private async visit(editor: vscode.TextEditor): Promise<void> {
    if (!this.settledEditors.has(editor)) {
      await editorSettled(editor);
      this.settledEditors.add(editor);
    }
    if (!isOurTab(editor) || this.pauses > 0 || this.inHand.has(editor) || this.folder.isBusyWith(editor.document)) {
      return;
    }
    const work = this.workFor(editor);
    if (!work) {
      this.accept(editor);
    } else if (this.server.state === "running" && this.canReach(editor)) {
      this.inHand.add(editor);
      try {
        await work();
      } catch (refusal) {
        // Trying again would fail again.
        this.memory.remember(editor, NEVER_FOLDED);
        this.accept(editor);
        throw refusal;
      } finally {
        this.inHand.delete(editor);
        this.visitAll();
      }
    }
  }

  /** Takes an editor's folds as right for its text, and follows them from here. */
  private accept(editor: vscode.TextEditor): void {
    this.memory.markVisited(editor);
    this.memory.remember(editor, forText(this.memory.recall(editor), fingerprint(editor.document)));
    this.watcher.watch(editor);
  }

  private workFor(editor: vscode.TextEditor): (() => Promise<void>) | undefined {
    const { origin, opened, unfolded, preview } = this.memory.recall(editor);
    if (origin && origin.settings !== this.settings.planSignature) {
      return () => this.folder.fold(editor);
    }
    if (origin && !unfolded && origin.text !== fingerprint(editor.document)) {
      return () => this.folder.fold(editor, origin.ratio, opened);
    }
    if (preview) {
      return () => this.folder.undoPreview(editor, preview);
    }
    return this.memory.wasVisited(editor) ? undefined : this.workForNewTab(editor);
  }

  private workForNewTab(editor: vscode.TextEditor): (() => Promise<void>) | undefined {
    const { origin, folds, unfolded } = this.memory.recall(editor);
    const { foldOnOpen, minimumLines } = this.settings.values;
    const foldsByItself = foldOnOpen && editor.document.lineCount >= minimumLines;
    if (!origin) {
      return foldsByItself ? () => this.folder.fold(editor) : undefined;
    }
    // The text is unchanged, so VS Code has restored either all of the folds or none.
    if (unfolded || folds.length === 0 || foldsOnScreen(editor).length > 0) {
      return undefined;
    }
    const areLost = folds.some((fold) => isSeenOpen(editor, fold));
    if (areLost && !foldsByItself) {
      this.memory.remember(editor, NEVER_FOLDED);
      return undefined;
    }
    return areLost ? () => this.folder.fold(editor, origin.ratio) : () => this.folder.closeRecorded(editor);
  }

  /**
   * An editor without the focus takes folds only as a view state. That is safe once the user has stayed on its tab,
   * and VS Code has the ranges of its present text.
   */
  private canReach(editor: vscode.TextEditor): boolean {
    const { document } = editor;
    const hasRanges = this.rangesVersions.get(document) === document.version;
    return editor === activeTab() || (this.memory.wasVisited(editor) && hasRanges);
  }
}
