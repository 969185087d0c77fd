import * as vscode from "vscode";
import { activeTab } from "../documents";
import type { Server } from "../server/server";
import type { FoldMemory } from "./memory";
import { ratioOf } from "./state";

/** Shows the active editor's ratio in the status bar, or why there is none. */
export function createStatusItem(server: Server, memory: FoldMemory): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("ratio", vscode.StatusBarAlignment.Right, 101);
  item.name = "Autofold";

  const update = () => {
    const editor = activeTab();
    if (!editor) {
      item.hide();
      return;
    }
    if (server.state === "stopped") {
      item.text = "$(warning) Autofold";
      item.tooltip = "Autofold's server is not running. Click to start it.";
      item.command = "autofold.restart";
    } else {
      const ratio = Math.round(ratioOf(memory.recall(editor), editor.document));
      item.text = server.state === "starting" ? "$(loading~spin) Autofold" : `$(fold) ${ratio}%`;
      item.tooltip = "Autofold: choose how much of this file to show";
      item.command = "autofold.chooseRatio";
    }
    item.show();
  };
  return vscode.Disposable.from(
    item,
    server.onDidChangeState(update),
    memory.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.window.tabGroups.onDidChangeTabs(update),
    vscode.window.tabGroups.onDidChangeTabGroups(update),
    vscode.workspace.onDidOpenTextDocument(update),
  );
}
