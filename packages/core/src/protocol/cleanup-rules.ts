import * as z from "zod/mini";

/** The values that cleanup's limits can have, in a request and in the settings. 0 turns a limit off. */
export function makeCleanupRules(): Record<"maxCount" | "maxTotalSizeGb", z.ZodMiniNumber<number>> {
  return { maxCount: z.int().check(z.gte(0)), maxTotalSizeGb: z.number().check(z.gte(0)) };
}
