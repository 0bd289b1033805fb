import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { type Client, type Stock, until } from "./stock.ts";
import { exec, replyTo, untilRemoved, worktreeAt } from "./turns.ts";

interface Card {
  id: string;
  status: string;
}

interface Dispatched {
  runId: string;
  workspace: { path: string };
  reason?: { code: string; message: string };
}

async function addCard(client: Client, notes: string, path: string): Promise<string> {
  const params = { title: "Check", notes, status: "ready", workspace: { kind: "worktree", path } };
  return (await client.request<{ card: Card }>("workboard.cards.create", params)).card.id;
}

function dispatch(client: Client, id: string): Promise<Dispatched> {
  return client.request("managed.workboard.dispatch", { id });
}

/** Runs the card to its end, and accepts its work so that Workboard will start another. Gives the checkout's path. */
async function runCard(stock: Stock, id: string): Promise<string> {
  const { admin } = stock;
  const { runId, workspace, reason } = await dispatch(admin, id);
  assert(!reason, reason?.message);
  assert.equal(await replyTo(stock, runId), `Results:\n${workspace.path}`);
  assert.equal((await worktreeAt(stock, workspace.path))?.ownerId, id);
  await until("the card is in review", async () => {
    const { cards } = await admin.request<{ cards: Card[] }>("workboard.cards.list");
    return cards.find((card) => card.id === id)?.status === "review";
  });
  await admin.request("workboard.cards.reclaim", { id, status: "done" });
  return workspace.path;
}

export async function checkCards(stock: Stock): Promise<void> {
  const { admin, writer, repoRoot } = stock;
  const bound = await addCard(writer, exec("pwd"), repoRoot);
  for (const client of [writer, admin])
    assert.equal((await dispatch(client, bound)).reason?.code, "not-sandboxed");
  console.log("ok  a writer's card is refused by OpenClaw's own sandbox check, whoever starts it");

  const clean = await addCard(admin, exec("pwd"), repoRoot);
  const path = await runCard(stock, clean);
  await untilRemoved(stock, path);
  console.log(`ok  a card runs in our checkout, which goes when it ends with nothing to lose: ${path}`);

  await admin.request("workboard.cards.update", {
    id: clean,
    patch: { status: "ready", notes: exec("pwd; touch work.txt") },
  });
  assert.equal(await runCard(stock, clean), path);
  await until(
    "its end is on record",
    async () => (await worktreeAt(stock, path))?.runEndCleanup?.outcome === "retained-dirty",
  );
  assert(existsSync(`${path}/work.txt`));
  console.log("ok  the card runs again, and its checkout stays when it has work in it");
}
