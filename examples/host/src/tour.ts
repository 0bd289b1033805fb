// Takes a session and a card through their lives, in a scratch repository that it deletes afterwards.
import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { accessFor } from "@openclaw/worktrees-workboard-adapter";
import { type Host, type HostCard, startHost } from "./host.ts";

const admin = { scopes: ["operator.admin"] };
const writer = { scopes: ["operator.write"] };

function makeRepository(folder: string): string {
  const git = (...args: string[]) => execFileSync("git", args, { cwd: folder, stdio: "pipe" });
  git("init", "--bare", "origin.git");
  git("clone", "origin.git", "app");
  git("-C", "app", "config", "user.name", "Example");
  git("-C", "app", "config", "user.email", "example@localhost");
  git("-C", "app", "config", "commit.gpgsign", "false");
  git("-C", "app", "commit", "--allow-empty", "--message", "Start");
  git("-C", "app", "push", "origin", "HEAD");
  return join(folder, "app");
}

async function session({ gateway, sessions, replies }: Host): Promise<void> {
  const params = { worktree: true, worktreeName: "fix-login", message: "first turn" };
  const { key, worktree } = await gateway.call("sessions.create", params, writer);
  console.log(`session on ${worktree?.branch}: ${await replies.get(key)}`);

  await gateway.call("worktrees.remove", { id: "fix-login" }, admin);
  await sessions.send(key, "second turn", writer);
  console.log(`after a removal, the next turn finds its work: ${await replies.get(key)}`);

  const [spawnTask] = gateway.tools(key, { kind: "gateway", caps: ["task-suggestions"], ...admin });
  const task = await spawnTask?.execute({ title: "Add tests", tldr: "Login has none.", prompt: "add tests" });
  if (!task) throw new Error("spawn_task was not offered.");
  const accepted = await gateway.call("taskSuggestions.accept", task, admin);
  console.log(`an accepted suggestion starts afresh: ${await replies.get(accepted.key)}`);

  await gateway.call("sessions.delete", { key: accepted.key }, admin);
  await gateway.call("sessions.delete", { key }, admin);
  const { files } = await gateway.call("worktrees.diff", { id: "fix-login" }, admin);
  console.log(`the deleted session's snapshot holds: ${files.map((file) => file.path)}`);
}

async function card({ board, cards, replies, worktrees }: Host, repository: string): Promise<void> {
  const automation = {
    workspace: { kind: "worktree", path: repository },
    workspaceAccess: { unrestricted: true },
  } as const;
  const row: HostCard = { id: "42", prompt: "", metadata: { automation } };
  cards.set(row.id, row);

  const refused = await board.dispatch(row, accessFor(writer.scopes, [repository]));
  if (!refused.started) console.log(`a writer's card needs a sandbox: ${refused.reason.code}`);

  for (row.prompt of ["draft", "publish"]) {
    const dispatch = await board.dispatch(row, accessFor(admin.scopes, [repository]));
    if (!dispatch.started) throw dispatch.reason;
    await replies.get(row.id);
    const { branch, runEndCleanup } = await worktrees.get({ id: "wb-42" });
    console.log(`card on ${branch}, after "${row.prompt}": ${runEndCleanup?.outcome}`);
  }
}

const folder = await mkdtemp(join(tmpdir(), "worktrees-tour-"));
const repository = makeRepository(folder);
const host = startHost(join(folder, "state"), repository);
try {
  await session(host);
  await card(host, repository);
  const all = await host.worktrees.list();
  console.log(`restorable: ${all.filter(({ status }) => status === "removed").length} of ${all.length}`);
} finally {
  await host.worktrees.close();
  await rm(folder, { recursive: true });
}
