import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, makeRepository, write } from "../../../core/test/repository.ts";
import { needsPosix } from "../../../core/test/suites.ts";
import { sandbox } from "../../test/sandbox.ts";
import { patchLines } from "../terminal/diff.ts";

test("diff lists commits apart from uncommitted work, shows checkpoints, and compares two attempts", async () => {
  needsPosix("such names");
  const { cli, json } = sandbox();
  const [one, two] = [await json("create", "--name", "one"), await json("create", "--name", "two")];
  commit(one.path, { "a.txt": "one\n" }, "Clear \u001b[2J the screen");
  await json("checkpoint", "one");
  write(one.path, { "src/\u001b[31mnew": "n\n" });
  write(two.path, { "a.txt": "two\n" });

  const { stdout, stderr } = await cli(["diff", "--stat"], { cwd: one.path });
  expect(stdout).toMatch(/^1 commit:\n {2}\w{8} Clear \\u001b\[2J the screen\nUncommitted work in 1 file/);
  expect(stdout).toMatch(/a\.txt +committed\n.* src\/\\u001b\[31mnew +uncommitted +new\n$/);
  expect(stderr).toContain("It has 1 checkpoint");
  expect((await json("diff", "one", "--since", "1", "--file", "src")).files).toMatchObject([
    { change: "added" },
  ]);
  expect((await cli(["diff", "one", "1"])).stderr).toContain("--checkpoint 1");
  expect((await cli(["diff", "one", "two"])).stdout).toContain("-one\n+two\n");
});

test("git applies a patch that has a nested repository", async () => {
  const { cli, json, repo } = sandbox();
  const { id, path } = await json("create");
  makeRepository(join(path, "nested"), { own: "1\n" });
  const applied = await cli(["-c", `openclaw-worktrees diff ${id} | git apply`], { program: "sh" });
  expect(applied.status, applied.stderr).toBe(0);
  expect(readFileSync(join(repo, "nested/own"), "utf8")).toBe("1\n");
});

test("a patch cannot drive the terminal", () => {
  expect(patchLines({ patch: "@@ -0,0 +1 @@\n+\ta\u001b]0;b\u0007\rc\u202e\n" })[1]).toContain(
    "+\ta\\u001b]0;b\\u0007\\u000dc\\u202e",
  );
});
