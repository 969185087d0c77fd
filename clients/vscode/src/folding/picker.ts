import * as vscode from "vscode";
import { showFailure } from "../messages";
import type { Server } from "../server/server";
import { updateSetting } from "../settings";
import type { Folder } from "./folder";
import type { FoldMemory } from "./memory";
import { placeIn } from "./screen";
import { ratioOf } from "./state";

interface RatioItem extends vscode.QuickPickItem {
  ratio: number;
}

const OFFERED_RATIOS = [100, 90, 80, 70, 60, 50, 40, 30, 20, 10, 0];
const USE_FOR_ALL_FILES = { iconPath: new vscode.ThemeIcon("pin"), tooltip: "Use for all files" };

/** Lets the user choose a ratio, and previews each as it is highlighted. Resolves when the list has closed. */
export async function pickRatio(
  editor: vscode.TextEditor,
  server: Server,
  folder: Folder,
  memory: FoldMemory,
): Promise<void> {
  const { document } = editor;
  let place = placeIn(editor);
  let shownRatio = ratioOf(memory.recall(editor), document);

  const ratios = [...new Set([...OFFERED_RATIOS, shownRatio])].sort((a, b) => b - a);
  const keptLines = folder.keptLines.in(editor);
  const offered = await Promise.all(
    ratios.map(async (ratio) => {
      const plan = await server.plan(document, ratio, keptLines);
      return ratioItem(ratio, plan && `${plan.visible} of ${plan.lines} lines`);
    }),
  );

  // The list gives the focus back to where it was, which may be the status bar.
  await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
  const picker = vscode.window.createQuickPick<RatioItem>();
  picker.placeholder = "How much of this file should show? Choose or type a percentage.";
  picker.items = offered;
  picker.activeItems = offered.filter(({ ratio }) => ratio === shownRatio);

  const choose = (ratio: number) => {
    picker.hide();
    folder.fold(editor, ratio).catch(showFailure);
  };
  picker.onDidChangeValue((value) => {
    const typed = /^(100|\d\d?)%?$/.exec(value.trim())?.[1];
    const others = offered.filter(({ ratio }) => ratio !== Number(typed));
    const match = offered.find(({ ratio }) => ratio === Number(typed));
    picker.items = typed === undefined ? offered : [match ?? ratioItem(Number(typed)), ...others];
  });
  picker.onDidChangeActive(([item]) => {
    if (item && item.ratio !== shownRatio) {
      shownRatio = item.ratio;
      folder.preview(editor, item.ratio, place).catch(showFailure);
    }
  });
  picker.onDidChangeSelection(([item]) => {
    if (item) {
      choose(item.ratio);
    }
  });
  picker.onDidTriggerItemButton(({ item: { ratio } }) => {
    choose(ratio);
    // In the setting, a number up to 1 is a fraction.
    updateSetting("ratio", ratio <= 1 ? ratio / 100 : ratio).catch(showFailure);
  });
  // A preview covers only the screen, so it has to follow the reader.
  const scrolling = vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
    if (textEditor === editor && memory.recall(editor).preview && !folder.isBusyWith(document)) {
      place = placeIn(editor);
      folder.preview(editor, shownRatio, place).catch(showFailure);
    }
  });
  picker.show();
  await new Promise((resolve) => picker.onDidHide(resolve));
  scrolling.dispose();
  picker.dispose();
}

function ratioItem(ratio: number, description?: string): RatioItem {
  return { ratio, label: `${ratio}%`, description, buttons: [USE_FOR_ALL_FILES] };
}
