export type ErrorCode =
  | "invalid-name"
  | "invalid-argument"
  | "invalid-config"
  | "invalid-base"
  | "invalid-manifest"
  | "invalid-target"
  | "nothing-to-land"
  | "uncommitted-changes"
  | "conflict"
  | "not-found"
  | "ambiguous"
  | "no-such-folder"
  | "not-a-repository"
  | "no-commits"
  | "owner-mismatch"
  | "name-in-use"
  | "branch-exists"
  | "branch-in-use"
  | "path-exists"
  | "busy"
  | "foreign-lock"
  | "not-live"
  | "not-removed"
  | "moved"
  | "changed"
  | "source-unavailable"
  | "snapshot-failed"
  | "snapshot-missing"
  | "no-space"
  | "setup-failed"
  | "git-failed"
  | "timeout"
  | "aborted"
  | "registry-unusable"
  | "io";

/** The one error class: `code` is stable, `message` names the cause, `hint` gives the next step. */
export class WorktreeError extends Error {
  override readonly name = "WorktreeError";
  readonly code: ErrorCode;
  readonly hint: string;
  /** What the call had to warn of before it failed. Some of that may have changed things, and is not undone. */
  warnings: string[] = [];

  constructor(code: ErrorCode, message: string, hint: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.hint = hint;
  }
}

export function errnoOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is WorktreeError {
  return error instanceof WorktreeError && codes.includes(error.code);
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw abortedError();
}

export function abortedError(): WorktreeError {
  return new WorktreeError("aborted", "The operation was cancelled.", "Run it again when you are ready.");
}

export function noSpace(
  detail: string,
  { isQuota, ...options }: ErrorOptions & { isQuota?: boolean } = {},
): WorktreeError {
  const [what, hint] = isQuota
    ? ["Your disk quota is used up", "Free some space, then try again."]
    : // A volume that has run out of inodes gives the same error, with any amount of space free.
      ["The disk is full", "Free some space, then try again. If `df` shows enough, see `df -i`."];
  return new WorktreeError("no-space", `${what}: ${detail}`, hint, options);
}

/** Gives a failure of the OS or of SQLite the same shape as our own errors. */
export function toWorktreeError(error: unknown): WorktreeError {
  if (error instanceof WorktreeError) return error;
  const errno = errnoOf(error) ?? "";
  const message = messageOf(error);
  if (errno === "ABORT_ERR") return abortedError();
  if (["ENOSPC", "EDQUOT", "SQLITE_FULL", "SQLITE_IOERR_SHMSIZE"].includes(errno))
    return noSpace(message, { cause: error, isQuota: errno === "EDQUOT" });
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(errno)) {
    const hint = "Put back a copy of the registry from a backup. No checkout or snapshot was touched.";
    return new WorktreeError("registry-unusable", `The registry is damaged: ${message}`, hint, {
      cause: error,
    });
  }
  return new WorktreeError("io", message, "Fix the cause, then try again.", { cause: error });
}
