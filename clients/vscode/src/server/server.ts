import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import {
  CloseAction,
  DidChangeConfigurationNotification,
  type DynamicFeature,
  ErrorAction,
  type Executable,
  ExecuteCommandRequest,
  type FoldingRange,
  FoldingRangeRequest,
  LanguageClient,
  type RequestParam,
  type RequestType,
  type StaticFeature,
} from "vscode-languageclient/node";
import { isOurs, selectorFor, useLanguages } from "../documents";
import { offer } from "../messages";
import { openSettings, type Settings } from "../settings";
import { Installation } from "./installation";
import { findProgram, surroundings } from "./programs";
import {
  CaptionsChangedNotification,
  CaptionsRequest,
  type Experimental,
  type Folds,
  type Overview,
  OverviewRequest,
  type Plan,
  PlanRequest,
} from "./protocol";

type ServerState = "starting" | "running" | "stopped";

const START_LIMIT_SECONDS = 30;
/** What a server that lists no languages reads. */
const UNLISTED_LANGUAGES = ["java"];
/**
 * The server's commands are for other editors; registered here, they clash when two starts overlap.
 * Folding ranges have a provider of our own, because the library's drops their kinds.
 */
const UNUSED_FEATURES: string[] = [ExecuteCommandRequest.method, FoldingRangeRequest.method];

/** The language server's process. While it is stopped, the user has been told why and requests give undefined. */
export class Server implements vscode.Disposable {
  private readonly stateChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.stateChanged.event;
  private readonly captionsChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeCaptions = this.captionsChanged.event;

