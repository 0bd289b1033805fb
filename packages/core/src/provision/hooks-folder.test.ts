import { expect, test } from "vitest";
import { type Files, git, script, write } from "../../test/repository.ts";
import { makeWorld } from "../../test/world.ts";

const refusing = script("echo refused by the hook >&2; exit 1");
const husky = { ".husky/_/.gitignore": "*\n", ".husky/_/pre-commit": refusing };

async function createWith(hooksPath: string, tracked: Files, untracked: Files) {
  const { worktrees, repoRoot } = makeWorld({ files: tracked });
  write(repoRoot, untracked);
  git(repoRoot, "config", "core.hooksPath", hooksPath);
  return worktrees.create({ repoRoot, baseRef: "main" });
}

test.each<[string, string, Files, Files]>([
  ["ignores itself", ".husky/_", {}, husky],
  [
    "lies in a tracked one",
    ".husky/_",
    { ".husky/pre-commit": "true\n", ".worktreeinclude": "/.env\n" },
    husky,
  ],
  ["lies in an ignored one", ".husky/_", { ".gitignore": "/.husky/\n" }, husky],
  ["is included anyway", ".husky/_/", { ".gitignore": ".husky\n", ".worktreeinclude": "/.husky\n" }, husky],
  ["has an odd name", "./[hé]", { ".gitignore": "pre-*\n" }, { "[hé]/pre-commit": refusing }],
  ["is a link", "hooks", { ".gitignore": "/hooks\n" }, { ...husky, hooks: { link: ".husky/_" } }],
])("the hooks run in a checkout when their folder %s", async (_, hooksPath, tracked, untracked) => {
  const { path, warnings } = await createWith(hooksPath, tracked, untracked);
  expect([warnings, git(path, "status", "--porcelain")]).toEqual([[], ""]);
  expect(() => git(path, "commit", "--allow-empty", "-m", "unchecked")).toThrow(/refused by the hook/);
});

test("hooks that cannot be copied are named", async () => {
  const { warnings } = await createWith(".git/hooks", {}, { ".git/hooks/pre-commit": refusing });
  expect(warnings).toEqual([expect.stringMatching(/git will skip these hooks.*: pre-commit\./)]);
});
