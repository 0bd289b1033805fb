import { toWorktreeError, type Worktree, type WorktreeError } from "@openclaw/worktrees-core";
import type { Output } from "./output.ts";

/** How a command went for one worktree: its JSON fields, and its lines for people. */
export interface Outcome {
  fields: object;
  lines: string[];
  error?: WorktreeError;
}

/** One that fails gets `failedFields` and does not stop the rest, unless the command was cancelled. */
export async function* actOnEach(
  targets: Worktree[],
  act: (worktree: Worktree) => Promise<Outcome>,
  failedFields: object = {},
): AsyncIterable<[Worktree, Outcome]> {
  for (const worktree of targets) {
    const outcome = await act(worktree).catch(
      (error): Outcome => ({ fields: failedFields, lines: [], error: toWorktreeError(error) }),
    );
    yield [worktree, outcome];
    if (outcome.error?.code === "aborted") return;
  }
}

/** People see each outcome as it comes. JSON is one document at the end, with the first error on top. */
export async function reportMany(
  output: Output,
  outcomes: AsyncIterable<[Worktree, Outcome]>,
): Promise<void> {
  const results: object[] = [];
  let firstError: WorktreeError | undefined;
  for await (const [{ id, name }, { fields, lines, error }] of outcomes) {
    results.push({ id, name, ...fields, ...(error && output.failure(error)) });
    firstError ??= error;
    if (output.json) continue;
    if (error) output.fail(error);
    else output.print(lines);
  }
  if (!output.json) return;
  if (firstError) output.fail(firstError, { results });
  else output.result({ results });
}