  private currentState: ServerState = "stopped";
  private client: LanguageClient | undefined;
  private readonly installation: Installation;
  private readonly subscriptions: vscode.Disposable;
  private latestStart = 0;
  private started = Promise.resolve();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly settings: Settings,
    private readonly log: vscode.LogOutputChannel,
    private readonly isCollapsed: (document: vscode.TextDocument, line: number) => boolean,
  ) {
    this.installation = new Installation(context, settings, log);
    this.subscriptions = vscode.Disposable.from(
      this.stateChanged,
      this.captionsChanged,
      vscode.workspace.onDidOpenTextDocument(() => {
        this.startIfNeeded();
      }),
      settings.onDidChange((keys) => {
        if (this.latestStart === 0) {
          this.startIfNeeded();
        } else if (keys.includes("server.path") || keys.includes("languages")) {
          void this.restart();
        } else {
          // Pushed rather than pulled, so that the server has the new values before the next request for a plan.
          const values = { autofold: settings.values };
          void this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings: values });
        }
      }),
    );
  }

  get state(): ServerState {
    return this.currentState;
  }

  plan(document: vscode.TextDocument, ratio: number | undefined, keepLines: number[]): Promise<Plan | undefined> {
    // The percent sign keeps 1 from being read as a fraction.
    const percentage = ratio === undefined ? undefined : `${ratio}%`;
    return this.request(PlanRequest, { ...identify(document), ratio: percentage, keepLines });
  }

  async ranges(document: vscode.TextDocument): Promise<FoldingRange[] | undefined> {
    return (await this.request(FoldingRangeRequest.type, identify(document))) ?? undefined;
  }

  captions(document: vscode.TextDocument, lines: number[]): Promise<Folds | undefined> {
    return this.request(CaptionsRequest, { ...identify(document), lines });
  }

  fileOverview(document: vscode.TextDocument): Promise<Overview | undefined> {
    return this.request(OverviewRequest, identify(document));
  }

  projectOverview(folder: vscode.Uri, cancellation: vscode.CancellationToken): Promise<Overview | undefined> {
    return this.request(OverviewRequest, { folder: folder.toString() }, cancellation);
  }

  /** The first start waits for a document of ours, so that a language which is turned off costs nothing. */
  startIfNeeded(): void {
    if (this.latestStart === 0) {
      useLanguages(this.settings.values.languages);
      if (vscode.workspace.textDocuments.some(isOurs)) {
        void this.restart();
      }
    }
  }

  async ensureRunning(): Promise<boolean> {
    await (this.state === "stopped" ? this.restart() : this.started);
    return this.state === "running";
  }

  restart(): Promise<void> {
    this.started = this.start();
    return this.started;
  }

  async stop(nextState: ServerState = "stopped"): Promise<void> {
    const { client } = this;
    this.client = undefined;
    this.setState(nextState);
    // When a server does not shut down, or has not finished starting, the library rejects and kills it.
    await client?.stop().catch(() => undefined);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async request<Params, Result>(
    type: RequestType<Params, Result, void>,
    params: RequestParam<Params>,
    cancellation?: vscode.CancellationToken,
  ): Promise<Result | undefined> {
    await this.started;
    const { client } = this;
    try {
      return await client?.sendRequest(type, params, cancellation);
    } catch (error) {
      if (client !== this.client || cancellation?.isCancellationRequested) {
        return undefined;
      }
      throw error;
    }
  }

  private async start(): Promise<void> {
    const start = ++this.latestStart;
    const wanted = this.settings.values.languages;
    useLanguages(wanted);
    await this.stop("starting");
    const [command, options] = await Promise.all([this.findServer(), surroundings(this.context)]);
    if (start !== this.latestStart) {
      return;
    }
    if (!command) {
      this.setState("stopped");
      void this.explainMissingServer();
      return;
    }
    const client = this.createClient({ command, args: ["serve", "--stdio"], options });
    this.client = client;
    client.onNotification(CaptionsChangedNotification, () => {
      this.captionsChanged.fire();
    });
    try {
      const timedOut = sleep(START_LIMIT_SECONDS * 1000, false, { ref: false });
      if (!(await Promise.race([client.start().then(() => true), timedOut]))) {
        this.reportFailure(client, `the server did not answer in ${START_LIMIT_SECONDS} seconds.`);
      } else if (client === this.client) {
        const experimental = client.initializeResult?.capabilities.experimental as Experimental | undefined;
        const served = experimental?.autofold?.languages ?? UNLISTED_LANGUAGES;
        useLanguages(wanted.filter((language) => served.includes(language)));
        this.setState("running");
      }
    } catch {
      this.reportFailure(client);
    }
  }

  /** The configured program if there is a setting; else the one on PATH; else our own installation. */
  private async findServer(): Promise<string | undefined> {
    const configured = this.settings.values["server.path"];
    return configured
      ? findProgram([configured], this.log)
      : ((await findProgram(["autofold"], this.log)) ?? this.installation.findServer());
  }

  private createClient(executable: Executable): LanguageClient {
    const client: LanguageClient = new QuietClient("autofold", "Autofold", executable, {
      documentSelector: selectorFor(this.settings.values.languages),
      outputChannel: this.log,
      initializationOptions: { ...this.settings.values, ranges: "all" },
      middleware: {
        provideHover: (document, position, token, next) =>
          isOurs(document) && this.isCollapsed(document, position.line) ? next(document, position, token) : undefined,
        // The library would pass on the settings unchecked.
        workspace: {
          configuration: ({ items }) => items.map(() => this.settings.values),
          didChangeConfiguration: () => Promise.resolve(),
        },
      },
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue }),
        closed: () => {
          this.reportFailure(client);
          return { action: CloseAction.DoNotRestart };
        },
      },
    });
    return client;
  }

  private reportFailure(client: LanguageClient, problem = "the server stopped unexpectedly."): void {
    if (client !== this.client) {
      return;
    }
    void this.stop();
    void offer(`${problem} Restart it, or see the log for the reason.`, {
      Restart: () => this.restart(),
      "Show Log": () => vscode.commands.executeCommand("autofold.showLog"),
    });
  }

  private async explainMissingServer(): Promise<void> {
    const openPathSetting = () => openSettings("server.path");
    if (this.settings.values["server.path"]) {
      // The message leaves out the path, so that one which is being typed does not get a message for each part.
      await offer("the setting autofold.server.path names no program. Correct or clear it.", {
        "Open Settings": openPathSetting,
      });
    } else {
      await offer("the server is not installed. Install it now? This needs Python, and downloads its libraries.", {
        Install: async () => {
          await this.installation.install();
          await this.ensureRunning();
        },
        "Set Its Path": openPathSetting,
      });
    }
  }

  private setState(state: ServerState): void {
    this.currentState = state;
    this.stateChanged.fire();
  }
}

/** Left to itself, the library raises several notifications for one crash. This one only logs them. */
class QuietClient extends LanguageClient {
  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>): void {
    if (!("registrationType" in feature) || !UNUSED_FEATURES.includes(feature.registrationType.method)) {
      super.registerFeature(feature);
    }
  }

  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

function identify(document: vscode.TextDocument) {
  return { textDocument: { uri: document.uri.toString() } };
}
