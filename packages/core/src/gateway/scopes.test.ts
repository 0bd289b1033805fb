import { mkdirSync, symlinkSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ADMIN, openGateway, WRITE } from "../../test/gateway.ts";
import { commit, git } from "../../test/repository.ts";
import { SCRIPTS } from "../../test/scene.ts";
import { needsPosix } from "../../test/suites.ts";
import { confine } from "./paths.ts";
import { configuredWorkspaces, workspacesIn } from "./workspaces.ts";

const task = (cwd) => ({ title: "Title", prompt: "Prompt", tldr: "Why", cwd, sessionKey: "chat" });

// Written out from the contract, not read from the table under test.
const METHODS = {
  "worktrees.list": ["read", () => ({})],
  "worktrees.overview": ["read", () => ({})],
  "worktrees.details": ["read", () => ({})],
  "worktrees.diff": ["read", () => ({ id: "one" })],
  "worktrees.checkpoints": ["read", () => ({ id: "one" })],
  "worktrees.removal.preview": ["read", () => ({ id: "one" })],
  "worktrees.cleanup.preview": ["read", () => ({})],
  "worktrees.removal.merged": ["read", () => ({})],
  "worktrees.cleanup.get": ["read", () => ({})],
  "taskSuggestions.list": ["read", () => ({})],
  "worktrees.branches": ["write", ({ repo }) => ({ repoRoot: repo })],
  "worktrees.bases": ["write", ({ repo }) => ({ repoRoot: repo })],
  "sessions.create": ["write", () => ({ worktree: true })],
  "sessions.patch": ["write", () => ({ key: "chat", archived: false })],
  "taskSuggestions.create": ["write", ({ repo }) => task(repo)],
  "taskSuggestions.dismiss": ["write", () => ({ taskId: "task_unknown" })],
  "worktrees.create": ["admin", ({ repo }) => ({ repoRoot: repo })],
  "worktrees.checkout": ["admin", ({ repo }) => ({ repoRoot: repo })],
  "worktrees.land": ["admin", () => ({ id: "done", into: "release" })],
  "worktrees.checkpoint": ["admin", () => ({ id: "one" })],
  "worktrees.rewind": ["admin", () => ({ id: "one", number: 1 })],
  "worktrees.adopt": ["admin", ({ repo }) => ({ repoRoot: repo })],
  "worktrees.fork": ["admin", () => ({ source: "one" })],
  "worktrees.remove": ["admin", () => ({ id: "one" })],
  "worktrees.removal.confirm": ["admin", () => ({ id: "one", planId: "any, as it is removed" })],
  "worktrees.removal.undo": ["admin", () => ({ id: "one" })],
  "worktrees.restore": ["admin", () => ({ id: "one" })],
  "worktrees.setup": ["admin", () => ({ id: "one" })],
  "worktrees.purge": ["admin", () => ({ id: "old" })],
  "worktrees.gc": ["admin", () => ({})],
  "worktrees.cleanup.confirm": ["admin", () => ({ remove: [], expire: [], dropCaches: [] })],
  "worktrees.creates.list": ["admin", () => ({})],
  "worktrees.creates.dismiss": ["admin", () => ({ id: "unknown" })],
  "worktrees.cleanup.set": ["admin", () => ({ maxCount: 50 })],
  "sessions.delete": ["admin", () => ({ key: "chat" })],
  "taskSuggestions.accept": ["admin", ({ taskId }) => ({ taskId })],
  "worktrees.creates.fork": ["admin", () => ({ source: "one" })],
  "worktrees.creates.start": ["admin", ({ repo }) => ({ repoRoot: repo })],
};

test.each([
  [[], []],
  [["operator.approvals", "admin", "operator.*"], []],
  [["operator.read"], ["read"]],
  [["operator.write"], ["read", "write"]],
  [["operator.admin"], ["read", "write", "admin"]],
])("every method, with the scopes %j", async (scopes, allowed) => {
  const { gateway, repo, worktrees, host } = openGateway(SCRIPTS);
  await worktrees.create({ repoRoot: repo, name: "one" });
  await worktrees.remove(await worktrees.create({ repoRoot: repo, name: "old" }));
  git(repo, "branch", "release");
  commit((await worktrees.create({ repoRoot: repo, name: "done" })).path, { "done.txt": "done\n" });
  await gateway.call("sessions.create", { key: "chat" }, ADMIN);
  const { taskId } = await gateway.call("taskSuggestions.create", task(repo), ADMIN);
  expect([...gateway.methods.keys()].sort()).toEqual(Object.keys(METHODS).sort());
  const state = async () =>
    structuredClone([await worktrees.list(), await worktrees.settings(), host.entries]);

  for (const [method, [needed, params]] of Object.entries(METHODS)) {
    const before = await state();
    const call = (more = {}) => gateway.call(method, { ...params({ repo, taskId }), ...more }, { scopes });
    if (allowed.includes(needed)) {
      await expect(call({ extra: 1 }), method).rejects.toMatchObject({ code: "INVALID_REQUEST" });
      await expect(call(), method).resolves.toBeTypeOf("object");
      continue;
    }
    const missingScope = `operator.${needed}`;
    await expect(call(), method).rejects.toMatchObject({
      code: "FORBIDDEN",
      details: { code: "MISSING_SCOPE", missingScope, requiredScopes: [missingScope] },
    });
    expect(await state(), method).toEqual(before);
  }
});

