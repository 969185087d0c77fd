import * as vscode from "vscode";

/** The parts of the Debug Adapter Protocol that say where a frame is. */
interface AdapterMessage {
  command?: string;
  body?: { stackFrames?: StackFrame[] };
}

interface StackFrame {
  id: number;
  line: number;
  source?: { path?: string };
}

/** The lines that a fold must not hide: the selections' ends, breakpoints and the debugger's line. */
export class KeptLines implements vscode.Disposable {
  private readonly framesBySession = new Map<string, Map<number, StackFrame>>();
  // VS Code names the focused frame but not its place, which is in the adapter's replies.
  private readonly tracking = vscode.debug.registerDebugAdapterTrackerFactory("*", {
    createDebugAdapterTracker: (session) => this.trackFrames(session),
  });

  in(editor: vscode.TextEditor): number[] {
    const { document, selections } = editor;
    return [
      ...selections.flatMap(({ start, end }) => [start.line, end.line]),
      ...breakpointLines(document.uri),
      ...this.debuggerLines(document.uri),
    ].filter((line) => line >= 0 && line < document.lineCount);
  }

  dispose(): void {
    this.tracking.dispose();
  }

  private debuggerLines(uri: vscode.Uri): number[] {
    const item = vscode.debug.activeStackItem;
    const frame =
      item instanceof vscode.DebugStackFrame ? this.framesBySession.get(item.session.id)?.get(item.frameId) : undefined;
    const path = frame?.source?.path;
    if (!frame || !path) {
      return [];
    }
    // Adapters give a library's source as a URI.
    const source = /^\w{2,}:/.test(path) ? vscode.Uri.parse(path) : vscode.Uri.file(path);
    return source.toString() === uri.toString() ? [frame.line - 1] : [];
  }

  private trackFrames(session: vscode.DebugSession): vscode.DebugAdapterTracker {
    const frames = new Map<number, StackFrame>();
    this.framesBySession.set(session.id, frames);
    return {
      onDidSendMessage: ({ command, body }: AdapterMessage) => {
        if (command === "stackTrace") {
          body?.stackFrames?.forEach((frame) => frames.set(frame.id, frame));
        }
      },
      onWillStopSession: () => this.framesBySession.delete(session.id),
    };
  }
}

function breakpointLines(uri: vscode.Uri): number[] {
  return vscode.debug.breakpoints
    .filter((breakpoint) => breakpoint instanceof vscode.SourceBreakpoint)
    .filter(({ location }) => location.uri.toString() === uri.toString())
    .map(({ location }) => location.range.start.line);
}
