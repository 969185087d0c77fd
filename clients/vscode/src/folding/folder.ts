import * as vscode from "vscode";
import { activeTab, isOurTab } from "../documents";
import { hidesAny, type Plan, startLines } from "../server/protocol";
import type { Server } from "../server/server";
import type { Settings } from "../settings";
import { changeFolds, type Job } from "./collapse";
import { KeptLines } from "./keptLines";
import type { FoldMemory } from "./memory";
import type { Ranges } from "./ranges";
import { foldsOnScreen, isSeenOpen } from "./screen";
import { fingerprint, linesUnder, NEVER_FOLDED, outdated, ratioOf, type Preview, visibleShare } from "./state";
import type { FoldWatcher } from "./watcher";

interface Work {
  done: Promise<unknown>;
  /** The ratio that it leads to, if the user asked for one. */
  ratio?: number;
}

/** Changes an editor's folds, one job at a time, and records the result. The server decides what folds. */
export class Folder implements vscode.Disposable {
  private readonly becameIdle = new vscode.EventEmitter<void>();
  readonly onDidBecomeIdle = this.becameIdle.event;
  readonly keptLines = new KeptLines();

  private readonly latestWork = new Map<vscode.TextEditor, Work>();

  constructor(
    private readonly server: Server,
    private readonly ranges: Ranges,
    private readonly memory: FoldMemory,
    private readonly watcher: FoldWatcher,
    private readonly settings: Settings,
  ) {}

  isBusyWith(document: vscode.TextDocument): boolean {
    return [...this.latestWork.keys()].some((editor) => editor.document === document);
  }

  /** Folds to a percentage, by default the configured one, in place of the present folds. */
  fold(editor: vscode.TextEditor, ratio?: number, opened: readonly string[] = []): Promise<void> {
    const { document } = editor;
    const foldNow = async (job: Job) => {
      const settings = this.settings.planSignature;
      const plan = await this.currentPlan(job, ratio, linesUnder(opened, document));
      if (!plan) {
        return;
      }
      const origin = {
        ratio: plan.ratio,
        share: visibleShare(plan.folds, document),
        text: fingerprint(document),
        settings,
      };
      // If the job lapses halfway, the next visit finishes it.
      const old = this.memory.recall(editor);
      const isNewText = old.folds.length > 0 && old.origin?.text !== origin.text;
      this.memory.remember(editor, outdated({ origin, folds: old.folds, opened }));
      const folds = await changeFolds(job, { open: "all", close: startLines(plan.folds), isNewText });
      if (folds) {
        this.memory.markVisited(editor);
        this.memory.remember(editor, { origin: { ...origin, share: visibleShare(folds, document) }, folds, opened });
        this.ranges.withdrawOpenRuns(document);
      }
    };
    return this.run(editor, foldNow, ratio);
  }

  step(editor: vscode.TextEditor, change: number): Promise<void> {
    // Quick key presses add up.
    const ratio = this.latestWork.get(editor)?.ratio ?? ratioOf(this.memory.recall(editor), editor.document);
    return this.fold(editor, Math.min(100, Math.max(0, ratio + change)));
  }

  unfoldAll(editor: vscode.TextEditor): Promise<void> {
    return this.run(editor, async (job) => {
      if (await changeFolds(job, { open: "all", close: [] })) {
        this.memory.markVisited(editor);
        this.memory.remember(editor, { ...NEVER_FOLDED, origin: this.memory.recall(editor).origin, unfolded: true });
        this.ranges.withdrawOpenRuns(editor.document);
      }
    });
  }

  /** Closes the recorded folds, and leaves all others as they are. */
  closeRecorded(editor: vscode.TextEditor): Promise<void> {
    return this.run(editor, async (job) => {
      if (await changeFolds(job, { open: [], close: startLines(this.memory.recall(editor).folds) })) {
        this.memory.markVisited(editor);
      }
    });
  }

