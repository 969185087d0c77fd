/** Opens and closes regions in an editor, and keeps the reader's place. */

import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { activeTab } from "../documents";
import { hidesAny, type Region, startLines } from "../server/protocol";
import { editorSettled, foldsOnScreen, isOnScreen, isSeenOpen, placeIn, scrollTo } from "./screen";
import { passViewState } from "./viewState";

const ATTEMPTS = 3;
/** As long as VS Code waits before it reads the ranges of a changed text. */
const RETRY_PAUSE_MS = 200;

/** Regions are named by their start lines. */
export interface FoldChange {
  open: readonly number[] | "all";
  close: readonly number[];
  /** Where to leave the reader. By default, where they are. */
  place?: number;
  /** Whether the present folds were made for another text, and so must not be left anywhere. */
  isNewText?: boolean;
}

/** One piece of work on an editor's folds. */
export interface Job {
  editor: vscode.TextEditor;
  /** False once the editor has gone, its text has changed or a later job has come. */
  isWanted(): boolean;
  keptLines(): number[];
  prepareToClose(lines: readonly number[]): void;
  /** Called when a command may have reached the editor that the user has just moved to. */
  onStrayCommand(): void;
}

/** Resolves to the regions that it closed, or to undefined if the job lapsed. */
export async function changeFolds(job: Job, change: FoldChange): Promise<Region[] | undefined> {
  const { editor } = job;
  job.prepareToClose(change.close);
  // The commands do nothing, and do not say so, if a provider refreshes while they wait for it,
  // or if the focus is in another editor, be it only the box for a commit message.
  for (let attempt = 1; ; attempt++) {
    const regions = await mergedRegions(editor.document);
    if (!job.isWanted()) {
      return undefined;
    }
    // Only VS Code's merged regions are safe. Folding on a line that starts none would collapse the enclosing one,
    // perhaps the whole class, and another provider's region may end later than ours.
    const [wanted, kept] = [new Set(change.close), job.keptLines()];
    const closing = regions.filter((region) => wanted.has(region.startLine) && !hidesAny(region, kept));

    if (editor !== activeTab() || attempt > ATTEMPTS) {
      // A fold can outlive its region.
      const opening = [...foldsOnScreen(editor), ...regions].filter((region) => opens(change, region));
      await keepingPlace(editor, change.place ?? placeIn(editor), () => passViewState(editor, opening, closing));
      return job.isWanted() ? closing : undefined;
    }
    // The commands scroll to the cursor, which is right only for a reader who could see it.
    const place = change.place ?? (isOnScreen(editor, editor.selection.start.line) ? undefined : placeIn(editor));
    const hadEffect = await movesScreen(editor, () =>
      keepingPlace(editor, place, () => runCommands(job, change.open, closing)),
    );
    if (!job.isWanted()) {
      return undefined;
    }
    const agrees = screenAgrees(editor, change, closing);
    if (agrees && (hadEffect || (attempt > 1 && !change.isNewText))) {
      return closing;
    }
    if (!agrees || change.isNewText) {
      await sleep(RETRY_PAUSE_MS);
    }
  }
}

async function movesScreen(editor: vscode.TextEditor, act: () => Promise<void>): Promise<boolean> {
  let hasMoved = false;
  const listener = vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
    hasMoved ||= textEditor === editor;
  });
  await act().finally(() => void listener.dispose());
  return hasMoved;
}

async function keepingPlace(
  editor: vscode.TextEditor,
  place: number | undefined,
  act: () => Promise<void>,
): Promise<void> {
  const goBack = () => {
    if (place !== undefined && vscode.window.visibleTextEditors.includes(editor)) {
      scrollTo(editor, place);
    }
  };
  const acted = act();
  // Right behind the commands, so that no frame shows the detour, and again in case they had to wait.
  goBack();
  await acted;
  goBack();
  await editorSettled(editor);
}

async function runCommands(job: Job, open: FoldChange["open"], closing: readonly Region[]): Promise<void> {
  await Promise.all([
    open === "all" ? vscode.commands.executeCommand("editor.unfoldAll") : runOnLines("editor.unfold", open),
    runOnLines("editor.fold", startLines(closing)),
    // A command cannot name its editor: it takes the one that is active when it arrives.
    editorSettled(job.editor).then(() => {
      if (job.editor !== vscode.window.activeTextEditor) {
        job.onStrayCommand();
      }
    }),
  ]);
}

async function runOnLines(command: "editor.fold" | "editor.unfold", selectionLines: readonly number[]): Promise<void> {
  if (selectionLines.length > 0) {
    // Without the levels and the direction, a region that is already collapsed would collapse its parent.
    await vscode.commands.executeCommand(command, { selectionLines, levels: 1, direction: "down" });
  }
}

function screenAgrees(editor: vscode.TextEditor, change: FoldChange, closing: readonly Region[]): boolean {
  const closed = startLines(closing);
  const isLeftOver = (fold: Region) => opens(change, fold) && !closed.includes(fold.startLine);
  return !closing.some((region) => isSeenOpen(editor, region)) && !foldsOnScreen(editor).some(isLeftOver);
}

function opens({ open }: FoldChange, { startLine }: Region): boolean {
  return open === "all" || open.includes(startLine);
}

async function mergedRegions(document: vscode.TextDocument): Promise<Region[]> {
  const ranges = await vscode.commands.executeCommand<vscode.FoldingRange[]>(
    "vscode.executeFoldingRangeProvider",
    document.uri,
  );
  return withoutCrossing(ranges.map(({ start, end }) => ({ startLine: start, endLine: end })));
}

/** Where two providers' regions cross, the command lists both, but the editor has only the first. */
function withoutCrossing(regions: readonly Region[]): Region[] {
  let enclosingEnds: number[] = [];
  return regions.filter(({ startLine, endLine }) => {
    enclosingEnds = enclosingEnds.filter((end) => end >= startLine);
    const fits = enclosingEnds.every((end) => endLine <= end);
    if (fits) {
      enclosingEnds.push(endLine);
    }
    return fits;
  });
}
