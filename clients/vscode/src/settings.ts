import { type SchemaObject, Validator } from "@cfworker/json-schema";
import * as vscode from "vscode";
import manifest from "../package.json";
import { offer } from "./messages";

const SECTION = "autofold";
const DECLARED = manifest.contributes.configuration.properties;

type Declared = typeof DECLARED;
type Values = {
  [Name in keyof Declared as Name extends `autofold.${infer Key}` ? Key : never]: Declared[Name]["default"];
};
export type SettingKey = keyof Values;

/** The server's settings that change which regions it picks. */
const PLAN_KEYS: SettingKey[] = ["ratio", "scorer", "foldFields", "foldSignatures"];
/** The server also takes a ratio such as "30%". Declaring that would cost the setting its field in the Settings editor. */
const RATIO_AS_TEXT = /^(100|\d?\d(\.\d+)?)%?$/;

/** The settings, checked against the manifest. A bad value gets one message, and the last good one stays in force. */
export class Settings implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<SettingKey[]>();
  readonly onDidChange = this.changed.event;

  private readonly good = new Map<string, unknown>();
  private readonly refused = new Set<string>();
  private readonly subscription = vscode.workspace.onDidChangeConfiguration((change) => {
    const keys = change.affectsConfiguration(SECTION) ? this.read() : [];
    if (keys.length > 0) {
      this.changed.fire(keys);
    }
  });

  constructor() {
    this.read();
  }

  get values(): Values {
    return Object.fromEntries(this.good) as Values;
  }

  /** Equal for any two sets of settings that give the same plans. */
  get planSignature(): string {
    return JSON.stringify(PLAN_KEYS.map((key) => this.good.get(key)));
  }

  dispose(): void {
    this.subscription.dispose();
    this.changed.dispose();
  }

  /** Returns the keys whose values have changed. */
  private read(): SettingKey[] {
    const before = new Map(this.good);
    const section = vscode.workspace.getConfiguration(SECTION);
    for (const [name, schema] of Object.entries(DECLARED)) {
      const key = name.slice(SECTION.length + 1) as SettingKey;
      const value: unknown = section.get(key) ?? schema.default;
      if (isValid(key, value, schema as SchemaObject)) {
        this.good.set(key, value);
        this.refused.delete(key);
      } else {
        this.good.set(key, before.get(key) ?? schema.default);
        if (!this.refused.has(key)) {
          this.refused.add(key);
          void offer(`the setting ${name} was ignored. It must be ${describe(schema as SchemaObject)}.`, {
            "Open Settings": () => openSettings(key),
          });
        }
      }
    }
    const hasChanged = (key: string) => JSON.stringify(this.good.get(key)) !== JSON.stringify(before.get(key));
    return [...this.good.keys()].filter(hasChanged) as SettingKey[];
  }
}

/** Changes a setting where it takes effect: in the workspace if it is set there, else for the user. */
export async function updateSetting(key: SettingKey, value: unknown): Promise<void> {
  const section = vscode.workspace.getConfiguration(SECTION);
  const isSetInWorkspace = section.inspect(key)?.workspaceValue !== undefined;
  const { Workspace, Global } = vscode.ConfigurationTarget;
  await section.update(key, value, isSetInWorkspace ? Workspace : Global);
}

export async function openSettings(key: SettingKey): Promise<void> {
  const name = `${SECTION}.${key}` as const;
  // In a remote window, a machine's settings are missing from the user's page.
  const page = vscode.env.remoteName && "scope" in DECLARED[name] ? "openRemoteSettings" : "openSettings";
  await vscode.commands.executeCommand(`workbench.action.${page}`, { query: name });
}

function isValid(key: SettingKey, value: unknown, schema: SchemaObject): boolean {
  const isRatioAsText = key === "ratio" && typeof value === "string" && RATIO_AS_TEXT.test(value);
  return isRatioAsText || new Validator(schema).validate(value).valid;
}

function describe({ type, enum: choices, minimum, maximum }: SchemaObject): string {
  if (choices) {
    return `one of ${choices.map((choice) => JSON.stringify(choice)).join(", ")}`;
  }
  if (type === "array") {
    return 'a list of language ids, such as ["java", "go"]';
  }
  if (minimum !== undefined) {
    return maximum === undefined ? `a whole number, ${minimum} or more` : `a number from ${minimum} to ${maximum}`;
  }
  return type === "boolean" ? "true or false, without quotes" : "text in quotes";
}
