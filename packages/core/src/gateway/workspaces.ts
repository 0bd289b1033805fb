import { realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join } from "node:path";
import * as z from "zod/mini";
import { readLayer, settingsFiles } from "../config/files.ts";
import { expandHome } from "../config/settings.ts";
import type { AgentWorkspace } from "../protocol/index.ts";
import { exists } from "../system/files.ts";
import { isAtOrBelow } from "../system/paths.ts";
import { GatewayError } from "./errors.ts";

/** It is asked on each call, so it may follow a changing config. The default agent comes first. */
export type WorkspaceSource = () => readonly AgentWorkspace[] | Promise<readonly AgentWorkspace[]>;

const HOME_PREFIX = /^~([\\/]|$)/;

/** A client cannot know the Gateway's working directory, so a relative path is always a mistake. */
export function absolutePath(field: string, path: string): string {
  if (HOME_PREFIX.test(path)) return expandHome(path, process.env);
  if (isAbsolute(path) && !path.includes("\0")) return path;
  // A person may have typed the path into a form, so the message does not use the param's name.
  throw new GatewayError("INVALID_REQUEST", `${JSON.stringify(path)} is not an absolute path.`, {
    code: "INVALID_PARAMS",
    hint: "Give the full path of the folder on the Gateway's machine.",
    field,
  });
}

/** Follows links as far as the path exists. `..` after a missing folder leads nowhere. */
export async function realPathOf(path: string): Promise<string | undefined> {
  try {
    return await realpath(path);
  } catch {
    if (dirname(path) === path || basename(path) === "..") return undefined;
    const parent = await realPathOf(dirname(path));
    return parent && join(parent, basename(path));
  }
}

/** The real path of `path` when that is one of the roots or lies below one. Use it in place of `path`. */
export async function confine(path: string, roots: readonly string[]): Promise<string | undefined> {
  const [real, ...realRoots] = await Promise.all([path, ...roots].map(realPathOf));
  if (real === undefined) return undefined;
  return realRoots.some((root) => root !== undefined && isAtOrBelow(root, real)) ? real : undefined;
}

const agentSchema = z.object({ workspace: z.optional(z.string()), default: z.optional(z.boolean()) });
const configSchema = z.object({
  agents: z.object({
    defaults: z.optional(agentSchema),
    entries: z.optional(z.record(z.string(), agentSchema)),
    list: z.optional(z.array(z.extend(agentSchema, { id: z.string() }))),
  }),
});

/** The agents of a parsed `openclaw.json`, the default one first. With none configured, that is `main`. */
export function configuredAgents(config: unknown): { id: string; workspace?: string }[] {
  const { defaults, entries = {}, list = [] } = configSchema.safeParse(config).data?.agents ?? {};
  const agents = [...Object.entries(entries).map(([id, agent]) => ({ ...agent, id })), ...list];
  const first = agents.find((agent) => agent.default) ?? agents[0] ?? { id: "main" };
  return [
    { id: first.id, workspace: first.workspace ?? defaults?.workspace },
    ...agents.filter((agent) => agent !== first),
  ];
}

/** The workspaces that a parsed `openclaw.json` names. A config of another shape grants none. */
export function configuredWorkspaces(config: unknown, defaultWorkspace = ""): AgentWorkspace[] {
  return configuredAgents(config).flatMap(({ id, workspace }, index) => {
    const path = workspace ?? (index === 0 ? defaultWorkspace : "");
    return HOME_PREFIX.test(path) || isAbsolute(path)
      ? [{ agentId: id, path: expandHome(path, process.env) }]
      : [];
  });
}

/** The workspaces that a state directory's `openclaw.json` names. The file is read on each call. */
export function workspacesIn(stateDir: string): WorkspaceSource {
  const [, openclaw] = settingsFiles(stateDir);
  // OpenClaw makes this folder for an agent that names none.
  const byDefault = join(stateDir, "workspace");
  return () => configuredWorkspaces(readLayer(openclaw).document, exists(byDefault) ? byDefault : undefined);
}
