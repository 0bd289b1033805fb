import { join } from "node:path";
import { expect } from "vitest";
import type { CheckoutResult, CreateInput } from "../src/index.ts";
import { pictureOf } from "./picture.ts";
import { git } from "./repository.ts";
import type { World } from "./world.ts";

/** Creates a worktree, and checks it against what git itself makes. `adjust` is what a user would do to that by hand. */
export async function createLikeGit(
  { worktrees, repoRoot, directory }: World,
  { baseRef = "main", ...input }: Partial<CreateInput> = {},
  adjust?: (reference: string) => void,
): Promise<CheckoutResult> {
  const worktree = await worktrees.create({ repoRoot, baseRef, ...input });
  const reference = join(directory, "reference");
  git(repoRoot, "worktree", "add", "-q", "--detach", reference, baseRef);
  adjust?.(reference);
  expect(pictureOf(worktree.path)).toEqual(pictureOf(reference));
  expect(git(worktree.path, "ls-files", "--stage", "-v")).toBe(git(reference, "ls-files", "--stage", "-v"));
  // This plumbing does not refresh the index, so it shows that the record of the files is right as it stands.
  expect(git(worktree.path, "diff-files", "--name-only")).toBe("");
  expect(git(worktree.path, "status", "--porcelain")).toBe("");
  git(repoRoot, "worktree", "remove", "--force", reference);
  return worktree;
}
