import { expect, test } from "vitest";
import { ADMIN } from "../../test/gateway.ts";
import { script, write } from "../../test/repository.ts";
import { openScene } from "../../test/scene.ts";
import { createGateway } from "./gateway.ts";

const STATUS = '"$OPENCLAW_SOURCE_TREE_PATH/status"';
const GATED_SETUP = script(
  `echo installing\nuntil [ -s ${STATUS} ]; do sleep 0.05; done\nexit $(cat ${STATUS})`,
);

async function startOne() {
  const scene = openScene({ ".openclaw/worktree-setup.sh": GATED_SETUP });
  const [host, client] = [new AbortController(), new AbortController()];
  const { call } = createGateway({ worktrees: scene.worktrees, signal: host.signal });
  const caller = { ...ADMIN, signal: client.signal };
  const { id, name } = await call("worktrees.creates.start", { repoRoot: `${scene.repo}/` }, caller);
  client.abort();
  const creates = () =>
    expect.poll(async () => (await call("worktrees.creates.list", {}, ADMIN)).creates, { timeout: 30_000 });
  await creates().toMatchObject([{ id, repoRoot: scene.repo, state: "running", output: "installing\n" }]);
  return { ...scene, call, id, name, host, creates };
}

test("a started create outlives its client, and its name is then refused", async () => {
  const { repo, call, name, creates } = await startOne();
  write(repo, { status: "0" });
  await creates().toMatchObject([{ state: "done" }]);
  await expect(call("worktrees.creates.start", { repoRoot: repo, name }, ADMIN)).rejects.toMatchObject({
    details: { code: "name-in-use" },
  });
});

test("a failure stays, with its name, until it is dismissed", async () => {
  const { repo, call, id, name, creates } = await startOne();
  write(repo, { status: "3" });
  await creates().toMatchObject([{ name, state: "failed", error: { details: { code: "setup-failed" } } }]);
  expect(await call("worktrees.creates.dismiss", { id }, ADMIN)).toEqual({ creates: [] });
});

test.each([
  ["a client", ({ call, id }) => call("worktrees.creates.dismiss", { id }, ADMIN)],
  ["the host's end", ({ host }) => host.abort()],
])("a create that %s cancels is undone", async (_, cancel) => {
  const started = await startOne();
  await cancel(started);
  await started.creates().toEqual([]);
  expect(await started.worktrees.list()).toEqual([]);
});
