import { isAbsolute, join } from "node:path";
import * as z from "zod/mini";
import { readLayer, settingsFiles } from "../config/files.ts";
import { expandHome, HOME_PREFIX } from "../config/settings.ts";
import type { AgentWorkspace } from "../protocol/index.ts";
import { exists } from "../system/files.ts";

/** It is asked on each call, so it may follow a changing config. The default agent comes first. */
export type WorkspaceSource = () => readonly AgentWorkspace[] | Promise<readonly AgentWorkspace[]>;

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
