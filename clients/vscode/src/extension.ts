import * as vscode from "vscode";
import { activeTab } from "./documents";
import { Captions } from "./folding/captions";
import { Folder } from "./folding/folder";
import { FoldMemory } from "./folding/memory";
import { pickRatio } from "./folding/picker";
import { Ranges } from "./folding/ranges";
import { foldsOnScreen } from "./folding/screen";
import { RATIO_STEP } from "./folding/state";
import { createStatusItem } from "./folding/status";
import { Upkeep } from "./folding/upkeep";
import { FoldWatcher } from "./folding/watcher";
import { showFailure } from "./messages";
import { startLines } from "./server/protocol";
import { Server } from "./server/server";
import { Settings, updateSetting } from "./settings";
import { OPEN_ENTRY_COMMAND } from "./summary/page";
import { Summaries } from "./summary/summaries";

let runningServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Autofold", { log: true });
  const settings = new Settings();
  const server = new Server(context, settings, log, isCollapsedOnScreen);
  const memory = new FoldMemory(context.workspaceState);
  const watcher = new FoldWatcher(memory);
  const ranges = new Ranges(server, memory, settings);
  const folder = new Folder(server, ranges, memory, watcher, settings);
  const upkeep = new Upkeep(server, ranges, folder, memory, watcher, settings);
  const summaries = new Summaries(server, context);
  runningServer = server;

  /** A command asks for a stopped server to be tried again. */
  const withServer = async (action: () => Promise<unknown>) => {
    if (await server.ensureRunning()) {
      await action();
    }
  };
  const withServerInTab = (action: (editor: vscode.TextEditor) => Promise<unknown>) =>
    inActiveTab((editor) => withServer(() => action(editor)));
  const commands: Record<string, (argument: never) => unknown> = {
    "autofold.chooseRatio": (ratio: unknown) =>
      withServerInTab((editor) =>
        typeof ratio === "number"
          ? folder.fold(editor, ratio)
          : upkeep.pausedFor(() => pickRatio(editor, server, folder, memory)),
      ),
    "autofold.showMore": () => withServerInTab((editor) => folder.step(editor, RATIO_STEP)),
    "autofold.showLess": () => withServerInTab((editor) => folder.step(editor, -RATIO_STEP)),
    "autofold.foldAgain": () => withServerInTab((editor) => folder.fold(editor, memory.recall(editor).origin?.ratio)),
    "autofold.unfoldAll": () => inActiveTab((editor) => folder.unfoldAll(editor)),
    "autofold.toggleFoldOnOpen": () => setFoldOnOpen(!settings.values.foldOnOpen),
    "autofold.showFileSummary": () => withServerInTab(({ document }) => summaries.showFile(document)),
    "autofold.showProjectSummary": (folderUri: unknown) =>
      withServer(() => summaries.showProject(folderUri instanceof vscode.Uri ? folderUri : undefined)),
    "autofold.restart": () => server.restart(),
    "autofold.showLog": () => {
      log.show(true);
    },
    [OPEN_ENTRY_COMMAND]: (index: number) => summaries.openEntry(index),
  };

  context.subscriptions.push(
    log,
    settings,
    server,
    memory,
    watcher,
    ranges,
    folder,
    upkeep,
    summaries,
    new Captions(server, memory, settings, log),
    createStatusItem(server, memory),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(name, (argument: never) => Promise.resolve(run(argument)).catch(showFailure)),
    ),
  );
  server.startIfNeeded();
}

export async function deactivate(): Promise<void> {
  await runningServer?.stop();
}

async function inActiveTab(action: (editor: vscode.TextEditor) => Promise<unknown>): Promise<void> {
  const editor = activeTab();
  if (editor) {
    await action(editor);
  } else {
    void vscode.window.showInformationMessage("Autofold: first open a file in one of the languages in autofold.languages.");
  }
}

function isCollapsedOnScreen(document: vscode.TextDocument, line: number): boolean {
  return vscode.window.visibleTextEditors.some(
    (editor) => editor.document === document && startLines(foldsOnScreen(editor)).includes(line),
  );
}

async function setFoldOnOpen(enabled: boolean): Promise<void> {
  await updateSetting("foldOnOpen", enabled);
  vscode.window.setStatusBarMessage(`Autofold: fold on open is ${enabled ? "on" : "off"}`, 4000);
}
