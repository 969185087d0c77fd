import * as vscode from "vscode";
import { NEVER_FOLDED, type TabState } from "./state";

const STORAGE_KEY = "tabs";
const SAVE_DELAY_MS = 250;
/** Twice as many files as VS Code itself restores the folds of, each with a tab. */
const ENTRY_LIMIT = 400;
/** In place of a column: the file's latest state, which a new tab starts from. */
const LATEST = 0;

/** Each tab's state. Kept by column and URI, and across sessions, because editor objects die on a tab switch. */
export class FoldMemory implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  /** The least recently changed comes first. */
  private readonly states: Map<string, TabState>;
  /** An editor keeps its state when its column gets another number. */
  private readonly ofEditors = new WeakMap<vscode.TextEditor, TabState>();
  /** The tabs that have been looked at since they opened. Their folds come back after a tab switch. */
  private readonly visited = new Set<string>();
  private readonly subscriptions: vscode.Disposable;
  private saveTimer: NodeJS.Timeout | undefined;

  constructor(private readonly storage: vscode.Memento) {
    this.states = new Map(storage.get<[string, TabState][]>(STORAGE_KEY, []));
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        closed.forEach((tab) => {
          this.close(tab);
        });
      }),
      vscode.window.onDidChangeTextEditorViewColumn(({ textEditor }) => {
        if (this.ofEditors.has(textEditor)) {
          this.remember(textEditor, this.recall(textEditor));
        }
      }),
      // Afterwards would be too late: the tab shows the new name first.
      vscode.workspace.onWillRenameFiles(({ files }) => {
        files.forEach(({ oldUri, newUri }) => {
          this.copy(oldUri, newUri);
        });
      }),
    );
  }

  recall(editor: vscode.TextEditor): TabState {
    const latest = this.states.get(keyOf(editor.document.uri, LATEST));
    return this.ofEditors.get(editor) ?? this.states.get(tabKey(editor)) ?? latest ?? NEVER_FOLDED;
  }

  remember(editor: vscode.TextEditor, state: TabState): void {
    this.ofEditors.set(editor, state);
    this.store(tabKey(editor), state);
    if (editor === vscode.window.activeTextEditor) {
      this.store(keyOf(editor.document.uri, LATEST), state);
    }
    this.changed.fire();
  }

  wasVisited(editor: vscode.TextEditor): boolean {
    return this.visited.has(tabKey(editor));
  }

  markVisited(editor: vscode.TextEditor): void {
    this.visited.add(tabKey(editor));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private close({ input, group }: vscode.Tab): void {
    if (input instanceof vscode.TabInputText) {
      const key = keyOf(input.uri, group.viewColumn);
      const state = this.states.get(key);
      this.visited.delete(key);
      this.states.delete(key);
      if (state) {
        // An unfolded file reopens like a new one.
        this.store(keyOf(input.uri, LATEST), state.unfolded ? NEVER_FOLDED : state);
      }
    }
  }

  /** Gives the states of a file, or of all files in a folder, to another path. */
  private copy(from: vscode.Uri, to: vscode.Uri): void {
    for (const [key, state] of [...this.states]) {
      const rest = key.slice(from.toString().length);
      if (key.startsWith(from.toString()) && /^[ /]/.test(rest)) {
        this.store(to.toString() + rest, state);
      }
    }
  }

  private store(key: string, state: TabState): void {
    this.states.delete(key);
    this.states.set(key, state);
    this.saveTimer ??= setTimeout(() => {
      this.saveTimer = undefined;
      void this.storage.update(STORAGE_KEY, [...this.states].slice(-ENTRY_LIMIT));
    }, SAVE_DELAY_MS);
  }
}

function tabKey({ document, viewColumn }: vscode.TextEditor): string {
  return keyOf(document.uri, viewColumn ?? LATEST);
}

function keyOf(uri: vscode.Uri, column: number): string {
  return `${uri.toString()} ${column}`;
}