test("repository code runs for an admin, and never for a writer", async () => {
  const { gateway, scriptLog, repo } = openGateway(SCRIPTS);
  await gateway.call("worktrees.branches", { repoRoot: repo }, WRITE);
  const { key, worktree } = await gateway.call("sessions.create", { worktree: true }, WRITE);
  await gateway.call("worktrees.removal.preview", { id: worktree.id }, WRITE);
  await gateway.call("worktrees.remove", { id: worktree.id }, ADMIN);
  await (await gateway.beginRun(key, WRITE)).end();
  await gateway.call("sessions.delete", { key }, ADMIN);
  expect(scriptLog()).toEqual([]);

  await gateway.call("sessions.create", { key, worktree: true }, ADMIN);
  await gateway.call("worktrees.cleanup.preview", {}, WRITE);
  expect(scriptLog()).toEqual(["setup"]);
  await gateway.call("sessions.delete", { key }, ADMIN);
  expect(scriptLog()).toEqual(["setup", "teardown"]);
});

describe("a writer's folder", () => {
  async function withWaysOut() {
    // Windows takes `..` away by the text of a path, before it follows any link.
    needsPosix("way out through `link/..`");
    const scene = openGateway({ "src/a.txt": "a" });
    const { repo, dir, git } = scene;
    const outside = `${repo}-other`;
    git(dir, "clone", repo, outside);
    mkdirSync(join(outside, "deep"));
    symlinkSync(outside, join(repo, "out"));
    symlinkSync(join(outside, "deep"), join(repo, "deep"));
    symlinkSync(repo, join(dir, "in"));
    return { ...scene, outside };
  }

  test("must lie in a workspace by its real path", async () => {
    const { gateway, repo, dir, outside, workspaces } = await withWaysOut();
    const branches = (repoRoot, caller = WRITE) =>
      gateway.call("worktrees.branches", { repoRoot, includeRepositoryStatus: true }, caller);
    const refusal = { code: "INVALID_REQUEST", details: { missingScope: "operator.admin" } };

    for (const path of [outside, `${repo}/out`, `${repo}/src/../out/src`, `${repo}/deep/..`]) {
      await expect(branches(path), path).rejects.toMatchObject(refusal);
      await expect(branches(path, ADMIN), path).resolves.toMatchObject({ branches: expect.any(Array) });
    }
    for (const path of [`${repo}/..`, `${repo}/out/missing`, `${repo}/missing/../out`, `${dir}/missing`]) {
      await expect(branches(path), path).rejects.toMatchObject(refusal);
    }
    for (const path of [repo, `${repo}/src`, `${repo}/src/..`, `${dir}/in`]) {
      await expect(branches(path), path).resolves.toMatchObject({ repositoryStatus: "git" });
    }
    expect(await branches(`${repo}/missing`)).toEqual({ branches: [], repositoryStatus: "unavailable" });

    workspaces[0].path = join(dir, "in");
    await expect(branches(repo)).resolves.toMatchObject({ repositoryStatus: "git" });
  });

  test("is never taken for inside when the system resolves it to outside", async () => {
    const { repo } = await withWaysOut();
    const parts = fc.array(fc.constantFrom("..", ".", "src", "out", "deep", "in", "missing"), {
      maxLength: 6,
    });
    const inside = (path) => `${path}/`.startsWith(`${repo}/`);
    await fc.assert(
      fc.asyncProperty(parts, async (steps) => {
        const path = [repo, ...steps].join("/");
        const confined = await confine(path, [repo]);
        const real = await realpath(path).catch(() => undefined);
        if (real) expect(confined).toBe(inside(real) ? real : undefined);
        else if (confined) expect(inside(await realpath(confined).catch(() => confined))).toBe(true);
      }),
      { seed: 5, numRuns: 500 },
    );
  });
});

test.each([
  [{ defaults: { workspace: "/w" } }, [["main", "/w"]]],
  [
    { defaults: { workspace: "/w" }, entries: { a: { workspace: "/a" }, b: { default: true }, c: {} } },
    [
      ["b", "/w"],
      ["a", "/a"],
    ],
  ],
  [{ list: [{ id: "a", workspace: "/a" }] }, [["a", "/a"]]],
  [{ defaults: { workspace: "relative" } }, []],
  [{ defaults: { workspace: 7 } }, []],
  [undefined, []],
])("the workspaces of the agents %j", (agents, expected) => {
  expect(configuredWorkspaces({ agents }).map(({ agentId, path }) => [agentId, path])).toEqual(expected);
});

test("with no agent configured, the workspace is OpenClaw's default one", () => {
  const { stateDir } = openGateway().worktrees;
  const [workspaces, path] = [workspacesIn(stateDir), join(stateDir, "workspace")];
  expect(workspaces()).toEqual([]);
  mkdirSync(path);
  expect(workspaces()).toEqual([{ agentId: "main", path }]);
});
