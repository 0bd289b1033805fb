import * as z from "zod/mini";

export const PROTOCOL_VERSION = 4;

/** From the narrowest to the widest: each one implies those before it. */
export const SCOPES = ["operator.read", "operator.write", "operator.admin"] as const;
export type Scope = (typeof SCOPES)[number];

/** `granted` is the list as the client asked for it, unexpanded. */
export function hasScope(granted: readonly string[], needed: Scope): boolean {
  return SCOPES.slice(SCOPES.indexOf(needed)).some((scope) => granted.includes(scope));
}

export const textSchema = z.string().check(z.minLength(1));

export const errorShapeSchema = z.object({
  code: z.enum(["INVALID_REQUEST", "FORBIDDEN", "UNAVAILABLE"]),
  /** From the library: `WorktreeError: <cause>`. After a failed setup it holds the end of the output. */
  message: z.string(),
  /**
   * From the library: its `code`, `hint` and any `warnings`. Otherwise `code` is one such as `MISSING_SCOPE` or
   * `AUTH_TOKEN_MISMATCH`. `field` names a param whose path is wrong. An unfinished `worktrees.gc`
   * adds every field of a `GcResult`.
   */
  details: z.optional(z.looseObject({ code: z.optional(z.string()), hint: z.optional(z.string()) })),
  retryable: z.optional(z.boolean()),
  retryAfterMs: z.optional(z.number()),
});
export type ErrorShape = z.infer<typeof errorShapeSchema>;

export const requestFrameSchema = z.object({
  type: z.literal("req"),
  id: textSchema,
  method: textSchema,
  params: z.optional(z.unknown()),
});
export type RequestFrame = z.infer<typeof requestFrameSchema>;

export const responseFrameSchema = z.discriminatedUnion("ok", [
  z.object({ type: z.literal("res"), id: z.string(), ok: z.literal(true), payload: z.unknown() }),
  z.object({ type: z.literal("res"), id: z.string(), ok: z.literal(false), error: errorShapeSchema }),
]);

export const eventFrameSchema = z.object({
  type: z.literal("event"),
  event: z.string(),
  payload: z.unknown(),
  seq: z.optional(z.number()),
});
export type EventFrame = z.infer<typeof eventFrameSchema>;

export const serverFrameSchema = z.union([responseFrameSchema, eventFrameSchema]);
export type ServerFrame = z.infer<typeof serverFrameSchema>;

/** The params of `connect`, the first request, which follows the event `connect.challenge`. */
export const connectParamsSchema = z.object({
  minProtocol: z.int(),
  maxProtocol: z.int(),
  client: z.object({ id: textSchema, version: textSchema, platform: textSchema, mode: textSchema }),
  role: z.optional(z.literal("operator")),
  scopes: z.optional(z.array(z.string())),
  auth: z.optional(z.object({ token: z.optional(z.string()) })),
});
export type ConnectParams = z.infer<typeof connectParamsSchema>;

/** The part of the answer to `connect` that a client of ours needs. */
export const helloSchema = z.object({
  type: z.literal("hello-ok"),
  protocol: z.int(),
  features: z.object({ methods: z.array(z.string()), events: z.array(z.string()) }),
  auth: z.object({ scopes: z.array(z.string()) }),
});
export type Hello = z.infer<typeof helloSchema>;