  /** Shows a ratio on the screen alone. Only there is a region's state known, so only there can it be put back. */
  preview(editor: vscode.TextEditor, ratio: number, place: number): Promise<void> {
    return this.run(editor, async (job) => {
      const plan = await this.currentPlan(job, ratio, []);
      const planned = startLines(plan?.folds ?? []);
      const text = fingerprint(editor.document);
      const touched = new Set<number>();
      // Each round brings more regions onto the screen.
      while (plan && job.isWanted()) {
        const isNew = (line: number) => !touched.has(line);
        const open = startLines(foldsOnScreen(editor)).filter((line) => !planned.includes(line) && isNew(line));
        const close = startLines(plan.folds.filter((fold) => isSeenOpen(editor, fold))).filter(isNew);
        const state = this.memory.recall(editor);
        const undo = alsoUndoing(open, close, state.preview?.undo ?? { open: [], close: [], place });
        this.memory.remember(editor, { ...state, preview: { ratio, text, undo } });
        if (open.length + close.length === 0) {
          return;
        }
        [...open, ...close].forEach((line) => touched.add(line));
        await changeFolds(job, { open, close, place });
      }
    });
  }

  undoPreview(editor: vscode.TextEditor, { text, undo }: Preview): Promise<void> {
    return this.run(editor, async (job) => {
      const fitsText = text === fingerprint(editor.document);
      if (await changeFolds(job, fitsText ? undo : { open: "all", close: [] })) {
        this.memory.remember(editor, { ...this.memory.recall(editor), preview: undefined });
        this.ranges.withdrawOpenRuns(editor.document);
      }
    });
  }

  dispose(): void {
    this.keptLines.dispose();
    this.becameIdle.dispose();
  }

  /** Supersedes the editor's earlier jobs, and starts when they have stopped. */
  private async run(editor: vscode.TextEditor, task: (job: Job) => Promise<void>, ratio?: number): Promise<void> {
    const earlier = this.latestWork.get(editor)?.done;
    const isLatest = () => this.latestWork.get(editor) === work;
    const start = async () => {
      await earlier?.catch(() => undefined);
      await this.watcher.unwatch(editor);
      const { version } = editor.document;
      const isWanted = () => isLatest() && isOurTab(editor) && editor.document.version === version;
      if (isWanted()) {
        await task({
          editor,
          isWanted,
          keptLines: () => this.keptLines.in(editor),
          prepareToClose: (lines) => {
            this.ranges.prepareToClose(editor.document, lines);
          },
          onStrayCommand: this.distrustActiveTab,
        });
      }
    };
    const work: Work = { done: start(), ratio };
    this.latestWork.set(editor, work);
    try {
      await work.done;
    } catch (failure) {
      // VS Code rejects the commands of a job that is under way when its file closes.
      if (isOurTab(editor)) {
        throw failure;
      }
    } finally {
      if (isLatest()) {
        this.latestWork.delete(editor);
        this.becameIdle.fire();
      }
    }
  }

  private readonly distrustActiveTab = () => {
    const editor = activeTab();
    if (editor) {
      this.memory.remember(editor, outdated(this.memory.recall(editor)));
    }
  };

  /** Asks again if the cursor has moved into a fold by the time the plan arrives. */
  private async currentPlan(job: Job, ratio: number | undefined, openLines: number[]): Promise<Plan | undefined> {
    const keptLines = job.keptLines();
    const plan = await this.server.plan(job.editor.document, ratio, [...keptLines, ...openLines]);
    if (!plan || !job.isWanted()) {
      return undefined;
    }
    const added = job.keptLines().filter((line) => !keptLines.includes(line));
    return plan.folds.some((fold) => hidesAny(fold, added)) ? this.currentPlan(job, ratio, openLines) : plan;
  }
}

/** Only a region's first change says what it was at the start. */
function alsoUndoing(opening: number[], closing: number[], undo: Preview["undo"]): Preview["undo"] {
  const isFirst = (line: number) => !undo.open.includes(line) && !undo.close.includes(line);
  return {
    ...undo,
    open: [...undo.open, ...closing.filter(isFirst)],
    close: [...undo.close, ...opening.filter(isFirst)],
  };
}
