import * as vscode from "vscode";
import { isOurTab } from "../documents";
import { addedLines, followLine, removedLines } from "../edits";
import type { Region } from "../server/protocol";
import type { FoldMemory } from "./memory";
import {
  editorSettled,
  foldsOnScreen,
  isSeenOpen,
  placeIn,
  scrollThrough,
  scrollTo,
  viewBounds,
  withScreen,
} from "./screen";
import { fingerprint, forText, headingOf, outdated } from "./state";
import { dropAllFolds } from "./viewState";

/** A survey waits for the screen to be still for this long, so that it never fights the user's scrolling. */
const STILLNESS_MS = 250;
/** A smaller edit is typing, however short the file. */
const REWRITE_MINIMUM_LINES = 10;

/** Keeps a tab's state in step with what the user does to its folds and its text. It assumes nothing off screen. */
export class FoldWatcher implements vscode.Disposable {
  private readonly rewritten = new vscode.EventEmitter<void>();
  /** Fires when a text has changed in a way that its folds do not survive. */
  readonly onDidRewrite = this.rewritten.event;

  /** The editors whose state is current, each with the lines that were last on its screen. */
  private readonly watched = new WeakMap<vscode.TextEditor, [top: number, bottom: number]>();
  private readonly surveys = new WeakMap<vscode.TextEditor, NodeJS.Timeout | Promise<unknown>>();
  /** The documents that have changed and are not known to be dirty. */
  private readonly maybeReloaded = new WeakSet<vscode.TextDocument>();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly memory: FoldMemory) {
    this.subscriptions = vscode.Disposable.from(
      this.rewritten,
      vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
        this.observe(textEditor);
      }),
      vscode.workspace.onDidChangeTextDocument((event) => void this.followEdit(event)),
    );
  }

  /** The editor must have settled, or it shows no folds yet. */
  watch(editor: vscode.TextEditor): void {
    this.watched.set(editor, viewBounds(editor));
    this.observe(editor);
  }

  /** Looks away while Autofold itself changes the folds. Resolves when the screen is the reader's again. */
  async unwatch(editor: vscode.TextEditor): Promise<void> {
    const survey = this.surveys.get(editor);
    if (survey instanceof Promise) {
      await survey;
    }
    this.watched.delete(editor);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private observe(editor: vscode.TextEditor): void {
    const lastBounds = this.watched.get(editor);
    if (!lastBounds || !isOurTab(editor) || this.maybeReloaded.has(editor.document)) {
      return;
    }
    this.watched.set(editor, viewBounds(editor));
    const state = this.memory.recall(editor);
    const opened = state.folds.filter((fold) => isSeenOpen(editor, fold));
    const closed = foldsOnScreen(editor).filter((fold) => !state.folds.some((known) => covers(known, fold)));
    const folds = withScreen(state.folds, editor);
    if (JSON.stringify(folds) !== JSON.stringify(state.folds)) {
      const headings = (regions: Region[]) => regions.map(({ startLine }) => headingOf(editor.document, startLine));
      const closedHeadings = headings(closed);
      const stillOpen = state.opened.filter((heading) => !closedHeadings.includes(heading));
      const unfolded = folds.length === 0;
      this.memory.remember(editor, { ...state, folds, unfolded, opened: [...stillOpen, ...headings(opened)] });
    }
    // A click changes one fold, on screen. Anything else was a command, which may have changed folds anywhere.
    const changed = [...opened, ...closed];
    const [top, bottom] = lastBounds;
    const wasCommand = changed.length > 1 || changed.some(({ startLine }) => startLine < top || startLine >= bottom);
    if (wasCommand || this.surveys.has(editor)) {
      this.scheduleSurvey(editor);
    }
  }

  private scheduleSurvey(editor: vscode.TextEditor): void {
    const survey = this.surveys.get(editor);
    if (survey instanceof Promise) {
      return;
    }
    clearTimeout(survey);
    const start = () => {
      const done = this.watched.has(editor) && isOurTab(editor) ? scrollThrough(editor) : Promise.resolve();
      this.surveys.set(
        editor,
        done.finally(() => this.surveys.delete(editor)),
      );
    };
    this.surveys.set(editor, setTimeout(start, STILLNESS_MS));
  }

  /** VS Code moves the folds of an editor that is showing. Every other tab keeps the old fingerprint. */
  private async followEdit({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): Promise<void> {
    if (document.isDirty) {
      this.maybeReloaded.delete(document);
    }
    const editors = vscode.window.visibleTextEditors.filter(
      (editor) => editor.document === document && this.watched.has(editor),
    );
    if (!editors[0] || contentChanges.length === 0) {
      return;
    }
    const text = fingerprint(document);
    for (const editor of editors) {
      const state = this.memory.recall(editor);
      const folds = state.folds.flatMap((fold) => followFold(fold, contentChanges));
      this.memory.remember(editor, forText({ ...state, folds }, text));
    }
    if (!document.isDirty && reason === undefined) {
      // Either the file was read from disk, or this is the first edit and the news that it is dirty comes next.
      const returns = editors.map((editor) => wayBack(editor, contentChanges));
      this.maybeReloaded.add(document);
      await editorSettled(editors[0]);
      if (this.maybeReloaded.delete(document)) {
        returns.forEach((goBack) => {
          goBack();
        });
        this.outdate(editors);
        return;
      }
    }
    if (contentChanges.some((change) => replacesMost(change, document))) {
      editors.filter((editor) => isOurTab(editor) && this.memory.recall(editor).origin).forEach(dropAllFolds);
      this.outdate(editors);
    }
  }

  private outdate(editors: vscode.TextEditor[]): void {
    for (const editor of editors.filter((editor) => this.memory.recall(editor).origin)) {
      this.watched.delete(editor);
      this.memory.remember(editor, outdated(this.memory.recall(editor)));
    }
    this.rewritten.fire();
  }
}

function covers(outer: Region, inner: Region): boolean {
  return outer.startLine <= inner.startLine && inner.startLine < outer.endLine;
}

/** A reload replaces all between the first and the last difference, and VS Code moves the reader to the end of that. */
function wayBack(editor: vscode.TextEditor, changes: readonly vscode.TextDocumentContentChangeEvent[]): () => void {
  const { active } = editor.selection;
  const place = placeIn(editor);
  return () => {
    if (vscode.window.visibleTextEditors.includes(editor)) {
      if (followLine(active.line, changes) === undefined) {
        editor.selection = new vscode.Selection(active, active);
      }
      scrollTo(editor, followLine(place, changes) ?? place);
    }
  };
}

function followFold(fold: Region, changes: readonly vscode.TextDocumentContentChangeEvent[]): Region[] {
  const [startLine, endLine] = [followLine(fold.startLine, changes), followLine(fold.endLine, changes)];
  return startLine !== undefined && endLine !== undefined && startLine < endLine ? [{ startLine, endLine }] : [];
}

/** As a filter or a paste over everything does, and the undoing of either. */
function replacesMost(change: vscode.TextDocumentContentChangeEvent, { lineCount }: vscode.TextDocument): boolean {
  const [added, removed] = [addedLines(change), removedLines(change)];
  const untouched = lineCount - added;
  return Math.max(added, removed) > Math.max(untouched, REWRITE_MINIMUM_LINES);
}
