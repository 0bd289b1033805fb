import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, git, script, write } from "../../test/repository.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld } from "../../test/world.ts";
import { Registry } from "../registry/registry.ts";

const SETUP = ".openclaw/worktree-setup.sh";
const TEARDOWN = ".openclaw/worktree-teardown.sh";
const read = (...path: string[]) => readFileSync(join(...path), "utf8");
const said = (pattern: RegExp) => [expect.stringMatching(pattern)];

test("a script that is not executable is named each time, until setup has run it", async () => {
  needsPosix("modes");
  const { worktrees, repoRoot } = makeWorld({ files: { [SETUP]: "#!/bin/sh\ntouch ran\n", [TEARDOWN]: "" } });
  const create = () => worktrees.create({ repoRoot, name: "task", baseRef: "main", runSetup: true });
  const { id, path, warnings } = await create();
  expect(warnings).toEqual(said(/worktree-setup\.sh did not run, because it is not executable/));
  await expect(worktrees.setup({ id })).rejects.toThrow(/not executable/);
  expect((await worktrees.diagnose()).problems).toContainEqual({
    message: "The setup of task did not finish.",
    hint: `Run: openclaw-worktrees setup ${id.slice(0, 8)}`,
  });

  chmodSync(join(repoRoot, SETUP), 0o755);
  expect(await create()).toMatchObject({ setupUnfinished: true, warnings: said(/did not finish/) });
  expect(existsSync(join(path, "ran"))).toBe(false);
  expect(await worktrees.setup({ id })).not.toHaveProperty("setupUnfinished");
  expect([existsSync(join(path, "ran")), (await create()).warnings]).toEqual([true, []]);
  expect((await worktrees.remove({ id })).warnings).toEqual(said(/worktree-teardown\.sh did not run/));
  await expect(worktrees.setup({ id })).rejects.toMatchObject({ code: "not-live" });
});

test.each([
  ["fails", "#!/bin/sh\nexit 3\n", /status 3/],
  ["has CRLF after its first line", "#!/bin/sh\ntouch a\r\ntouch b\r\n", /CRLF/],
  ["is UTF-16", "\xff\xfe#\0!\0", /byte order mark/],
])(
  "a setup that %s keeps the work, and is unfinished until the script has gone",
  async (_, text, message) => {
    if (text.includes("\r")) needsPosix("kernel that reads the #! line");
    const { worktrees, repoRoot } = makeWorld();
    const { id, path } = await worktrees.create({ repoRoot, runSetup: true });
    await expect(worktrees.setup({ id })).rejects.toThrow(/There is no setup script/);
    write(path, { work: "mine" });
    write(repoRoot, { [SETUP]: Buffer.from(text, "latin1") });
    chmodSync(join(repoRoot, SETUP), 0o755);
    await expect(worktrees.setup({ id })).rejects.toThrow(message);
    expect([read(path, "work"), await worktrees.list()]).toMatchObject(["mine", [{ setupUnfinished: true }]]);
    rmSync(join(repoRoot, SETUP));
    expect((await worktrees.setup({ id })).warnings).toEqual(said(/nothing ran/));
    expect(await worktrees.get({ id })).not.toHaveProperty("setupUnfinished");
  },
);

test("scripts come from the main checkout once the one that they came from has gone", async () => {
  const { worktrees, repoRoot, directory } = makeWorld();
  const noting = script(`echo "$OPENCLAW_WORKTREE_SCRIPT $OPENCLAW_SOURCE_TREE_PATH" >> "${directory}/log"`);
  commit(repoRoot, { [SETUP]: noting, [TEARDOWN]: noting });
  const linked = join(directory, "linked");
  git(repoRoot, "worktree", "add", linked);
  const { id } = await worktrees.create({ repoRoot: linked, runSetup: true });
  git(repoRoot, "worktree", "remove", linked);
  await worktrees.setup({ id });
  await worktrees.remove({ id });
  expect(read(directory, "log")).toBe(`setup ${linked}\nsetup ${repoRoot}\nteardown ${repoRoot}\n`);
});

test("creates at once get ports of their own, which stay through a run, a removal and a restore", async () => {
  const { worktrees, repoRoot, directory, open } = makeWorld();
  const noting = script(`echo "$OPENCLAW_WORKTREE_PORT" >> "${directory}/$OPENCLAW_WORKTREE_NAME"`);
  write(repoRoot, { [SETUP]: noting, [TEARDOWN]: noting });
  const names = ["a", "b", "c", "d"];
  await Promise.all(names.map((name) => open().create({ repoRoot, name, runSetup: true })));
  const ports = names.map((name) => Number(read(directory, name)));
  expect(ports.toSorted()).toEqual([20000, 20010, 20020, 20030]);

  await worktrees.remove({ id: "a" });
  await worktrees.create({ repoRoot, name: "e", runSetup: true });
  const { env, worktree } = await worktrees.beginRun({ id: "a" });
  expect([read(directory, "a"), read(directory, "e")]).toEqual([`${ports[0]}\n${ports[0]}\n`, "20040\n"]);
  expect(env).toEqual({
    OPENCLAW_WORKTREE_NAME: "a",
    OPENCLAW_WORKTREE_PATH: worktree.path,
    OPENCLAW_WORKTREE_PORT: `${ports[0]}`,
  });
});

test("a restore whose ports were taken gets others, and says so", async () => {
  const { worktrees, repoRoot, stateDir } = makeWorld({ files: { [SETUP]: script("true") } });
  const { id } = await worktrees.create({ repoRoot, runSetup: true });
  await worktrees.remove({ id });
  const registry = new Registry(join(stateDir, "state", "worktrees.sqlite"));
  const removed = registry.records.get(id);
  const given = Array.from({ length: 400 }, (_, n) => {
    registry.records.insert({
      ...removed,
      id: `other-${n}`,
      name: `other-${n}`,
      path: `/${n}`,
      state: "live",
    });
    return registry.ports.assign(`other-${n}`);
  });
  registry.close();
  expect([new Set(given).size, given.at(-1)]).toEqual([400, 20000]);
  expect((await worktrees.restore({ id })).warnings).toEqual(said(/It now has 24000 to 24009/));
});
