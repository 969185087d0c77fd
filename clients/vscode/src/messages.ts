import * as vscode from "vscode";

export function showFailure(error: unknown): void {
  void offer(error instanceof Error ? error.message : String(error), {});
}

/** Shows a problem, with a button for each remedy. VS Code replaces an earlier message that reads the same. */
export async function offer(problem: string, remedies: Record<string, () => Thenable<unknown>>): Promise<void> {
  // A notification turns [label](command:...) into a link, and a message may quote a file's name.
  const text = `Autofold: ${problem.replaceAll("](", "] (")}`;
  const choice = await vscode.window.showErrorMessage(text, ...Object.keys(remedies));
  await Promise.resolve(choice && remedies[choice]?.()).catch(showFailure);
}
