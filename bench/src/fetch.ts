// A create with no base, which waits for a remote.

import { join } from "node:path";
import { withState } from "./interfaces.ts";
import { inTurn, median, type Report, sample, timed } from "./measure.ts";
import { git, quiesce } from "./shell.ts";
import { serveSlowly } from "./slow-remote.ts";
import type { Tree } from "./trees.ts";

const ROUND_TRIP_MS = 50;

/** The tree is the remote. We and plain git each fetch from it into a clone of our own. */
export async function benchFetch(report: Report, tree: Tree, directory: string, runs: number): Promise<void> {
  const remote = await serveSlowly(tree.path, ROUND_TRIP_MS);
  const [repoRoot, plain] = [join(directory, "ours"), join(directory, "plain")];
  await withState(tree, directory, async (worktrees) => {
    for (const clone of [repoRoot, plain]) await git(directory, "clone", "-q", remote.url, clone);
    await worktrees.warm({ repoRoot });
    for (const hasMoved of [false, true]) {
      const state = hasMoved ? "one new commit" : "nothing new";
      const [row, baseline] = [`create with no base, ${state}`, `git fetch, ${state}`];
      const extras = await inTurn(runs, async () => {
        if (hasMoved) await tree.moveBase();
        await quiesce();
        const [theirs] = await timed(() => git(plain, "fetch", "-q"));
        report.baseline(baseline, theirs);
        const before = remote.connections();
        const create = () => timed(() => worktrees.create({ repoRoot }));
        const [ours, { id, path }] = await sample(report, worktrees, row, baseline, create);
        if (remote.connections() !== before + 1)
          throw new Error("The create did not open exactly one connection");
        if ((await git(path, "rev-parse", "HEAD")) !== (await git(tree.path, "rev-parse", "HEAD")))
          throw new Error(`${path} is not at the remote's tip`);
        await worktrees.remove({ id });
        await worktrees.settle();
        return ours - theirs;
      });
      report.note(
        `With ${state}, a create opens one connection, and takes ${median(extras).toFixed(0)} ms more than git fetch.`,
      );
    }
  }).finally(remote.close);
  report.note(`A round trip to the remote takes ${ROUND_TRIP_MS} ms.`);
}
