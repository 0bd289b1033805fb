import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { TEST_ENV, write } from "../../test/repository.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld } from "../../test/world.ts";
import { openWorktrees } from "../index.ts";

const modeOf = (path: string) => statSync(path).mode & 0o777;

test("the defaults", async () => {
  const { worktrees, stateDir } = makeWorld();
  expect(await worktrees.settings()).toEqual({
    worktreeRoot: join(stateDir, "worktrees"),
    worktreeAcceleration: true,
    "worktrees.cleanup.maxCount": 100,
    "worktrees.cleanup.maxTotalSizeGb": 0,
    "worktrees.checkpoints.maxCount": 100,
    "worktrees.checkpoints.maxSizeMb": 512,
    "worktrees.pool.maxSizeGb": 10,
    "worktrees.setupTimeoutSeconds": 120,
    "worktrees.submodules": true,
    "worktrees.branchPrefix": "openclaw",
    "worktrees.baseRef": "",
  });
});

test.each([
  [{ OPENCLAW_STATE_DIR: "~/elsewhere" }, "elsewhere"],
  [{}, ".openclaw"],
])("the state directory for %o is ~/%s, and private", (env, name) => {
  const { directory } = makeWorld();
  const worktrees = openWorktrees({ env: { ...env, HOME: directory } });
  onTestFinished(worktrees.close);
  expect(worktrees.stateDir).toBe(join(directory, name));
  needsPosix("modes");
  expect(modeOf(worktrees.stateDir)).toBe(0o700);
  for (const suffix of ["", "-wal"])
    expect(modeOf(join(worktrees.stateDir, `state/worktrees.sqlite${suffix}`))).toBe(0o600);
});

test("worktrees.json overlays openclaw.json key by key, and only it is written", async () => {
  const { worktrees, stateDir } = makeWorld();
  const theirs =
    "// JSON5\n{ gateway: { port: 1 }, worktreeAcceleration: false, worktrees: { cleanup: { maxCount: 3, maxTotalSizeGb: 2, }, }, }";
  write(stateDir, { "openclaw.json": theirs });
  expect(await worktrees.updateSettings({ "worktrees.cleanup.maxCount": 0 })).toMatchObject({
    worktreeAcceleration: false,
    "worktrees.cleanup.maxCount": 0,
    "worktrees.cleanup.maxTotalSizeGb": 2,
  });
  expect(readFileSync(join(stateDir, "openclaw.json"), "utf8")).toBe(theirs);
  expect(JSON.parse(readFileSync(join(stateDir, "worktrees.json"), "utf8"))).toEqual({
    worktrees: { cleanup: { maxCount: 0 } },
  });
  const reverted = await worktrees.updateSettings({ "worktrees.cleanup.maxCount": undefined });
  expect(reverted["worktrees.cleanup.maxCount"]).toBe(3);
});

test("a host's settings replace the files", async () => {
  const { worktrees, stateDir } = makeWorld({
    settings: { worktreeRoot: "~/trees" },
    env: { ...TEST_ENV, HOME: "/home/someone" },
  });
  write(stateDir, { "openclaw.json": "{ broken" });
  expect((await worktrees.settings()).worktreeRoot).toBe(resolve("/home/someone/trees"));
  await expect(worktrees.updateSettings({ worktreeAcceleration: false })).rejects.toMatchObject({
    code: "invalid-config",
  });
});

test("a BOM, CRLF and blank lines change nothing, and an empty file is no settings", async () => {
  const { worktrees, stateDir } = makeWorld();
  write(stateDir, {
    "openclaw.json": '\ufeff\r\n{\r\n\r\n"worktreeAcceleration": false\r\n}\r\n',
    "worktrees.json": "\ufeff\r\n",
  });
  expect((await worktrees.settings()).worktreeAcceleration).toBe(false);
});

test.each([
  [
    "{ worktreeRoot: 'relative/path' }",
    /worktreeRoot in .*openclaw.json is "relative\/path", but must be an absolute path/,
  ],
  ["{ worktreeRoot: '~other' }", /must be an absolute path/],
  ["{ worktreeAcceleration: 'no' }", /true or false/],
  ["{ worktrees: { cleanup: { maxCount: -1 } } }", /whole number/],
  ["{ worktrees: 5 }", /"worktrees" in .* must be an object/],
  ["[]", /top level/],
  ["{\n  a: ", /not valid JSON5: .* at 2:/],
  [Buffer.from("\ufeff{}", "utf16le"), /UTF-16/],
])("%s is refused", async (content, message) => {
  const { worktrees, stateDir, repoRoot } = makeWorld();
  write(stateDir, { "openclaw.json": content });
  await expect(worktrees.create({ repoRoot })).rejects.toMatchObject({
    code: "invalid-config",
    message: expect.stringMatching(message),
  });
});

test("a bad value or key is not written, and a bad file can be mended", async () => {
  const { worktrees, stateDir } = makeWorld();
  await expect(worktrees.updateSettings({ worktreeRoot: "relative" })).rejects.toThrow(/absolute/);
  await expect(worktrees.updateSettings({ ["nope" as never]: 1 })).rejects.toThrow(/no setting "nope"/);
  write(stateDir, { "worktrees.json": "{ worktreeRoot: 'relative' }" });
  expect((await worktrees.updateSettings({ worktreeRoot: "/trees" })).worktreeRoot).toBe(resolve("/trees"));
});

test("a new root affects new checkouts only", async () => {
  const { worktrees, repoRoot, directory } = makeWorld();
  const old = await worktrees.create({ repoRoot, name: "old" });
  await worktrees.updateSettings({ worktreeRoot: join(directory, "other root") });
  expect((await worktrees.create({ repoRoot, name: "new" })).path).toBe(
    join(directory, "other root", old.repoFingerprint, "new"),
  );
  await worktrees.remove({ id: old.id });
  expect((await worktrees.restore({ id: old.id })).path).toBe(old.path);
});
