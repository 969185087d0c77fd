/** The extension's own server: the wheel that it carries, in a virtual environment in its storage. */

import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readdir, rm } from "node:fs/promises";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import manifest from "../../package.json";
import type { Settings } from "../settings";
import { findProgram, surroundings } from "./programs";

const IS_WINDOWS = process.platform === "win32";
/** Environments are named by version, so that an updated extension gets its own server. */
const PREFIX = `${manifest.version}-`;

export class Installation {
  private readonly folder: string;
  private underWay: Promise<void> | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly settings: Settings,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.folder = path.join(context.globalStorageUri.fsPath, "server");
  }

  async findServer(): Promise<string | undefined> {
    const current = (await this.environments()).filter((name) => name.startsWith(PREFIX));
    const programs = current.map((name) => programIn(path.join(this.folder, name), "autofold"));
    return findProgram(programs, this.log);
  }

  /** Installs the server, unless it is there or on its way. */
  install(): Promise<void> {
    this.underWay ??= this.installIfMissing().finally(() => (this.underWay = undefined));
    return this.underWay;
  }

  private async installIfMissing(): Promise<void> {
    if (await this.findServer()) {
      return;
    }
    const configured = this.settings.values["server.python"];
    const usualNames = IS_WINDOWS ? ["py", "python"] : ["python3", "python"];
    const python = await findProgram(configured ? [configured] : usualNames, this.log);
    if (!python) {
      throw new Error("found no Python. Install it, or set autofold.server.python.");
    }
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: "Autofold: installing the server", cancellable: true },
      async (_progress, cancellation) => {
        const abort = new AbortController();
        cancellation.onCancellationRequested(() => {
          abort.abort();
        });
        const outdated = (await this.environments()).filter((name) => !name.startsWith(PREFIX));
        await Promise.all(outdated.map((name) => remove(path.join(this.folder, name))));
        await this.createEnvironment(python, abort.signal);
      },
    );
  }

  private async createEnvironment(python: string, signal: AbortSignal): Promise<void> {
    const wheels = this.context.asAbsolutePath("wheel");
    const wheelPaths = (await readdir(wheels)).map((name) => path.join(wheels, name));
    const options = { ...(await surroundings(this.context)), signal };
    // Isolated mode keeps the working folder and PYTHONPATH out of Python's imports.
    const runModule = (program: string, ...args: string[]) =>
      promisify(execFile)(program, ["-I", "-m", ...args], options);
    // A folder of its own, because another window may be installing too.
    const target = await mkdtemp(path.join(this.folder, PREFIX));
    try {
      await runModule(python, "venv", target);
      // Compiling every module of every library would take most of the time.
      const pip = ["pip", "install", "--no-input", "--no-compile"];
      this.log.info((await runModule(programIn(target, "python"), ...pip, ...wheelPaths)).stdout);
    } catch (error) {
      await remove(target);
      if (signal.aborted) {
        throw new Error("the installation was cancelled.", { cause: error });
      }
      // Debian's Python explains a missing venv module on standard output.
      const { message, stdout } = error as Error & { stdout?: string };
      this.log.error(`${message}\n${stdout ?? ""}`);
      this.log.show(true);
      const advice = "To use another Python, set autofold.server.python.";
      throw new Error(`the installation failed; the log says why. ${advice}`, { cause: error });
    }
  }

  private async environments(): Promise<string[]> {
    await mkdir(this.folder, { recursive: true });
    return readdir(this.folder);
  }
}

function programIn(environment: string, name: string): string {
  return path.join(environment, IS_WINDOWS ? "Scripts" : "bin", name);
}

function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}
