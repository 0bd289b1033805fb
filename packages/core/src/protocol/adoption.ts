import * as z from "zod/mini";
import { textSchema } from "./gateway-frames.ts";
import { worktreeSchema } from "./record.ts";

/** Give one of the two. */
export const adoptParamsSchema = z.strictObject({
  /** Folders of linked worktrees. If one cannot be adopted, none is. */
  paths: z.optional(z.array(textSchema)),
  /** Any folder of a repository, to adopt all that it has. One that cannot be adopted gives a warning. */
  repoRoot: z.optional(textSchema),
});
export type AdoptParams = z.infer<typeof adoptParamsSchema>;

export const adoptResultSchema = z.object({
  adopted: z.array(worktreeSchema),
  warnings: z.array(z.string()),
});
export type AdoptResult = z.infer<typeof adoptResultSchema>;
