/** An overview as a web page. It runs no scripts: its links invoke one command. */

import escapeHtml from "escape-html";
import * as vscode from "vscode";
import type { Overview, OverviewEntry } from "../server/protocol";

/** Takes the entry's index in `entriesOf`. */
export const OPEN_ENTRY_COMMAND = "autofold.openEntry";

export function showPage(webview: vscode.Webview, overview: Overview, media: vscode.Uri): void {
  webview.options = { enableCommandUris: [OPEN_ENTRY_COMMAND], localResourceRoots: [media] };
  webview.html = `<!DOCTYPE html>
    <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}">
      <link rel="stylesheet" href="${webview.asWebviewUri(vscode.Uri.joinPath(media, "summary.css")).toString()}">
      <body>${overviewHtml(overview)}</body>
    </html>`;
}

export function entriesOf({ sections }: Overview): OverviewEntry[] {
  return sections.flatMap(({ entries }) => entries);
}

function overviewHtml(overview: Overview): string {
  const { title, purpose, words, sections, footer } = overview;
  const all = entriesOf(overview);
  const sectionsHtml = sections.map(
    ({ heading, entries }) =>
      `${element("h2", heading)}<dl>${entries.map((entry) => entryHtml(entry, all.indexOf(entry))).join("")}</dl>`,
  );
  return [
    element("h1", title),
    element("p", purpose),
    `<ul aria-label="Topic words">${words.map((word) => element("li", word)).join("")}</ul>`,
    ...sectionsHtml,
    element("footer", footer),
  ].join("");
}

function entryHtml({ label, text, uri }: OverviewEntry, index: number): string {
  if (!uri) {
    return element("dt", label) + element("dd", text);
  }
  const link = `command:${OPEN_ENTRY_COMMAND}?${encodeURIComponent(JSON.stringify([index]))}`;
  return `<dt><a href="${link}">${escapeHtml(label)}</a></dt>${element("dd", text)}`;
}

function element(tag: string, text: string): string {
  return text ? `<${tag}>${escapeHtml(text)}</${tag}>` : "";
}
