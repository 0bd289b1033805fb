import type { Worktrees } from "../api.ts";
import { hasCode } from "../errors.ts";
import {
  type createMethods,
  type MethodParams,
  OUTPUT_LIMIT,
  type Progress,
  type StartedCreate,
} from "../protocol/index.ts";
import { toGatewayError } from "./errors.ts";
import type { Handlers } from "./method.ts";
import { absolutePath } from "./workspaces.ts";

/** Of the creates that have failed, and of those that are done, the latest this many are kept. */
const MAX_ENDED = 50;

interface Entry {
  view: StartedCreate;
  cancel: AbortController;
}

function advance(view: StartedCreate, { message, output }: Progress): void {
  if (output) view.output = (view.output + message).slice(-OUTPUT_LIMIT);
  else view.message = message;
}

/**
 * Runs creates apart from any connection, so that a page can be reloaded while one runs. How each one ended is kept
 * in memory until it is dismissed. `signal` cancels them all.
 */
export function createHandlers(worktrees: Worktrees, signal?: AbortSignal): Handlers<typeof createMethods> {
  const entries = new Map<string, Entry>();
  const list = (): StartedCreate[] => Array.from(entries.values(), ({ view }) => view);

  function end(view: StartedCreate, ending: Partial<StartedCreate>): void {
    Object.assign(view, ending);
    const alike = list().filter(({ state }) => state === view.state);
    for (const { id } of alike.slice(0, -MAX_ENDED)) entries.delete(id);
  }

  /** A failure before the name is reserved, such as a wrong folder, goes to the caller. */
  function start(params: MethodParams<"worktrees.creates.start">): Promise<StartedCreate> {
    const repoRoot = absolutePath("repoRoot", params.repoRoot);
    const cancel = new AbortController();
    let view: StartedCreate | undefined;
    return new Promise((resolve, reject) => {
      const created = worktrees.create({
        ...params,
        repoRoot,
        ifExists: "refuse",
        runSetup: true,
        signal: AbortSignal.any([cancel.signal, ...(signal ? [signal] : [])]),
        onProgress: (progress) => view && advance(view, progress),
        onReserved(reserved) {
          view = { ...reserved, baseRef: params.baseRef, state: "running", output: "", warnings: [] };
          entries.set(view.id, { view, cancel });
          resolve(view);
        },
      });
      created.then(
        ({ warnings }) => view && end(view, { state: "done", output: "", warnings }),
        (error) => {
          if (!view) reject(error);
          else if (hasCode(error, "aborted")) entries.delete(view.id);
          else end(view, { state: "failed", output: "", error: toGatewayError(error).toJSON() });
        },
      );
    });
  }

  function dismiss({ view, cancel }: Entry): void {
    if (view.state === "done" || view.state === "failed") return void entries.delete(view.id);
    view.state = "cancelling";
    cancel.abort();
  }

  return {
    "worktrees.creates.start": start,
    "worktrees.creates.list": async () => ({ creates: list() }),
    async "worktrees.creates.dismiss"({ id }) {
      const entry = entries.get(id);
      if (entry) dismiss(entry);
      return { creates: list() };
    },
  };
}
