/** The checks of a workspace-bound card run before its claim, and again before its run. */
export type RefusalCode =
  | "invalid-card"
  | "already-claimed"
  | "worktree-failed"
  | "start-failed"
  /** The card has a path and no `workspaceAccess`, so someone with less access may have chosen that path. */
  | "access-unknown"
  /** The card's access or the caller's is not writable. */
  | "access-read-only"
  /** The real path is not a root of both the card's access and the caller's. */
  | "outside-allowed-roots"
  /** The path is not the workspace of the agent that would run the card. */
  | "not-agent-workspace"
  /** The path is in git, but is not a repository's root with `.git` as a real directory. */
  | "not-repository-root"
  /** A fact is missing or unknown to us, or a lookup failed. */
  | "sandbox-unknown"
  | "not-sandboxed"
  /** For a host's `requireSandbox`: a way out of the sandbox that has no code of its own. */
  | "not-confined"
  /** Podman is refused too. */
  | "backend-not-docker"
  /** The scope is not `session`, or the host has forced a sandbox of its own. */
  | "sandbox-shared"
  /** The sandbox's `workspaceAccess` is not `rw`. */
  | "sandbox-read-only"
  /** A `dangerouslyAllow…` option is on. */
  | "dangerous-option"
  /** Elevated execution is on globally, and not off for the agent. */
  | "elevated-exec"
  /** The session is bound to a node. */
  | "node-exec"
  /** The exec host is neither `auto` nor `sandbox`. */
  | "host-exec"
  /** The session may control the host's browser. */
  | "host-control"
  /** Session visibility is neither `self` nor `tree`. */
  | "host-wide-sessions"
  /** `workboard_heartbeat`, `workboard_complete` or `workboard_block` is not allowed. */
  | "workboard-tools-missing"
  /** There is no allow list, or it has a wildcard or a tool that tools.ts does not name. */
  | "unclassified-tools"
  /** The workspace is not mounted for writing. */
  | "workspace-not-mounted"
  /** A mount lies outside the workspace, by its real path. */
  | "external-mount"
  /** The container is missing, stopped or paused. */
  | "container-not-running"
  /** The container's label does not match the present request. */
  | "container-stale"
  /** The container's real image, network or mounts are not those of the request. */
  | "container-mismatch"
  /** It has privileged mode, an added capability, device, shared namespace, borrowed volume or unconfined profile. */
  | "container-privileged";

/** Why a card did not start. `code` is stable, and `message` is fit to show on the card. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function refuseUnless(condition: unknown, code: RefusalCode, message: string): asserts condition {
  if (!condition) throw new Refusal(code, message);
}

/** Gives any other failure of a step that step's code. */
export async function refusingAs<T>(code: RefusalCode, step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    if (cause instanceof Refusal) throw cause;
    const { message, hint = "" } = cause instanceof Error ? (cause as Error & { hint?: string }) : {};
    throw new Refusal(code, `${message ?? cause} ${hint}`.trim(), { cause });
  }
}
