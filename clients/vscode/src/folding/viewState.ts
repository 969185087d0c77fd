/**
 * Sets folds the way VS Code restores saved ones, for what its commands cannot do.
 * It is not public API, and it opens the file again if the user has just left it, so it is the last resort.
 */

import * as vscode from "vscode";
import { selectorFor } from "../documents";
import type { Region } from "../server/protocol";

/** VS Code's own limit. */
const MOST_REGIONS = 0xffff;
const PRESERVE_ACTIVE_GROUP = 3;

/** Works in an editor without the focus too. VS Code must have read the ranges of the present text. */
export async function passViewState(
  editor: vscode.TextEditor,
  opening: readonly Region[],
  closing: readonly Region[],
): Promise<void> {
  const entry = ({ startLine, endLine }: Region, isCollapsed: boolean) =>
    [startLine, { startLineNumber: startLine + 1, endLineNumber: endLine + 1, isCollapsed }] as const;
  const entries = new Map([...opening.map((one) => entry(one, false)), ...closing.map((one) => entry(one, true))]);
  const collapsedRegions = [...entries.values()].sort((a, b) => a.startLineNumber - b.startLineNumber);
  // Empty states leave the cursor and the scroll position alone.
  const contributionsState = { "editor.contrib.folding": { collapsedRegions } };
  const viewState = { cursorState: [], viewState: {}, contributionsState };
  const groupIndex = (editor.viewColumn ?? vscode.ViewColumn.One) - 1;
  const options = { viewState, preserveFocus: true, activation: PRESERVE_ACTIVE_GROUP };
  await vscode.commands.executeCommand("_workbench.open", editor.document.uri, [groupIndex, options]);
}

/**
 * An edit that replaces the text leaves its folds at their old offsets. VS Code keeps them there for good, even
 * opened, and they displace the true regions. Only a view state that names their lines makes it let go.
 */
export function dropAllFolds(editor: vscode.TextEditor): void {
  const length = Math.min(editor.document.lineCount, MOST_REGIONS);
  const everyLine = Array.from({ length }, (_, line) => ({ startLine: line, endLine: line + 1 }));
  void passViewState(editor, everyLine, []);
  // A change of providers has the ranges read again.
  vscode.languages.registerFoldingRangeProvider(selectorFor(), { provideFoldingRanges: () => undefined }).dispose();
}
