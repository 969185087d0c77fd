/** What is known about the folds of one tab. */

import { createHash } from "node:crypto";
import type * as vscode from "vscode";
import type { Region } from "../server/protocol";

export const RATIO_STEP = 10;

export interface TabState {
  /** Absent if Autofold never folded it. */
  origin?: Origin;
  /** Its outermost folds, each as it was last set or seen. */
  folds: readonly Region[];
  /** The `headingOf` each fold that the user opened, which stays open when the text is folded anew. */
  opened: readonly string[];
  /** Whether the user has opened every fold. */
  unfolded?: boolean;
  /** Present while a preview is showing, even after its list has closed. */
  preview?: Preview;
}

/** What a tab was folded for. When the text or the settings differ from this, its folds are out of date. */
export interface Origin {
  ratio: number;
  /** The percentage of lines that the ratio left visible. */
  share: number;
  /** The `fingerprint` of the text. It follows the edits that VS Code's folds survive. */
  text: string;
  settings: string;
}

export interface Preview {
  ratio: number;
  /** The `fingerprint` of the text. */
  text: string;
  /** The start lines of the regions to open and to close, and the reader's place, to have everything as it was. */
  undo: { open: readonly number[]; close: readonly number[]; place: number };
}

export const NEVER_FOLDED: TabState = { folds: [], opened: [] };

/** The percentage in force: the chosen one, until the folds have moved a whole step away from it. */
export function ratioOf({ origin, folds, unfolded, preview }: TabState, document: vscode.TextDocument): number {
  if (preview ?? unfolded) {
    return preview?.ratio ?? 100;
  }
  const share = visibleShare(folds, document);
  return origin && Math.abs(share - origin.share) < RATIO_STEP ? origin.ratio : Math.round(share);
}

export function visibleShare(folds: readonly Region[], { lineCount }: vscode.TextDocument): number {
  const hidden = folds.reduce((sum, { startLine, endLine }) => sum + endLine - startLine, 0);
  return Math.max(0, 100 - (100 * hidden) / lineCount);
}

export function fingerprint(document: vscode.TextDocument): string {
  return createHash("sha256").update(document.getText()).digest("base64");
}

/** Names a fold in a way that outlasts a change of line numbers. One line would not tell two comments apart. */
export function headingOf(document: vscode.TextDocument, startLine: number): string {
  return `${document.lineAt(startLine).text.trim()}\n${document.lineAt(startLine + 1).text.trim()}`;
}

/** The first hidden line of each fold with one of these headings. */
export function linesUnder(headings: readonly string[], document: vscode.TextDocument): number[] {
  const wanted = new Set(headings);
  const lines = wanted.size > 0 ? Array.from({ length: document.lineCount - 1 }, (_, line) => line) : [];
  return lines.filter((line) => wanted.has(headingOf(document, line))).map((line) => line + 1);
}

export function forText(state: TabState, text: string): TabState {
  return { ...state, origin: state.origin && { ...state.origin, text } };
}

/** The state of a tab whose folds belong to no text. */
export function outdated(state: TabState): TabState {
  return forText(state, "");
}
