import * as z from "zod/mini";
import { errorShapeSchema } from "./gateway-frames.ts";

/** A create that the Gateway runs on a client's behalf, and that goes on when the client has left. */
export const startedCreateSchema = z.object({
  /** The id of the worktree, or of the first of several forks. */
  id: z.string(),
  name: z.string(),
  repoRoot: z.string(),
  /** As it was asked for. */
  baseRef: z.optional(z.string()),
  /** For a fork: the source as it was asked for and, once it is done, the names of the forks. */
  fork: z.optional(z.object({ source: z.string(), names: z.array(z.string()) })),
  state: z.enum(["running", "cancelling", "failed", "done"]),
  /** The step under way. */
  message: z.optional(z.string()),
  /** The end of what the setup script has printed. */
  output: z.string(),
  error: z.optional(errorShapeSchema),
  warnings: z.array(z.string()),
});
export type StartedCreate = z.infer<typeof startedCreateSchema>;

/** How many characters of a script's output are kept for showing. */
export const OUTPUT_LIMIT = 20_000;
