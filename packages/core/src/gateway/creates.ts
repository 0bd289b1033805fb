import type { CreateInput, Worktrees } from "../api.ts";
import { hasCode } from "../errors.ts";
import {
  type createMethods,
  listSome,
  type MethodParams,
  OUTPUT_LIMIT,
  type Progress,
  type StartedCreate,
} from "../protocol/index.ts";
import { toGatewayError } from "./errors.ts";
import type { Handlers } from "./method.ts";
import { absolutePath } from "./paths.ts";

/** Of the creates that have failed, and of those that are done, the latest this many are kept. */
const MAX_ENDED = 50;

interface Entry {
  view: StartedCreate;
  cancel: AbortController;
}

type Hooks = Pick<CreateInput, "signal" | "onProgress" | "onReserved">;

function showProgress(view: StartedCreate, { message, output }: Progress): void {
  if (output) view.output = (view.output + message).slice(-OUTPUT_LIMIT);
  else view.message = message;
}

/**
 * Runs creates and forks apart from any connection, so that a page can be reloaded while one runs. How each one ended is kept
 * in memory until it is dismissed. `signal` cancels them all.
 */
export function createHandlers(worktrees: Worktrees, signal?: AbortSignal): Handlers<typeof createMethods> {
  const entries = new Map<string, Entry>();
  const list = (): StartedCreate[] => Array.from(entries.values(), ({ view }) => view);

  function recordEnding(view: StartedCreate, ending: Partial<StartedCreate>): void {
    Object.assign(view, ending);
    const alike = list().filter(({ state }) => state === view.state);
    for (const { id } of alike.slice(0, -MAX_ENDED)) entries.delete(id);
  }

  /** A failure before a name is reserved, such as a wrong folder, goes to the caller. */
  function start(
    asked: Partial<StartedCreate>,
    run: (hooks: Hooks) => Promise<Partial<StartedCreate>>,
  ): Promise<StartedCreate> {
    const cancel = new AbortController();
    let view: StartedCreate | undefined;
    return new Promise((resolve, reject) => {
      run({
        signal: AbortSignal.any([cancel.signal, ...(signal ? [signal] : [])]),
        onProgress: (progress) => view && showProgress(view, progress),
        onReserved(reserved) {
          view ??= { ...reserved, ...asked, state: "running", output: "", warnings: [] };
          entries.set(view.id, { view, cancel });
          resolve(view);
        },
      }).then(
        (ending) => view && recordEnding(view, { ...ending, state: "done", output: "" }),
        (error) => {
          if (!view) reject(error);
          else if (hasCode(error, "aborted")) entries.delete(view.id);
          else recordEnding(view, { state: "failed", output: "", error: toGatewayError(error).toJSON() });
        },
      );
    });
  }

  function startCreate(params: MethodParams<"worktrees.creates.start">): Promise<StartedCreate> {
    const input = { ...params, repoRoot: absolutePath("repoRoot", params.repoRoot), runSetup: true };
    return start({ baseRef: params.baseRef }, async (hooks) => {
      const { warnings } = await worktrees.create({ ...input, ifExists: "refuse", ...hooks });
      return { warnings };
    });
  }

  function startFork(params: MethodParams<"worktrees.creates.fork">): Promise<StartedCreate> {
    const { source } = params;
    return start({ fork: { source, names: [] } }, async (hooks) => {
      const {
        worktrees: made,
        notCopied,
        warnings,
      } = await worktrees.fork({ ...params, runSetup: true, ...hooks });
      return {
        fork: { source, names: made.map(({ name }) => name) },
        warnings: notCopied.length > 0 ? [...warnings, `Not copied: ${listSome(notCopied)}.`] : warnings,
      };
    });
  }

  function dismiss({ view, cancel }: Entry): void {
    if (view.state === "done" || view.state === "failed") return void entries.delete(view.id);
    view.state = "cancelling";
    cancel.abort();
  }

  return {
    "worktrees.creates.start": startCreate,
    "worktrees.creates.fork": startFork,
    "worktrees.creates.list": async () => ({ creates: list() }),
    async "worktrees.creates.dismiss"({ id }) {
      const entry = entries.get(id);
      if (entry) dismiss(entry);
      return { creates: list() };
    },
  };
}
