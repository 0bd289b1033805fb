import type * as z from "zod/mini";
import english from "zod/v4/locales/en.js";
import type { CallOptions } from "../api.ts";
import { type GatewayEvent, hasScope, type MethodSpec, type Progress } from "../protocol/index.ts";
import { invalidRequest, missingScope, toGatewayError } from "./errors.ts";

/** Who makes a call, as the host knows them at that moment. */
export interface Caller {
  /** The scopes as they were granted. They need not be expanded: admin implies write, and write implies read. */
  scopes: readonly string[];
  /** Abort it when the client goes away. The step under way is then undone or finished. */
  signal?: AbortSignal;
  /** Sends an event to this client alone. */
  send?: (event: GatewayEvent) => void;
}

export interface Method extends MethodSpec {
  /** Checks the scope and the params itself. Rejects only with a `GatewayError`. */
  call(params: unknown, caller: Caller): Promise<unknown>;
}

/** What a handler knows of its call. */
export interface Call {
  scopes: readonly string[];
  admin: boolean;
  /** The handler passes these on to the library. */
  options: CallOptions;
  warn(step: Progress["step"], warnings: string[]): void;
}

export type Handlers<Specs extends Record<string, MethodSpec>> = {
  [Name in keyof Specs]: (
    params: z.infer<Specs[Name]["params"]>,
    call: Call,
  ) => Promise<z.infer<Specs[Name]["result"]>>;
};

// zod/mini has no messages of its own, and a library must not set them for the whole process.
const { localeError } = english();
const MAX_PROBLEM_LENGTH = 500;

/** Parses a value, or says in one short sentence why the schema refused it. */
export function parseOrExplain<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: unknown,
): { value: z.infer<Schema> } | { problem: string } {
  const parsed = schema.safeParse(value, { error: localeError });
  if (parsed.success) return { value: parsed.data };
  const problems = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  return { problem: problems.join("; ").slice(0, MAX_PROBLEM_LENGTH) };
}

export function parseParams<Schema extends z.ZodMiniType>(
  name: string,
  schema: Schema,
  params: unknown,
): z.infer<Schema> {
  const parsed = parseOrExplain(schema, params ?? {});
  if ("value" in parsed) return parsed.value;
  const message = `Invalid ${name} params: ${parsed.problem}`;
  throw invalidRequest("INVALID_PARAMS", message, "Correct the params, then call again.");
}

export function describeCall(method: string, given: Record<string, unknown>, caller: Caller): Call {
  const { message: _, ...params } = given;
  const report = (news: { progress: Progress; warning?: boolean }) =>
    caller.send?.({ event: "worktrees.progress", payload: { method, params, ...news } });
  return {
    scopes: caller.scopes,
    admin: hasScope(caller.scopes, "operator.admin"),
    options: { signal: caller.signal, onProgress: (progress) => report({ progress }) },
    warn(step, warnings) {
      for (const message of warnings) report({ progress: { step, message }, warning: true });
    },
  };
}

export function defineMethods<Specs extends Record<string, MethodSpec>>(
  specs: Specs,
  handlers: Handlers<Specs>,
): [string, Method][] {
  return Object.entries(specs).map(([name, spec]) => {
    const handler = handlers[name] as (params: unknown, call: Call) => Promise<unknown>;
    async function call(given: unknown, caller: Caller): Promise<unknown> {
      if (!hasScope(caller.scopes, spec.scope)) throw missingScope(spec.scope, name);
      const params = parseParams(name, spec.params, given) as Record<string, unknown>;
      try {
        // Parsing drops the library's extra fields, which stock OpenClaw's clients would refuse as unknown keys.
        return spec.result.parse(await handler(params, describeCall(name, params, caller)));
      } catch (error) {
        throw toGatewayError(error);
      }
    }
    return [name, { ...spec, call }];
  });
}
