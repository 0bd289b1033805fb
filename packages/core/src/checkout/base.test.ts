import { existsSync, readFileSync, renameSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { makeClone } from "../../test/remote.ts";
import { commit, git, script, TEST_ENV, write } from "../../test/repository.ts";
import { makeWorld } from "../../test/world.ts";
import { withForwardSlashes } from "../system/platform.ts";

const headOf = (path: string) => git(path, "rev-parse", "HEAD");

test.each([[[]], [["--bare"]], [["--single-branch", "--no-local", "--depth=1"]]])(
  "with no base, a clone made with %j starts from the fetched default branch, with no upstream",
  async (options) => {
    const world = makeWorld();
    const { origin, clone } = makeClone(world, ...options);
    git(clone, "config", "branch.autoSetupMerge", "always");
    const tip = commit(origin, { "new.txt": "new\n" });
    const worktree = await world.worktrees.create({ repoRoot: clone });
    expect(worktree).toMatchObject({ baseRef: "origin/trunk", warnings: [] });
    expect(headOf(worktree.path)).toBe(tip);
    expect(git(clone, "for-each-ref", "--format=%(upstream)", "refs/heads/openclaw")).toBe("");
  },
);

test("the default branch is the remote's of today, not the one that the clone remembers", async () => {
  const world = makeWorld();
  const { origin, clone } = makeClone(world);
  git(origin, "checkout", "-q", "-b", "next");
  commit(origin, { "new.txt": "new\n" });
  expect((await world.worktrees.create({ repoRoot: clone })).baseRef).toBe("origin/next");
});

test("the fetch deletes no snapshot, branch or tag, whatever the repository says about pruning", async () => {
  const world = makeWorld();
  const { worktrees } = world;
  const { clone } = makeClone(world, "--mirror");
  git(clone, "config", "fetch.prune", "true");
  git(clone, "branch", "unpushed");
  git(clone, "tag", "local");
  const { id, path } = await worktrees.create({ repoRoot: clone });
  write(path, { "work.txt": "work\n" });
  await worktrees.remove({ id });
  const refs = () => git(clone, "for-each-ref", "--format=%(refname)").split("\n");
  const before = refs();
  await worktrees.create({ repoRoot: clone });
  expect(refs()).toEqual(expect.arrayContaining(before));
});

test("the fetch moves no local branch, even where origin's are mapped onto them", async () => {
  const world = makeWorld();
  const { origin, clone } = makeClone(world);
  git(clone, "config", "--add", "remote.origin.fetch", "+refs/heads/*:refs/heads/*");
  const unpushed = commit(clone, { "mine.txt": "mine\n" });
  git(clone, "checkout", "-q", "--detach");
  const tip = commit(origin, { "new.txt": "new\n" });
  const { path } = await world.worktrees.create({ repoRoot: clone });
  expect([headOf(path), git(clone, "rev-parse", "trunk")]).toEqual([tip, unpushed]);
});

test("a local base is used as it is, with no fetch", async () => {
  const { worktrees, clone, connections } = overSsh("");
  git(clone, "tag", "-a", "-m", "v1", "v1");
  for (const baseRef of ["trunk", "v1", headOf(clone).slice(0, 8)]) {
    const worktree = await worktrees.create({ repoRoot: clone, baseRef });
    expect([worktree.baseRef, headOf(worktree.path)]).toEqual([baseRef, headOf(clone)]);
  }
  expect(connections()).toBe(0);
});

test.each([
  ["origin/trunk", "origin/trunk", "trunk"],
  ["refs/remotes/origin/trunk", "refs/remotes/origin/trunk", "trunk"],
  ["origin/trunk~1", "origin/trunk~1", "trunk~1"],
  ["origin", "origin/trunk", "trunk"],
  ["@{u}", "origin/trunk", "trunk"],
  ["trunk@{upstream}~1", "origin/trunk~1", "trunk~1"],
  ["origin/feature/x", "origin/feature/x", "feature/x"],
  ["feature/x", "origin/feature/x", "feature/x"],
  ["v2", "v2", "v2^{commit}"],
])("the base %s is fetched first", async (given, baseRef, onOrigin) => {
  const world = makeWorld();
  const { origin, clone } = makeClone(world, "--single-branch");
  commit(origin, { "one.txt": "1\n" });
  git(origin, "branch", "feature/x");
  git(origin, "tag", "-a", "-m", "v2", "v2");
  commit(origin, { "two.txt": "2\n" });
  const worktree = await world.worktrees.create({ repoRoot: clone, baseRef: given });
  expect(worktree).toMatchObject({ baseRef, warnings: [] });
  expect(headOf(worktree.path)).toBe(git(origin, "rev-parse", onOrigin));
});

test("a remote's branch that cannot be fetched again is used with a warning", async () => {
  const world = makeWorld();
  const { origin, clone } = makeClone(world);
  const create = () => world.worktrees.create({ repoRoot: clone, baseRef: "origin/trunk" });
  git(origin, "branch", "-m", "renamed");
  expect((await create()).warnings).toEqual([
    expect.stringMatching(/last fetched, because origin has no branch trunk/),
  ]);
  renameSync(origin, `${origin}-away`);
  expect((await create()).warnings).toEqual([
    expect.stringMatching(/last fetched, because origin could not/),
  ]);
});

test.each([
  ["a relative URL", "origin/trunk", [["remote", "set-url", "origin", "../origin"]]],
  ["another name", "company/trunk", [["remote", "rename", "origin", "company"]]],
  [
    "another name, among others",
    "company/trunk",
    [
      ["remote", "add", "backup", "/nowhere"],
      ["remote", "rename", "origin", "company"],
    ],
  ],
])("a remote with %s gives the base, from any checkout", async (_, baseRef, commands) => {
  const world = makeWorld();
  const { origin, clone } = makeClone(world);
  for (const command of commands) git(clone, ...command);
  commit(clone, { "sub/wip.txt": "wip\n" });
  const first = await world.worktrees.create({ repoRoot: join(clone, "sub") });
  expect(first).toMatchObject({ baseRef, warnings: [] });
  const tip = commit(origin, { "new.txt": "new\n" });
  expect(headOf((await world.worktrees.create({ repoRoot: first.path })).path)).toBe(tip);
});

test("a remote whose HEAD leads nowhere gives its main branch", async () => {
  const world = makeWorld();
  const { origin, clone } = makeClone(world);
  const tip = commit(origin, { "new.txt": "new\n" });
  git(origin, "branch", "main");
  git(origin, "symbolic-ref", "HEAD", "refs/heads/unborn");
  const worktree = await world.worktrees.create({ repoRoot: clone });
  expect([worktree.baseRef, headOf(worktree.path)]).toEqual(["origin/main", tip]);
});

test.each(["0", "2"])(
  "with protocol %s, one connection fetches and finds a renamed default branch",
  async (version) => {
    const { worktrees, origin, clone, tip, connections } = overSsh("");
    git(clone, "config", "protocol.version", version);
    expect(headOf((await worktrees.create({ repoRoot: clone })).path)).toBe(tip);
    git(origin, "branch", "-m", "next");
    expect((await worktrees.create({ repoRoot: clone })).baseRef).toBe("origin/next");
    expect(connections()).toBe(2);
    git(origin, "branch", "-m", "größer");
    expect((await worktrees.create({ repoRoot: clone })).baseRef).toBe("origin/größer");
  },
);

test.each(["config.lock", "refs/remotes/origin/trunk.lock"])(
  "a held %s does not change the base",
  async (lock) => {
    const world = makeWorld();
    const { origin, clone } = makeClone(world);
    const tip = commit(origin, { "new.txt": "new\n" });
    write(join(clone, ".git"), { [lock]: "" });
    const worktree = await world.worktrees.create({ repoRoot: clone });
    expect([worktree.baseRef, headOf(worktree.path)]).toEqual(["origin/trunk", tip]);
  },
);

test("without a remote, or offline, the base is local HEAD, and the result says so", async () => {
  const world = makeWorld();
  const { origin, clone } = makeClone(world);
  const local = commit(clone, { "local.txt": "local\n" });
  renameSync(origin, `${origin}-away`);
  const offline = await world.worktrees.create({ repoRoot: clone });
  expect(offline).toMatchObject({
    baseRef: "HEAD",
    warnings: [expect.stringMatching(/local HEAD, because origin could not/)],
  });
  expect(headOf(offline.path)).toBe(local);
  expect((await world.worktrees.create({ repoRoot: world.repoRoot })).warnings).toEqual([
    expect.stringMatching(/no remote/),
  ]);
});

test("a remote that wants a password gets no prompt", async () => {
  const server = createServer((_, response) =>
    response.writeHead(401, { "WWW-Authenticate": "Basic" }).end(),
  );
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const { repoRoot, directory, open } = makeWorld();
  write(directory, { askpass: script(`touch "${directory}/asked"`) });
  git(
    repoRoot,
    "remote",
    "add",
    "origin",
    `http://127.0.0.1:${(server.address() as AddressInfo).port}/repo.git`,
  );
  const worktrees = open({ env: { ...TEST_ENV, GIT_ASKPASS: join(directory, "askpass") } });
  expect((await worktrees.create({ repoRoot })).warnings).toEqual([
    expect.stringMatching(/terminal prompts disabled/),
  ]);
  expect(existsSync(join(directory, "asked"))).toBe(false);
});

/** Reaches origin through the user's own GIT_SSH_COMMAND, which first runs `prelude`. */
function overSsh(prelude: string, timeLimits = {}) {
  const world = makeWorld();
  const { origin, clone } = makeClone(world);
  const tip = commit(origin, { "new.txt": "new\n" });
  write(world.directory, {
    ssh: script(
      `cd "${world.directory}"; printf . >> connections; ${prelude}\nshift $(($# - 1)); exec sh -c "$1"`,
    ),
    connections: "",
  });
  git(clone, "remote", "set-url", "origin", `host:${origin}`);
  const env = {
    ...TEST_ENV,
    GIT_SSH_COMMAND: withForwardSlashes(join(world.directory, "ssh")),
    GIT_SSH_VARIANT: "ssh",
  };
  const connections = () => readFileSync(join(world.directory, "connections")).length;
  return { ...world, origin, clone, tip, connections, worktrees: world.open({ env, timeLimits }) };
}

test("a remote that hangs is given up when it makes no progress", async () => {
  const { worktrees, clone } = overSsh("sleep 600", { stallMs: 300 });
  expect((await worktrees.create({ repoRoot: clone })).warnings).toEqual([
    expect.stringMatching(/no progress for 0.3 s/),
  ]);
});

test("a slow remote that keeps moving is waited for, up to the total limit", async () => {
  const slow = overSsh("for i in $(seq 25); do echo moving >&2; sleep 0.1; done", { stallMs: 2000 });
  expect(headOf((await slow.worktrees.create({ repoRoot: slow.clone })).path)).toBe(slow.tip);
  const endless = overSsh("while :; do echo moving >&2; sleep 0.1; done", { gitMs: 2000 });
  expect((await endless.worktrees.create({ repoRoot: endless.clone })).warnings).toEqual([
    expect.stringMatching(/within 2 s/),
  ]);
});

test("creates at the same time share one fetch", async () => {
  const { worktrees, clone, tip, directory, connections } = overSsh("while [ ! -e go ]; do sleep 0.05; done");
  let fetching = 0;
  const onProgress = ({ step }: { step: string }) =>
    step === "fetch" && ++fetching === 4 && write(directory, { go: "" });
  const created = await Promise.all(
    Array.from({ length: 4 }, () => worktrees.create({ repoRoot: clone, onProgress })),
  );
  expect(created.map(({ path }) => headOf(path))).toEqual(Array(4).fill(tip));
  expect(connections()).toBe(1);
});
