import type { ErrorShape } from "@openclaw/worktrees-core/protocol";

export interface Failure {
  message: string;
  hint: string | undefined;
  details: ErrorShape["details"];
  /** What the call warned of before it failed. */
  warnings: string[];
}

type CallError = Error & Pick<ErrorShape, "details"> & { warnings?: string[] };

/** Makes a new error, since the one given belongs to the host's client. */
export function withWarnings(cause: CallError, warnings: string[]): CallError {
  return Object.assign(new Error(cause.message, { cause }), { details: cause.details, warnings });
}

/** Gives an error the hint that suits a form, if there is one for its code. */
export function withHint(cause: CallError, hints: Record<string, string>): CallError {
  const hint = hints[cause.details?.code ?? ""];
  return hint
    ? Object.assign(withWarnings(cause, cause.warnings ?? []), { details: { ...cause.details, hint } })
    : cause;
}

export function failureOf({ message, details, warnings = [] }: CallError): Failure {
  const all = [...warnings, ...((details?.warnings as string[] | undefined) ?? [])];
  // The Gateway's message starts with the error's class, which tells a person nothing.
  return { message: message.replace(/^\w*Error: /, ""), hint: details?.hint, details, warnings: all };
}
