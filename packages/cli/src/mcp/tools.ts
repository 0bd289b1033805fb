// Each tool is a Gateway method. It takes only the params that it describes, so one that the method gains later,
// like `force`, is not offered until someone adds it here.

import type { ToolAnnotations } from "@modelcontextprotocol/server";
import { WorktreeError } from "@openclaw/worktrees-core";
import {
  asFilesOrDirectories,
  MAX_FORKS,
  type MethodParams,
  type MethodResult,
  type worktreeMethods,
} from "@openclaw/worktrees-core/protocol";
import type { Confinement } from "./confinement.ts";

/** An answer goes into a model's context, where a larger one would crowd out the task. */
export const MAX_PATCH_BYTES = 48 * 1024;
const MAX_DIFF_FILES = 200;
const MAX_DIFF_COMMITS = 100;

type Method = keyof typeof worktreeMethods;

export interface Tool<M extends Method = Method> {
  method: M;
  description: string;
  annotations: ToolAnnotations;
  params: { [Name in keyof MethodParams<M>]?: string };
  /** The params that the method needs, and that `confine` fills in. */
  optional?: string[];
  /** Replaces each worktree or folder in the params with one that has been checked. */
  confine(params: MethodParams<M>, confinement: Confinement): Promise<MethodParams<M>>;
  /** By error code, in place of hints that would send the agent to a command that this server withholds. */
  hints?: Record<string, string>;
  /** Default: the method's result as it is. */
  answer?(result: MethodResult<M>, confinement: Confinement): object;
}

function tool<M extends Method>(definition: Tool<M>): Tool {
  return definition as unknown as Tool;
}

async function confineId<Params extends { id: string }>(
  params: Params,
  confinement: Confinement,
): Promise<Params> {
  return { ...params, id: await confinement.findId(params.id) };
}

const ID = "The worktree: its name, id, branch or path.";
const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };
const ADDS: ToolAnnotations = { destructiveHint: false, openWorldHint: false };
const REPLACES: ToolAnnotations = { destructiveHint: true, openWorldHint: false };

export const TOOLS: Record<string, Tool> = {
  list: tool({
    method: "worktrees.overview",
    description:
      "Lists the worktrees with their paths, branches and states, and the removed ones that can be restored.",
    annotations: READS,
    params: {},
    confine: async () => ({ includeCreating: true }),
    answer: ({ worktrees }, confinement) => ({
      worktrees: worktrees.filter((worktree) => confinement.includes(worktree)),
      repositories: confinement.checkouts,
    }),
  }),

  create: tool({
    method: "worktrees.checkout",
    description:
      "Makes a worktree for a task: a checkout on a branch of its own. Work in the `path` that it returns. " +
      "A name that is in use gives that worktree again, as `outcome` says.",
    // It fetches its base.
    annotations: { ...ADDS, openWorldHint: true },
    params: {
      repoRoot: "A folder of the repository. It is needed only if the server has several.",
      name: "Lowercase letters, digits and hyphens. Default: a new name.",
      baseRef: "The branch, tag or commit to start from. Default: the remote's default branch.",
      branch: "A new, local or remote branch to work on. Default: a new one, named after the worktree.",
      pr: "The number of a pull request or merge request to start from.",
      sourceProfiles:
        "Checks out only the directories that these files in .openclaw/worktree-profiles/ list.",
    },
    optional: ["repoRoot"],
    confine: async (params, confinement) => ({
      ...params,
      repoRoot: await confinement.findCheckout(params.repoRoot),
    }),
  }),

  diff: tool({
    method: "worktrees.diff",
    description:
      "Shows the commits and the uncommitted work of a live or removed worktree, or compares two worktrees or " +
      "checkpoints. If `truncated` is set, or `fileCount` is more than the files listed, ask again with `paths`. " +
      "`notSaved` names what a checkpoint does not hold, and so was not compared.",
    annotations: READS,
    params: {
      id: ID,
      checkpoint: "Shows the worktree as it was at this checkpoint.",
      from: "Compares with this worktree or checkpoint, and not with the base.",
      only: "Shows only that part of the work. It cannot be given with `from`.",
      paths: "Shows only these files and directories, named from the checkout's root.",
      patch: "False lists the files, and leaves the patch out.",
    },
    confine: async (params, confinement) => ({
      ...(await confineId(params, confinement)),
      from: params.from && (await confineId(params.from, confinement)),
      // A model often fills in a list that it has no use for as an empty one, and must not read that nothing has changed.
      paths: params.paths?.length ? asFilesOrDirectories(params.paths) : undefined,
    }),
    answer: (diff) => ({
      ...diff,
      commits: diff.commits.slice(0, MAX_DIFF_COMMITS),
      files: diff.files.slice(0, MAX_DIFF_FILES),
      fileCount: diff.files.length,
    }),
  }),

  checkpoint: tool({
    method: "worktrees.checkpoint",
    description:
      "Saves a worktree's files, index and HEAD without changing them, and returns a `number` for `rewind`. " +
      "Take one before a risky change.",
    annotations: ADDS,
    params: { id: ID, message: "Says what this state is." },
    confine: confineId,
  }),

  checkpoints: tool({
    method: "worktrees.checkpoints",
    description: "Lists a worktree's checkpoints, the oldest first.",
    annotations: READS,
    params: { id: ID },
    confine: confineId,
  }),

  rewind: tool({
    method: "worktrees.rewind",
    description:
      "Puts a worktree's files, index and HEAD back as they were at a checkpoint. It first takes a checkpoint, " +
      "so a rewind to `undo.number` takes it back.",
    annotations: REPLACES,
    params: { id: ID, number: "The checkpoint's number." },
    confine: confineId,
  }),

  fork: tool({
    method: "worktrees.fork",
    description:
      "Makes new worktrees with another checkout's commits, uncommitted work and dependencies, to try several ways " +
      "from one point. That checkout stays as it is. Compare the attempts with `diff` and its `from`.",
    annotations: ADDS,
    params: {
      source:
        "A worktree's name, id or branch, or the path of a checkout, which may be the repository's own.",
      count: `How many, from 1 to ${MAX_FORKS}. Default: 1.`,
      name: "Lowercase letters, digits and hyphens. Several get -1, -2 and so on. Default: a new name.",
    },
    confine: async (params, confinement) => ({
      ...params,
      source: await confinement.findSource(params.source),
    }),
  }),

  remove: tool({
    method: "worktrees.remove",
    description:
      "Saves a worktree's commits and uncommitted work in a snapshot, then removes its checkout. `restore` brings " +
      "it back until the snapshot expires. It refuses a worktree that is in use, or that cannot be saved.",
    annotations: REPLACES,
    params: { id: ID },
    confine: confineId,
    hints: { busy: "Wait for that to end, or ask the user." },
    answer(result) {
      if (result.removed) return result;
      const message = `The worktree stays, because it could not be saved: ${result.snapshotError}`;
      throw new WorktreeError("snapshot-failed", message, "Fix the cause, then try again.");
    },
  }),

  restore: tool({
    method: "worktrees.removal.undo",
    description:
      "Brings a removed worktree back at its path, with its commits, its files and what was staged.",
    annotations: { ...ADDS, idempotentHint: true },
    params: { id: ID },
    confine: confineId,
  }),
};
