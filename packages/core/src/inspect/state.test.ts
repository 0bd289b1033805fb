import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, script, write } from "../../test/repository.ts";
import { type Checkout, checkOut } from "../../test/round-trip.ts";
import { makeWorld } from "../../test/world.ts";
import { describeState, needsAttention } from "../protocol/index.ts";
import { openSqlite } from "../registry/sqlite.ts";

async function stateOf({ world }: Pick<Checkout, "world">): Promise<string> {
  const listed = await world.worktrees.list({ includeCreating: true });
  return listed.map((one) => describeState(one) + (needsAttention(one) ? "!" : "")).join();
}

test("the state follows a worktree's runs, to its removal", async () => {
  const w = await checkOut(makeWorld());
  const { id, world } = w;
  expect(await stateOf(w)).toBe("idle");
  for (const [code, state] of [
    [3, "failed (exit 3)!"],
    [0, "finished!"],
  ] as const) {
    const run = await world.open().beginRun({ id });
    expect(await stateOf(w)).toBe("running");
    run.setExitCode(code);
    await run.release();
    expect(await stateOf(w)).toBe(state);
  }

  await world.worktrees.beginRun({ id });
  const registry = openSqlite(join(world.stateDir, "state", "worktrees.sqlite"));
  registry.exec("UPDATE mwt_leases SET holder = '1 of-a-dead-process'").close();
  expect(await stateOf(w)).toBe("interrupted!");
  rmSync(w.path, { recursive: true });
  expect(await stateOf(w)).toBe("missing!");
  await world.worktrees.remove({ id });
  expect(await stateOf(w)).toBe("removed");
});

test.for(["2", "3", "4"])(
  "a conflict shows until it is resolved, in an index of version %s",
  async (version) => {
    const w = await checkOut(makeWorld({ files: { "a/long/path": "", "a/longer/path": "", z: "z\n" } }));
    w.git("update-index", "--index-version", version);
    if (version !== "2") w.git("update-index", "--skip-worktree", "a/long/path");
    w.source.commit({ z: "theirs\n" });
    w.commit({ z: "ours\n" });
    w.stop("merge", "main");
    expect(await stateOf(w)).toBe("in conflict!");
    w.git("add", "z");
    expect(await stateOf(w)).toBe("merge unfinished!");
    w.commit({});
    expect(await stateOf(w)).toBe("idle");

    write(w.path, { z: "stashed\n" });
    w.git("stash");
    w.commit({ z: "later\n" });
    w.stop("stash", "pop");
    expect(await stateOf(w)).toBe("in conflict!");
  },
);

test("a create is listed while it sets up, but only to those who ask", async () => {
  const world = makeWorld();
  const { worktrees, repoRoot, directory } = world;
  const wait = `echo waiting; while [ ! -e "${directory}/go" ]; do sleep 0.02; done`;
  commit(repoRoot, { ".openclaw/worktree-setup.sh": script(wait) });
  const created = worktrees.create({ repoRoot, runSetup: true });
  await expect.poll(() => stateOf({ world }), { timeout: 30_000 }).toBe("setting up");
  expect(await worktrees.list()).toEqual([]);
  write(directory, { go: "" });
  await created;
  expect(await stateOf({ world })).toBe("idle");
});
