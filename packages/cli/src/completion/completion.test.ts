import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, makeRepository } from "../../../core/test/repository.ts";
import { suiteIf } from "../../../core/test/suites.ts";
import { sandbox } from "../../test/sandbox.ts";

test("offers commands, options, settings, branches, and the names that suit the command", async () => {
  const { cli, json } = sandbox();
  await json("create", "--name", "live");
  await json("remove", (await json("create", "--name", "gone")).id);
  const complete = async (line) => (await cli(["__complete", "--", ...line.split(" ")])).stdout;

  expect(await complete("res")).toBe("restore\n");
  expect(await complete("remove --d")).toBe("--dry-run\n");
  expect(await complete("remove --force ")).toBe("live\n");
  expect(await complete("rm ")).toBe("live\n");
  expect(await complete("restore ")).toBe("gone\n");
  expect(await complete("config set worktreeR")).toBe("worktreeRoot\n");
  expect(await complete("create --base-ref ma")).toBe("main\n");
  expect(await complete("land live --into ")).toBe("main\n");
  expect(await complete("switch ")).toBe("live\nmain\n");
  expect(await complete("diff live ")).toBe("gone\n");
  expect(await complete("run -- --")).toBe("");
});

test("offers another repository's names only where they can be used", async () => {
  const { cli, json, folder } = sandbox();
  const other = makeRepository(join(folder, "other"));
  const ids = [await json("create", "--name", "both"), await json("create", other, "--name", "both")];
  await json("create", other, "--name", "theirs");
  const complete = async (cwd) =>
    (await cli(["__complete", "--", "path", ""], { cwd })).stdout.split("\n").sort();
  expect(await complete()).toEqual(["", "both"]);
  expect(await complete(folder)).toEqual(
    ["", "both", "theirs", ...ids.map(({ id }) => id.slice(0, 8))].sort(),
  );
});

const ASK = {
  bash: `eval "$(openclaw-worktrees completion bash)"
    COMP_WORDS=(openclaw-worktrees create --base-ref x) COMP_CWORD=3
    _openclaw_worktrees; eval "echo \${COMPREPLY[@]}"`,
  // Only zsh's line editor can run compadd, so a function of that name receives the candidates.
  zsh: `autoload compinit; compinit -uD; eval "$(openclaw-worktrees completion zsh)"
    compadd() { print -rl -- \${(P)2} }
    words=(openclaw-worktrees create --base-ref x) CURRENT=4; $_comps[openclaw-worktrees]`,
  fish: `openclaw-worktrees completion fish | source; complete -C "openclaw-worktrees create --base-ref x"`,
};

for (const [shell, script] of Object.entries(ASK)) {
  suiteIf(!spawnSync(shell, ["--version"]).error, `it needs ${shell}`, `completion in ${shell}`, () => {
    test("keeps a branch name as text", async () => {
      const { cli, repo } = sandbox();
      git(repo, "branch", "x$(date>ran)");
      expect((await cli(["-c", script], { program: shell })).stdout).toBe("x$(date>ran)\n");
      expect(existsSync(join(repo, "ran"))).toBe(false);
    });
  });
}
