/** Which documents are Autofold's: those in a language that the user wants and the server reads. */

import * as vscode from "vscode";

let languages: readonly string[] = [];

export function useLanguages(ids: readonly string[]): void {
  languages = ids;
  void publishLanguages();
}

/** No scheme, so that library sources and untitled buffers count too. */
export function selectorFor(ids = languages): { language: string }[] {
  return ids.map((language) => ({ language }));
}

export function isOurs(document: vscode.TextDocument): boolean {
  return languages.includes(document.languageId);
}

/** Whether a document of ours is in front in a tab of its own, rather than in a diff, a peek view or a notebook. */
export function isOurTab(editor: vscode.TextEditor): boolean {
  // The tab changes at the click, but the editor only once the next file has loaded.
  const input = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn === editor.viewColumn)?.activeTab
    ?.input;
  return (
    isOurs(editor.document) &&
    vscode.window.visibleTextEditors.includes(editor) &&
    input instanceof vscode.TabInputText &&
    input.uri.toString() === editor.document.uri.toString()
  );
}

export function activeTab(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  // An editor stays the active one when the user moves to an empty group.
  const isInActiveGroup = editor?.viewColumn === vscode.window.tabGroups.activeTabGroup.viewColumn;
  return isInActiveGroup && isOurTab(editor) ? editor : undefined;
}

/** Lets the manifest's menus and keys ask whether `editorLangId in autofold.languages`. */
export async function publishLanguages(): Promise<void> {
  await vscode.commands.executeCommand("setContext", "autofold.languages", languages);
}
