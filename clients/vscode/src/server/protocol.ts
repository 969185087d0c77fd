/** Autofold's additions to LSP. Lines are 0-based. */

import { NotificationType, RequestType, type TextDocumentIdentifier } from "vscode-languageclient";

/** The kind of a folding range that is a paragraph of a body, and no block. */
export const RUN_KIND = "statements";

/** The server's `experimental` capabilities. */
export interface Experimental {
  autofold?: { languages?: string[] };
}

/** Collapsing it hides the lines after `startLine`, through `endLine`. */
export interface Region {
  startLine: number;
  endLine: number;
}

export interface Fold extends Region {
  text: string;
}

export interface Folds {
  version: number;
  folds: Fold[];
}

export interface Plan extends Folds {
  lines: number;
  visible: number;
  ratio: number;
}

export interface OverviewEntry {
  label: string;
  text: string;
  uri?: string | null;
  line?: number | null;
}

export interface Overview {
  title: string;
  purpose: string;
  words: string[];
  sections: { heading: string; entries: OverviewEntry[] }[];
  footer: string;
}

interface DocumentParams {
  textDocument: TextDocumentIdentifier;
}

export const PlanRequest = new RequestType<DocumentParams & { ratio?: string; keepLines: number[] }, Plan, void>(
  "autofold/plan",
);
export const CaptionsRequest = new RequestType<DocumentParams & { lines: number[] }, Folds, void>("autofold/captions");
export const OverviewRequest = new RequestType<DocumentParams | { folder: string }, Overview, void>(
  "autofold/overview",
);
export const CaptionsChangedNotification = new NotificationType<DocumentParams>("autofold/captionsChanged");

export function hidesAny(region: Region, lines: readonly number[]): boolean {
  return lines.some((line) => region.startLine < line && line <= region.endLine);
}

export function startLines(regions: readonly Region[]): number[] {
  return regions.map(({ startLine }) => startLine);
}
