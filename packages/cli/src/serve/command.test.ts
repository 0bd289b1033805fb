import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { expect, test, vi } from "vitest";
import { script, write } from "../../../core/test/repository.ts";
import { needsPosix, onLinux } from "../../../core/test/suites.ts";
import { sandbox } from "../../test/sandbox.ts";
import { connect } from "../../test/socket.ts";

async function serve({ start }, flags = [], env = {}, cwd = undefined) {
  const process = start(["serve", "--json", ...flags], { env, cwd });
  const [line] = await once(createInterface(process.child.stdout), "line");
  return { ...process, server: JSON.parse(line) };
}

test("serve prints where it is, follows the CLI and the config, and stops cleanly", async () => {
  const box = sandbox();
  const { server, child, done } = await serve(box);
  expect(server).toEqual({
    url: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/$/),
    token: expect.stringMatching(/^[\w-]{43}$/),
  });
  expect(await (await fetch(server.url)).text()).toContain("<script");

  const client = await connect(server, ["operator.write"]);
  const { id } = await box.json("create", box.repo);
  await client.frame(({ event }) => event === "worktrees.changed");
  expect((await client.call("worktrees.list")).payload.worktrees).toMatchObject([{ id }]);

  const branches = () => client.call("worktrees.branches", { repoRoot: box.repo });
  expect((await branches()).ok).toBe(false);
  write(box.state, { "openclaw.json": `{ agents: { defaults: { workspace: "~/repo" } } }` });
  expect((await branches()).ok).toBe(true);

  needsPosix("signals");
  child.kill("SIGINT");
  expect((await done).status).toBe(0);
});

test("serve takes its last port again, unless that is in use", async () => {
  const box = sandbox();
  const first = await serve(box);
  first.child.kill();
  await first.done;
  expect((await serve(box)).server.url).toBe(first.server.url);
  expect((await serve(box)).server.url).not.toBe(first.server.url);
});

test("serve does not keep the worktree that it was started in from being removed", async () => {
  const box = sandbox();
  const { id, path } = await box.json("create");
  await serve(box, [], {}, path);
  expect(await box.json("remove", id)).toMatchObject({ removed: true });
});

test("serve cleans up when it starts", async () => {
  const box = sandbox();
  await box.json("create", box.repo);
  await box.cli(["run", "--name", "idle", "--", "touch", "work.txt"]);
  await box.json("config", "set", "worktrees.cleanup.maxCount", "1");
  await (await serve(box, [], box.later(2 * 3_600_000))).prints("Cleanup saved and removed 1");
});

test("a token from the environment is used, and scripts do not see it", async () => {
  const box = sandbox();
  box.setupScript("env; exit 1");
  const { server } = await serve(box, [], { OPENCLAW_WORKTREES_TOKEN: "a-fixed-token" });
  expect(server.token).toBe("a-fixed-token");
  const client = await connect(server);
  await client.call("worktrees.create", { repoRoot: box.repo });
  const seen = JSON.stringify(client.frames);
  expect([seen.includes("OPENCLAW_WORKTREE_PATH"), seen.includes("a-fixed-token")]).toEqual([true, false]);
});

onLinux("--open", () => {
  test("keeps the token off the browser's command line", async () => {
    const box = sandbox();
    const log = join(box.folder, "browser.log");
    write(box.folder, { "bin/xdg-open": script(`echo "$@" > ${log}`) });
    const { server, child, done } = await serve(box, ["--open"]);
    const argument = await vi.waitUntil(() => existsSync(log) && readFileSync(log, "utf8").trim(), 30_000);
    expect(argument).not.toContain(server.token);

    const file = fileURLToPath(argument);
    expect(readFileSync(file, "utf8")).toContain(`url=${server.url}#token=${server.token}"`);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    child.kill();
    await done;
    expect(existsSync(file)).toBe(false);
  });
});

test.each(["http", "-1", "65536", "1.5"])("--port %s is refused", async (port) => {
  expect((await sandbox().failure("serve", `--port=${port}`)).error.code).toBe("invalid-argument");
});
