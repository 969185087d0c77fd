/** Follows lines through the edits of a document. */

import type * as vscode from "vscode";

type Change = vscode.TextDocumentContentChangeEvent;

/** Where the end of a line is after some changes, or undefined if they replaced it. */
export function followLine(line: number, changes: readonly Change[]): number | undefined {
  let current = line;
  for (const change of changes) {
    const { start, end } = change.range;
    const isPushedDown = end.line === current && end.character === 0;
    if (start.line < current ? end.line <= current : isPushedDown) {
      current += addedLines(change) - removedLines(change);
    } else if (start.line <= current && current < end.line) {
      return undefined;
    }
  }
  return current;
}

export function addedLines({ text }: Change): number {
  return text.split("\n").length - 1;
}

export function removedLines({ range }: Change): number {
  return range.end.line - range.start.line;
}
