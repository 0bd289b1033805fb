import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createGateway } from "@openclaw/worktrees-core/gateway";
import { expect, test } from "vitest";
import { ADMIN, eventually, READ, startOpenClaw, WRITE } from "../test/openclaw.ts";

test("the methods answer while the service runs, and progress reaches only the caller", async () => {
  const { call, repo, events, stop, methods, worktrees } = await startOpenClaw();
  for (const [name, { scope }] of createGateway({ worktrees }).methods)
    expect(methods.get(`managed.${name}`), name).toMatchObject({ scope });
  expect(methods.get("managed.sessions.create").scope).toBe(ADMIN);
  await expect(call("worktrees.create", { repoRoot: repo }, WRITE)).rejects.toMatchObject({
    code: "FORBIDDEN",
  });
  expect(await call("worktrees.create", { repoRoot: repo, name: "fix" })).toMatchObject({
    branch: "openclaw/fix",
  });
  await eventually(() => expect(events).toContainEqual({ event: "changed", to: READ }));
  const progress = events.filter(({ event }) => event === "plugin.managed-worktrees.progress");
  expect(new Set(progress.map(({ to }) => to))).toEqual(new Set([ADMIN]));
  await stop();
  await expect(call("worktrees.list")).rejects.toMatchObject({ code: "UNAVAILABLE", retryable: true });
});

test("a writer's scope follows the live configuration", async () => {
  const { call, repo, dir, config, worktrees } = await startOpenClaw();
  const folders = [repo, join(dir, "other"), join(worktrees.stateDir, "workspace")];
  for (const folder of folders) mkdirSync(folder, { recursive: true });
  const read = (repoRoot) => call("worktrees.branches", { repoRoot, includeRepositoryStatus: true }, WRITE);
  const allowed = async () =>
    (await Promise.allSettled(folders.map(read))).map(({ value }) => value !== undefined);
  expect(await allowed()).toEqual([true, false, false]);
  config.agents.entries.main.workspace = folders[1];
  expect(await allowed()).toEqual([false, true, false]);
  config.agents = undefined;
  expect(await allowed()).toEqual([false, false, true]);
});
