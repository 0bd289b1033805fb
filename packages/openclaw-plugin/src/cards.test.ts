import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { ADMIN, startOpenClaw, WRITE } from "../test/openclaw.ts";

async function withCard(accessFor = () => ({ unrestricted: true })) {
  const host = await startOpenClaw();
  const workspace = { kind: "worktree", path: host.repo, branch: "main" };
  const automation = { workspace, workspaceAccess: accessFor(host.repo) };
  const card = { id: "c1", status: "ready", updatedAt: 1, metadata: { automation } };
  host.cards.set(card.id, card);
  const dispatch = (scope = ADMIN) => host.call("workboard.dispatch", { id: card.id }, scope);
  return { ...host, card, automation, dispatch };
}

test("a card runs in its worktree, which goes at the end only if nothing would be lost", async () => {
  const { card, dispatch, beginTurn, worktrees, repo, call } = await withCard();
  const results = await Promise.all([dispatch(), dispatch()]);
  const [{ workspace, sessionKey }, second] = results;
  expect(second).toMatchObject({ started: false, reason: { code: "already-claimed" } });
  expect(card.startedIn).toEqual({ kind: "dir", path: workspace.path });
  expect(card.metadata.automation.workspace).toEqual({
    ...workspace,
    sourcePath: repo,
    sourceBranch: "main",
  });
  await expect(worktrees.remove({ id: "wb-c1" })).rejects.toMatchObject({ code: "busy" });
  await (await beginTurn(sessionKey)).report({ executionSettled: true, yielded: true });
  expect(existsSync(workspace.path)).toBe(true);
  await (await beginTurn(sessionKey)).end();
  expect(existsSync(workspace.path)).toBe(false);

  card.status = "ready";
  expect(await dispatch()).toMatchObject({ started: true, workspace });
  const turn = await beginTurn(sessionKey);
  writeFileSync(join(workspace.path, "work.txt"), "work");
  await turn.end();
  expect((await worktrees.get({ id: "wb-c1" })).runEndCleanup.outcome).toBe("retained-dirty");
  await expect(call("workboard.dispatch", { id: "c2" })).rejects.toMatchObject({
    details: { code: "UNKNOWN_CARD" },
  });
});

test("a card that Workboard does not start is left as it was", async () => {
  const { card, automation, dispatch, own, worktrees } = await withCard();
  own["workboard.cards.start"] = () => {
    throw new Error("The owner has other work.");
  };
  const reason = { code: "start-failed", message: "The owner has other work." };
  expect(await dispatch()).toEqual({ started: false, reason });
  expect(card.metadata.automation).toEqual(automation);
  expect(await worktrees.list()).toMatchObject([{ status: "removed" }]);
});

test("a card that a crash left with its checkout as a plain folder gets its worktree again", async () => {
  const { card, dispatch, beginTurn, own, worktrees } = await withCard();
  const update = own["workboard.cards.update"];
  own["workboard.cards.update"] = (params) => {
    if (params.patch.workspace.kind === "worktree") throw new Error("The Gateway is going down.");
    return update(params);
  };
  const { workspace, sessionKey } = await dispatch();
  await (await beginTurn(sessionKey)).end();
  expect([card.metadata.automation.workspace.kind, existsSync(workspace.path)]).toEqual(["dir", false]);

  own["workboard.cards.update"] = update;
  card.status = "ready";
  expect(await dispatch()).toMatchObject({ started: true, workspace });
  expect(card.metadata.automation.workspace).toEqual(workspace);
  await expect(worktrees.remove({ id: "wb-c1" })).rejects.toMatchObject({ code: "busy" });
});

test("a workspace-bound card needs OpenClaw's word on the sandbox, and an admin does not widen it", async () => {
  const host = await withCard((repo) => ({ unrestricted: false, roots: [repo], writable: true }));
  const { dispatch, runtime, own, repo, worktrees } = host;
  const check = runtime.sandbox.prepareWorkspaceAuthority;
  const confined = { sandboxed: true, workspaceAccess: "rw" };
  for (const [code, fault] of Object.entries({
    "not-sandboxed": { sandboxed: false },
    "not-confined": { confinementError: "elevated" },
    "sandbox-read-only": { workspaceAccess: "ro" },
  })) {
    check.mockResolvedValue({ ...confined, ...fault });
    expect((await dispatch(WRITE)).reason.code).toBe(code);
  }
  check.mockResolvedValue(confined);
  const update = vi.spyOn(own, "workboard.cards.update");
  const { sessionKey, workspace } = await dispatch();
  expect(check).toHaveBeenLastCalledWith(expect.objectContaining({ sessionKey, workspaceDir: repo }));
  expect([workspace, update.mock.calls, await worktrees.list()]).toEqual([
    { kind: "dir", path: repo },
    [],
    [],
  ]);
});
