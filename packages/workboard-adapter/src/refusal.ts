export type RefusalCode =
  | "invalid-card"
  | "already-claimed"
  | "worktree-failed"
  | "start-failed"
  | "access-unknown"
  | "access-read-only"
  | "outside-allowed-roots"
  | "not-agent-workspace"
  | "not-repository-root"
  | "sandbox-unknown"
  | "not-sandboxed"
  | "not-confined"
  | "backend-not-docker"
  | "sandbox-shared"
  | "sandbox-read-only"
  | "dangerous-option"
  | "elevated-exec"
  | "node-exec"
  | "host-exec"
  | "host-control"
  | "host-wide-sessions"
  | "workboard-tools-missing"
  | "unclassified-tools"
  | "workspace-not-mounted"
  | "external-mount"
  | "container-not-running"
  | "container-stale"
  | "container-mismatch"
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
