import { toWorktreeError } from "../errors.ts";
import type { ErrorShape, Scope } from "../protocol/index.ts";

/** How every method fails. As JSON it is the `error` of a response frame. */
export class GatewayError extends Error {
  override readonly name = "GatewayError";
  readonly code: ErrorShape["code"];
  readonly details: NonNullable<ErrorShape["details"]>;

  constructor(code: ErrorShape["code"], message: string, details: GatewayError["details"]) {
    super(message);
    this.code = code;
    this.details = details;
  }

  toJSON(): ErrorShape {
    return { code: this.code, message: this.message, details: this.details };
  }
}

export function invalidRequest(code: string, message: string, hint: string): GatewayError {
  return new GatewayError("INVALID_REQUEST", message, { code, hint });
}

export function missingScope(
  scope: Scope,
  action: string,
  code: ErrorShape["code"] = "FORBIDDEN",
): GatewayError {
  return new GatewayError(code, `${action} needs the scope ${scope}.`, {
    code: "MISSING_SCOPE",
    hint: `Connect again with ${scope}.`,
    missingScope: scope,
    requiredScopes: [scope],
  });
}

/** Stock OpenClaw answers every failure of its service with `UNAVAILABLE` and `<ErrorName>: <text>`. */
export function toGatewayError(error: unknown, code: ErrorShape["code"] = "UNAVAILABLE"): GatewayError {
  if (error instanceof GatewayError) return error;
  const cause = toWorktreeError(error);
  const { name, message, hint, warnings } = cause;
  const details = { code: cause.code, hint, ...(warnings.length > 0 && { warnings }) };
  return new GatewayError(code, `${name}: ${message}`, details);
}
