import type { Worktrees } from "../api.ts";
import type { Settings } from "../config/settings.ts";
import {
  type BranchesResult,
  type CleanupLimits,
  describeLosses,
  type GcResult,
  listSome,
  MiB,
  type worktreeMethods,
} from "../protocol/index.ts";
import { GatewayError, missingScope } from "./errors.ts";
import type { Handlers } from "./method.ts";
import { absolutePath, confine } from "./paths.ts";
import type { WorkspaceSource } from "./workspaces.ts";

type WorktreeHandlers = Handlers<typeof worktreeMethods>;

/** A patch travels in one frame, and a page has to draw it. */
const MAX_FRAME_PATCH_BYTES = 1 * MiB;

function limitsOf(settings: Settings): CleanupLimits {
  return {
    maxCount: settings["worktrees.cleanup.maxCount"],
    maxTotalSizeGb: settings["worktrees.cleanup.maxTotalSizeGb"],
  };
}

/** Stock OpenClaw lists no tags, and a remote's branch only if no local one has its name. The default one stays. */
function toStockBranches(result: BranchesResult): BranchesResult {
  const local = new Set(
    result.branches.flatMap(({ name, kind }) => (kind === "local" ? `origin/${name}` : [])),
  );
  const branches = result.branches.filter(
    ({ name, kind }) =>
      kind === "local" || (kind === "remote" && (name === result.defaultBranch || !local.has(name))),
  );
  return { ...result, branches };
}

function unfinishedCleanup(result: GcResult): GatewayError {
  const reason = result.issues[0]?.reason ?? "some worktrees are in use";
  return new GatewayError("UNAVAILABLE", `Cleanup did not finish everything: ${reason}`, {
    ...result,
    code: "CLEANUP_UNFINISHED",
    hint: "The rest was done. Deal with the issues listed, then clean up again.",
  });
}

export function worktreeHandlers(worktrees: Worktrees, workspaces: WorkspaceSource): WorktreeHandlers {
  async function insideWorkspace(path: string): Promise<string> {
    const roots = (await workspaces()).map((workspace) => workspace.path);
    const real = await confine(path, roots);
    if (real !== undefined) return real;
    // Stock OpenClaw answers this one with INVALID_REQUEST, not FORBIDDEN.
    throw missingScope("operator.admin", "A folder outside the agent workspaces", "INVALID_REQUEST");
  }

  function restore({ index }: { index: boolean }): WorktreeHandlers["worktrees.restore"] {
    return async (params, { options, warn }) => {
      const restored = await worktrees.restore({ ...params, index, ...options });
      warn("restore", restored.warnings);
      return restored;
    };
  }

  const bases: WorktreeHandlers["worktrees.bases"] = async (params, { admin }) => {
    const path = absolutePath("repoRoot", params.repoRoot);
    return worktrees.branches({ ...params, repoRoot: admin ? path : await insideWorkspace(path) });
  };

  const create: WorktreeHandlers["worktrees.checkout"] = async (params, { admin, options, warn }) => {
    const repoRoot = absolutePath("repoRoot", params.repoRoot);
    const created = await worktrees.create({ ...params, repoRoot, runSetup: admin, ...options });
    warn("checkout", created.warnings);
    return created;
  };

  return {
    "worktrees.list": async () => ({ worktrees: await worktrees.list() }),

    "worktrees.branches": async (params, call) => toStockBranches(await bases(params, call)),

    "worktrees.create": create,

    async "worktrees.remove"(params, { options, warn }) {
      const result = await worktrees.remove({ ...params, ...options });
      warn("snapshot", [...result.warnings, ...describeLosses(result)]);
      return result;
    },

    "worktrees.restore": restore({ index: false }),

    async "worktrees.gc"(_, { options, warn }) {
      const result = await worktrees.gc(options);
      for (const { name, discarded = [], warnings = [] } of result.actions)
        warn(
          "cleanup",
          [...warnings, ...describeLosses({ discarded })].map((warning) => `${name}: ${warning}`),
        );
      for (const { name, paths } of result.cachesDropped)
        warn("cleanup", [`Deleted the caches of ${name}: ${listSome(paths)}.`]);
      warn("cleanup", result.warnings);
      if (result.outcome !== "completed") throw unfinishedCleanup(result);
      return result;
    },

    "worktrees.bases": bases,

    "worktrees.checkout": create,

    "worktrees.overview": async (params) => ({
      worktrees: await worktrees.list(params),
      workspaces: [...(await workspaces())],
    }),

    "worktrees.details": async (params, { options }) => ({
      details: await worktrees.details({ ...params, ...options }),
    }),

    "worktrees.diff": (params, { options }) =>
      worktrees.diff({ ...params, maxBytes: MAX_FRAME_PATCH_BYTES, ...options }),

    "worktrees.adopt": ({ paths, repoRoot }, { options }) =>
      worktrees.adopt({
        paths: paths?.map((path) => absolutePath("paths", path)),
        repoRoot: repoRoot && absolutePath("repoRoot", repoRoot),
        ...options,
      }),

    "worktrees.land": (params, { options }) => worktrees.land({ ...params, ...options }),

    "worktrees.removal.preview": (params, { options }) => worktrees.planRemoval({ ...params, ...options }),

    "worktrees.removal.confirm": (params, { options }) => worktrees.remove({ ...params, ...options }),

    "worktrees.removal.merged": async (_, { options }) => ({
      worktrees: (await worktrees.removeMerged({ dryRun: true, ...options })).map(({ worktree }) => worktree),
    }),

    "worktrees.removal.undo": restore({ index: true }),

    "worktrees.setup": (params, { options }) => worktrees.setup({ ...params, ...options }),

    "worktrees.purge": (params, { options }) => worktrees.purge({ ...params, ...options }),

    "worktrees.cleanup.preview": (limits, { options }) => worktrees.gc({ dryRun: true, limits, ...options }),

    "worktrees.cleanup.confirm": (only, { options }) => worktrees.gc({ only, ...options }),
    "worktrees.checkpoint": (params, { options }) => worktrees.checkpoint({ ...params, ...options }),

    "worktrees.checkpoints": async (params) => ({ checkpoints: await worktrees.checkpoints(params) }),

    "worktrees.rewind": (params, { options }) => worktrees.rewind({ ...params, ...options }),

    "worktrees.fork": (params, { admin, options }) =>
      worktrees.fork({ ...params, runSetup: admin, ...options }),

    "worktrees.cleanup.get": async () => ({
      limits: limitsOf(await worktrees.settings()),
      usage: await worktrees.usage(),
    }),

    async "worktrees.cleanup.set"(limits) {
      const changes = Object.entries(limits)
        .filter(([, value]) => value !== undefined)
        .map(([name, value]) => [`worktrees.cleanup.${name}`, value]);
      return { limits: limitsOf(await worktrees.updateSettings(Object.fromEntries(changes))) };
    },
  };
}
