/** Finds programs and sets their surroundings, so that nothing of a project is ever run or imported. */

import { existsSync, realpathSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import which from "which";

/** The first of some absolute paths or bare names that is a program. */
export async function findProgram(candidates: string[], log: vscode.LogOutputChannel): Promise<string | undefined> {
  for (const candidate of candidates) {
    const found = await locate(candidate.replace(/^~(?=[/\\])/, homedir));
    log.info(`Looking for ${candidate}: ${found ?? "not found"}`);
    if (found) {
      return found;
    }
  }
  return undefined;
}

/** The options for starting a program: an empty working folder, and no search path that leads into a project. */
export async function surroundings(context: vscode.ExtensionContext): Promise<{ cwd: string; env: NodeJS.ProcessEnv }> {
  const cwd = path.join(context.globalStorageUri.fsPath, "empty");
  await mkdir(cwd, { recursive: true });
  // Windows spells the names in any case.
  const variables = Object.entries(process.env).map(([name, value]) => [
    name,
    /^(PYTHON)?PATH$/i.test(name) ? safeFolders(value).join(path.delimiter) : value,
  ]);
  return { cwd, env: Object.fromEntries(variables) as NodeJS.ProcessEnv };
}

async function locate(program: string): Promise<string | undefined> {
  // `which` gets only absolute paths. Given a bare name, it would look in the current folder first on Windows.
  const isBare = path.basename(program) === program;
  const places = isBare ? safeFolders(process.env.PATH).map((folder) => path.join(folder, program)) : [program];
  const found = await Promise.all(
    places.filter((place) => path.isAbsolute(place)).map((place) => which(place, { nothrow: true })),
  );
  return found.find((place) => place !== null);
}

/** The folders of a search path, without those that are relative or in a project. */
function safeFolders(searchPath = ""): string[] {
  // An open home folder is no project: the user's own programs are installed there.
  const projects = (vscode.workspace.workspaceFolders ?? [])
    .map(({ uri }) => uri.fsPath)
    .filter((folder) => !contains(folder, homedir()));
  return searchPath
    .split(path.delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => path.isAbsolute(folder) && !projects.some((project) => contains(project, folder)));
}

/** By name, or once links are followed. */
function contains(folder: string, other: string): boolean {
  const real = (place: string) => (existsSync(place) ? realpathSync(place) : place);
  const routes = [path.relative(folder, other), path.relative(real(folder), real(other))];
  return routes.some((route) => route.split(path.sep)[0] !== ".." && !path.isAbsolute(route));
}
