import { parseOrExplain } from "@openclaw/worktrees-core/gateway";
import * as z from "zod/mini";
import { checkContainer, containerRequestSchema, inspectionSchema } from "./container.ts";
import { Refusal, refuseUnless } from "./refusal.ts";
import { CONFINED_TOOLS, REQUIRED_TOOLS } from "./tools.ts";

/** The schema allows no other key and has no default, so a fact that is missing or new to us refuses the card. */
const factsSchema = z.strictObject({
  sandboxed: z.boolean(),
  backend: z.string(),
  /** `session`, `agent` or `shared`. */
  scope: z.string(),
  /** The host forces this session into a sandbox of its own choosing. */
  sandboxRequired: z.boolean(),
  /** `rw`, `ro` or `none`. */
  workspaceAccess: z.string(),
  /** The names of the `dangerouslyAllow…` options that are on. */
  dangerousOptions: z.array(z.string()),
  /** `agent` is null when the agent follows the global setting. */
  elevated: z.strictObject({ global: z.boolean(), agent: z.nullable(z.boolean()) }),
  /** The configured exec host, and what the session has stored over it. */
  exec: z.strictObject({
    host: z.string(),
    sessionHost: z.nullable(z.string()),
    sessionNode: z.nullable(z.string()),
  }),
  allowHostControl: z.boolean(),
  /** `self`, `tree`, `agent` or `all`. */
  sessionVisibility: z.string(),
  /** Each tool that the run may call, after groups and deny lists. Null when there is no allow list. */
  allowedTools: z.nullable(z.array(z.string())),
  request: containerRequestSchema,
  /** Null when there is no container. */
  container: z.nullable(inspectionSchema),
});
type Facts = z.infer<typeof factsSchema>;

/** The effective settings of the session that would run a card. `container` is from `docker inspect`. */
export type SandboxFacts = Omit<Facts, "container"> & { container: unknown };

function checkIsolation(facts: Facts): void {
  refuseUnless(facts.sandboxed, "not-sandboxed", "The target session has no sandbox. Turn it on.");
  refuseUnless(
    facts.backend === "docker",
    "backend-not-docker",
    `The sandbox must use docker, not ${facts.backend}.`,
  );
  refuseUnless(
    facts.scope === "session" && !facts.sandboxRequired,
    "sandbox-shared",
    "The sandbox may be shared with other sessions. Give it the scope session.",
  );
  refuseUnless(
    facts.workspaceAccess === "rw",
    "sandbox-read-only",
    "The sandbox cannot write to the workspace. Set its workspaceAccess to rw.",
  );
  refuseUnless(
    facts.dangerousOptions.length === 0,
    "dangerous-option",
    `Turn off the sandbox's ${facts.dangerousOptions.join(", ")}.`,
  );
}

function checkReach({ elevated, exec, allowHostControl, sessionVisibility }: Facts): void {
  refuseUnless(
    !elevated.global || elevated.agent === false,
    "elevated-exec",
    "Elevated execution leaves the sandbox. Turn it off for this agent.",
  );
  refuseUnless(exec.sessionNode === null, "node-exec", "The session is bound to a node. Clear its execNode.");
  const execHost = exec.sessionHost ?? exec.host;
  refuseUnless(
    execHost === "auto" || execHost === "sandbox",
    "host-exec",
    `The session runs commands on ${execHost}. Set its exec host to sandbox.`,
  );
  refuseUnless(!allowHostControl, "host-control", "Turn off the sandbox's browser.allowHostControl.");
  refuseUnless(
    sessionVisibility === "self" || sessionVisibility === "tree",
    "host-wide-sessions",
    "The session can see other sessions. Set its visibility to self or tree.",
  );
}

function checkTools(allowed: string[] | null): void {
  refuseUnless(allowed, "unclassified-tools", "Every plugin and MCP tool is allowed. Add an allow list.");
  const missing = REQUIRED_TOOLS.filter((tool) => !allowed.includes(tool));
  refuseUnless(missing.length === 0, "workboard-tools-missing", `Allow the tools ${missing.join(", ")}.`);
  const unknown = allowed.filter((tool) => !CONFINED_TOOLS.has(tool));
  refuseUnless(
    unknown.length === 0,
    "unclassified-tools",
    `These tools may reach beyond the sandbox: ${unknown.join(", ")}. Take them off the allow list.`,
  );
}

/** Throws a `Refusal` unless the facts prove that a run stays inside `workspace`, a real path. */
export async function checkSandbox(given: SandboxFacts, workspace: string): Promise<void> {
  const parsed = parseOrExplain(factsSchema, given);
  if ("problem" in parsed) {
    throw new Refusal("sandbox-unknown", `The host did not describe the sandbox in full. ${parsed.problem}`);
  }
  const facts = parsed.value;
  checkIsolation(facts);
  checkReach(facts);
  checkTools(facts.allowedTools);
  await checkContainer(facts.request, facts.container, workspace);
}
