import { type Worktree, WorktreeError } from "@openclaw/worktrees-core";
import { shortId } from "@openclaw/worktrees-core/protocol";
import type { DefineCommand } from "../context.ts";
import { examples, ID_ARGUMENT, JSON_OPTION } from "../terminal/help.ts";
import { restoreCommand } from "../terminal/outcomes.ts";
import { EXECUTABLE } from "../terminal/text.ts";

/** The worktree's path, provided that there is a checkout at it. */
export function requireFolder(worktree: Worktree): string {
  const { id, name, path, status } = worktree;
  if (status === "removed") {
    throw new WorktreeError("not-live", `${name} was removed.`, `Run: ${restoreCommand(worktree)}`);
  }
  if (status === "missing") {
    const hint = `To save its commits and free the name: ${EXECUTABLE} remove ${shortId(id)}`;
    throw new WorktreeError("not-live", `The folder of ${name} is gone: ${path}`, hint);
  }
  return path;
}

export const addPath: DefineCommand = (parent, act) =>
  parent
    .command("path")
    .description("print a worktree's folder")
    .argument(...ID_ARGUMENT)
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "path fix-login"))
    .action(
      act(async (context, typed: string) => {
        const path = requireFolder(await context.find(typed));
        context.output.result({ path }, () => [context.output.exact(path)]);
      }),
    );
