/** What VS Code lets an extension see of an editor. No API lists folds, but each one on screen leaves a gap. */

import * as vscode from "vscode";
import { publishLanguages } from "../documents";
import type { Region } from "../server/protocol";

export function foldsOnScreen({ visibleRanges }: vscode.TextEditor): Region[] {
  return visibleRanges.flatMap(({ end }, index) => {
    const next = visibleRanges[index + 1];
    return next ? [{ startLine: end.line, endLine: next.start.line - 1 }] : [];
  });
}

/** Some folds, corrected by what the screen shows of them. */
export function withScreen(folds: readonly Region[], editor: vscode.TextEditor): Region[] {
  const [top, bottom] = viewBounds(editor);
  const above = folds.filter(({ endLine }) => endLine < top);
  const below = folds.filter(({ startLine }) => startLine >= bottom);
  return [...above, ...foldsOnScreen(editor), ...below];
}

/** Whether the screen shows that a region is not collapsed. */
export function isSeenOpen(editor: vscode.TextEditor, { startLine }: Region): boolean {
  return editor.visibleRanges.some(({ start, end }) => start.line <= startLine && startLine < end.line);
}

export function isOnScreen(editor: vscode.TextEditor, line: number): boolean {
  return linesOnScreen(editor).includes(line);
}

export function viewBounds(editor: vscode.TextEditor): [top: number, bottom: number] {
  return [editor.visibleRanges[0]?.start.line ?? 0, editor.visibleRanges.at(-1)?.end.line ?? 0];
}

/** The reader's place: the line that `scrollTo` would put where it is now. */
export function placeIn(editor: vscode.TextEditor): number {
  // VS Code leaves room above a line that it reveals.
  const options = vscode.workspace.getConfiguration("editor", editor.document);
  const stickyRows = options.get("stickyScroll.enabled") ? options.get("stickyScroll.maxLineCount", 0) : 0;
  const room = Math.max(stickyRows, options.get("cursorSurroundingLines", 0));
  const lines = linesOnScreen(editor);
  return lines[0] === 0 ? 0 : (lines[Math.min(room, Math.floor(lines.length / 2))] ?? 0);
}

export function scrollTo(editor: vscode.TextEditor, place: number): void {
  editor.revealRange(new vscode.Range(place, 0, place, 0), vscode.TextEditorRevealType.AtTop);
}

/** Passes the whole file over the screen and returns, in one burst that is over in a frame or two. */
export async function scrollThrough(editor: vscode.TextEditor): Promise<void> {
  // An animated scroll reports nothing until it has moved, and the reader would see it.
  if (vscode.workspace.getConfiguration("editor", editor.document).get("smoothScrolling")) {
    return;
  }
  const place = placeIn(editor);
  const stride = Math.max(10, Math.floor(linesOnScreen(editor).length / 2));
  for (let line = 0; line < editor.document.lineCount; line += stride) {
    scrollTo(editor, line);
  }
  scrollTo(editor, place);
  await editorSettled(editor);
}

/**
 * Waits until our picture of an editor is current. VS Code announces an editor first, and its restored folds and
 * the target of a jump afterwards; messages keep their order, so the answer to any command arrives behind those.
 */
export async function editorSettled(editor: vscode.TextEditor): Promise<void> {
  const canScrollPastEnd = vscode.workspace.getConfiguration("editor", editor.document).get("scrollBeyondLastLine");
  if (!canScrollPastEnd && vscode.window.visibleTextEditors.includes(editor)) {
    // Folds are reported when the scroll height changes, which it then does not for a file that fits on screen.
    // Changing an option and changing it back gets them reported too.
    const { cursorStyle } = editor.options;
    const { Line, LineThin } = vscode.TextEditorCursorStyle;
    editor.options.cursorStyle = cursorStyle === Line ? LineThin : Line;
    editor.options.cursorStyle = cursorStyle;
  }
  // This command serves because it changes nothing.
  await publishLanguages();
}

function linesOnScreen({ visibleRanges }: vscode.TextEditor): number[] {
  return visibleRanges.flatMap(({ start, end }) =>
    Array.from({ length: end.line - start.line + 1 }, (_, offset) => start.line + offset),
  );
}
