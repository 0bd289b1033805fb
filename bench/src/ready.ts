// The time from a command until a real project's tests can run:
// 1. Clone the project and install its dependencies, which also warms the package manager's cache.
// 2. Have `init` write the manifest and the setup script.
// 3. Time `git worktree add` with that same install, and our create. The tests must then pass in each checkout.

import { join } from "node:path";
import { type CheckoutResult, type InitResult, openWorktrees } from "@openclaw/worktrees-core";
import { commandLine } from "./interfaces.ts";
import { type Report, sample, sampleBaseline } from "./measure.ts";
import { cli, ENV, git, run } from "./shell.ts";
import { BASE, type Tree } from "./trees.ts";

const ADD = "git worktree add and an install";

/** Returns a function that installs in a checkout, with the commands that `init` chooses for the project. */
async function findInstall(tree: Tree, directory: string): Promise<(checkout: string) => Promise<string>> {
  const { files }: InitResult = JSON.parse(
    await cli(join(directory, "state"), "init", tree.path, "--dry-run", "--json"),
  );
  const script = files.find(({ path }) => path.endsWith(".sh"))?.content;
  if (!script) throw new Error("init found nothing to install in the project");
  // The script installs when the source has no such lockfile. pnpm links from its store only within one volume.
  const env = { OPENCLAW_SOURCE_TREE_PATH: directory, npm_config_store_dir: join(directory, "store") };
  return (checkout) => shell(checkout, script, env);
}

function shell(checkout: string, command: string, env?: NodeJS.ProcessEnv): Promise<string> {
  return run("sh", ["-c", `cd "$0" || exit\n${command}`, checkout], env);
}

export async function benchReady(
  report: Report,
  tree: Tree,
  directory: string,
  { test, runs }: { test: string; runs: number },
): Promise<void> {
  const install = await findInstall(tree, directory);
  await install(tree.path);
  await cli(join(directory, "state"), "init", tree.path);

  for (let round = 0; round < runs; round++) {
    const path = join(directory, "git");
    await sampleBaseline(report, ADD, async () => {
      await git(tree.path, "worktree", "add", "-q", "--detach", path, BASE);
      await install(path);
    });
    await shell(path, test);
    await tree.removeWithGit(path);

    const stateDir = join(directory, `state-${round}`);
    const worktrees = openWorktrees({ stateDir, env: ENV });
    const create = (): Promise<CheckoutResult> => commandLine(worktrees).create(tree.path);
    try {
      for (const row of ["CLI: first create, nothing prepared", "CLI: create"])
        await shell((await sample(report, worktrees, row, ADD, create)).path, test);
    } finally {
      await worktrees.close();
    }
    await run("rm", ["-rf", stateDir]);
  }
  report.note(`In each checkout, this then passed: ${test}`);
}
