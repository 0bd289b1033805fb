import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { recordSchema } from "@openclaw/worktrees-core/protocol";
import { describe, expect, test, vi } from "vitest";
import { breakSnapshots, commit, git, write } from "../../../core/test/repository.ts";
import { makePipe, needsPosix } from "../../../core/test/suites.ts";
import { sandbox } from "../../test/sandbox.ts";

describe("create, list, remove and restore", () => {
  test("bring dirty work back, with stock OpenClaw's JSON", async () => {
    const { json, repo } = sandbox();
    const created = await json("create", repo, "--name", "task");
    expect(recordSchema.parse(created)).toMatchObject({ branch: "openclaw/task", ownerKind: "manual" });
    expect(await json("list")).toMatchObject({ worktrees: [{ id: created.id, status: "active" }] });

    writeFileSync(join(created.path, "a.txt"), "staged\n");
    git(created.path, "add", "a.txt");
    writeFileSync(join(created.path, "new.txt"), "new\n");
    const snapshotRef = `refs/openclaw/snapshots/${created.id}`;
    expect(await json("remove", "task")).toMatchObject({ removed: true, snapshotRef });
    expect(existsSync(created.path)).toBe(false);

    expect(await json("restore", created.id.slice(0, 8), "--index")).toMatchObject({ path: created.path });
    expect(git(created.path, "status", "--porcelain")).toBe("M  a.txt\n?? new.txt");
  });

  test("create uses the current folder, and prints only the path on stdout", async () => {
    const { cli, json, repo } = sandbox();
    const { stdout, stderr } = await cli(["create", "--name", "here"], { cwd: join(repo, "src") });
    expect(stdout).toBe(`${(await json("path", "here")).path}\n`);
    expect(stderr).toContain("Created here");
    expect((await cli(["path", "here"])).stdout).toBe(stdout);
    expect((await cli(["list"])).stdout).toMatch(/^NAME .* PATH\nhere +idle +openclaw\/here +repo +manual /);
  });

  test("work from inside the worktree, and from its folder once that is gone", async () => {
    needsPosix("way to remove the folder of a shell");
    const { cli, json } = sandbox();
    const { path } = await json("create", "--name", "inside");
    const script = `"$0" remove . && "$0" gc && "$0" list && "$0" restore .`;
    const result = await cli(["-c", script, "openclaw-worktrees"], { cwd: path, program: "sh" });
    expect(result).toMatchObject({ status: 0, stdout: expect.stringMatching(/inside +removed/) });
    expect(existsSync(join(path, "a.txt"))).toBe(true);
  });

  test("a detached helper deletes the removed checkout", async () => {
    const { json, state } = sandbox();
    await json("remove", (await json("create")).id);
    const left = () => readdirSync(state, { recursive: true }).filter((path) => path.endsWith("a.txt"));
    await vi.waitFor(() => expect(left()).toEqual([]), { timeout: 60_000, interval: 200 });
  });

  test("setup output is passed on without its control characters", async () => {
    const { cli, setupScript } = sandbox();
    setupScript(String.raw`printf '\033[31minstalling\033[0m \007'`);
    const { stderr, status } = await cli(["create"]);
    expect(status).toBe(0);
    expect(stderr).toContain("installing \\u0007\n");
    expect(stderr).not.toContain("\u001b");
  });

  test("SIGINT during setup undoes the create before the process ends", async () => {
    needsPosix("signals");
    const { start, json, setupScript, repo } = sandbox();
    setupScript("echo started; sleep 600");
    const create = start(["create", "--name", "slow", "--json"]);
    await create.prints("started");
    create.child.kill("SIGINT");
    const { status, stdout } = await create.done;
    expect([status, JSON.parse(stdout).error.code]).toEqual([1, "aborted"]);
    expect(git(repo, "branch", "--list", "openclaw/*")).toBe("");
    expect(await json("list")).toEqual({ worktrees: [] });
  });

  test("a reader that leaves early is no error", async () => {
    const { start, json } = sandbox();
    await json("create");
    const list = start(["list"]);
    list.child.stdout.destroy();
    expect(await list.done).toMatchObject({ status: 0, stderr: "" });
  });

  test("list shows a checkout deleted by hand as missing, and path refuses it", async () => {
    const { cli, json, failure } = sandbox();
    rmSync((await json("create", "--name", "gone")).path, { recursive: true });
    expect((await cli(["list"])).stdout).toMatch(/gone +missing/);
    expect(await failure("path", "gone")).toMatchObject({ error: { code: "not-live" } });
  });
});

describe("remove", () => {
  test("fails when the snapshot fails, and --force goes on", async () => {
    const { json, failure, repo } = sandbox();
    const { id, path } = await json("create");
    breakSnapshots(repo);
    const snapshotError = expect.any(String);
    expect(await failure("remove", id)).toMatchObject({
      removed: false,
      snapshotError,
      error: { code: "snapshot-failed", hint: expect.stringContaining("--force") },
    });
    expect(existsSync(path)).toBe(true);
    expect(await json("remove", id, "--force")).toMatchObject({ removed: true, snapshotError });
  });

  test("--if-lossless exits 0 whether it removes or keeps", async () => {
    const { json } = sandbox();
    const { id, path } = await json("create");
    writeFileSync(join(path, "new.txt"), "");
    const removeIfLossless = () => json("remove", id, "--if-lossless");
    expect(await removeIfLossless()).toMatchObject({
      removed: false,
      cleanup: { outcome: "retained-dirty" },
    });
    rmSync(join(path, "new.txt"));
    expect(await removeIfLossless()).toMatchObject({
      removed: true,
      cleanup: { outcome: "removed-lossless" },
    });
  });

  test("--dry-run shows what is saved, set aside and dropped, and removes nothing", async () => {
    needsPosix("such names");
    const { cli, json } = sandbox();
    const { id, path } = await json("create");
    writeFileSync(join(path, "bell\u0007.txt"), "");
    writeFileSync(join(path, "notes.log"), "");
    writeFileSync(join(path, "huge.log"), Buffer.alloc(9 * 2 ** 20));
    git(path, "init", "nested");
    makePipe(join(path, "pipe"));
    const { stdout } = await cli(["remove", id, "--dry-run"]);
    expect(stdout).toMatch(/snapshot:\n +bell\\u0007\.txt\n.*outside git:\n +notes\.log\n/);
    expect(stdout).toMatch(/Set aside:\n +huge\.log\n +nested\/\n +Drop:\n +pipe\n/);
    expect(await json("remove", id, "--dry-run")).toMatchObject({ removed: false, discarded: ["pipe"] });
    expect((await cli(["remove", id])).stdout).toMatch(/Dropped:\n +pipe/);
  });

  test("takes several ids: a wrong one stops all, a locked one only itself", async () => {
    const { json, failure, repo } = sandbox();
    const locked = await json("create", "--name", "locked");
    const free = await json("create", "--name", "free");
    expect(await failure("remove", "free", "typo")).toMatchObject({ error: { code: "not-found" } });
    expect(existsSync(free.path)).toBe(true);

    git(repo, "worktree", "lock", locked.path);
    expect(await failure("remove", "locked", "free", free.id)).toMatchObject({
      results: [
        { name: "locked", removed: false, error: { code: "foreign-lock" } },
        { name: "free", removed: true },
      ],
    });
  });

  test("--merged takes a squash-merged worktree, which list --status marks", async () => {
    const { cli, json, repo } = sandbox();
    for (const name of ["squashed", "open"]) {
      const { path } = await json("create", "--name", name);
      writeFileSync(join(path, `${name}.txt`), name);
      git(path, "add", ".");
      git(path, "commit", "-m", name);
    }
    git(repo, "merge", "--squash", "openclaw/squashed");
    git(repo, "commit", "-m", "Squash");
    git(repo, "push", "origin", "main");

    const { stdout } = await cli(["list", "--status"]);
    expect(stdout).toMatch(/^squashed +merged +\S+ +0 +1 +1 /m);
    expect(stdout).toMatch(/^open +idle +\S+ +0 +1 +1 /m);
    const only = (removed) => ({ results: [{ name: "squashed", removed }] });
    expect(await json("remove", "--merged", "--dry-run")).toMatchObject(only(false));
    expect(await json("remove", "--merged")).toMatchObject(only(true));
  });
});

test("diff gives a patch that git applies, for a live and for a removed worktree", async () => {
  const { cli, json, repo } = sandbox();
  const { id, path } = await json("create");
  const content = "escape \u001b[2J stays in a pipe\n";
  writeFileSync(join(path, "a.txt"), content);
  const live = await cli(["diff", id]);
  await json("remove", id);
  expect((await cli(["diff", id])).stdout).toBe(live.stdout);
  expect((await cli(["diff", id, "--stat"])).stdout).toMatch(/\+1 +-1 +a\.txt/);
  await cli(["apply"], { program: "git", input: live.stdout });
  expect(readFileSync(join(repo, "a.txt"), "utf8")).toBe(content);
});

test.for(["live", "removed"])("a piped diff of a %s worktree carries every byte", async (state) => {
  const { cli, json, repo } = sandbox();
  const latin1 = (text) => Buffer.from(text, "latin1");
  commit(repo, { "old.bin": "\0old", "gone.bin": "\0gone", "old.txt": latin1("caf\xe9\nold\nend\n") });
  git(repo, "config", "diff.context", "0");
  const { id, path } = await json("create", "--base-ref", "main");
  commit(path, { "committed.bin": latin1("\0\xff") });
  const files = {
    "old.bin": Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)),
    "old.txt": latin1("caf\xe9\nna\xefve\r\nend\n"),
    "日本.bin": Buffer.from("wide", "utf16le"),
    "utf8.txt": Buffer.from("日本"),
  };
  write(path, files);
  rmSync(join(path, "gone.bin"));
  if (state === "removed") await json("remove", id);

  const applied = await cli(["-c", `openclaw-worktrees diff ${id} | git apply`], { program: "sh" });
  expect(applied.status, applied.stderr).toBe(0);
  for (const [name, bytes] of Object.entries({ ...files, "committed.bin": latin1("\0\xff") }))
    expect(readFileSync(join(repo, name))).toEqual(bytes);
  expect(existsSync(join(repo, "gone.bin"))).toBe(false);

  const { patch } = await json("diff", id);
  expect(patch).toContain("Binary files a/old.bin and b/old.bin differ");
  expect(patch).toContain("+日本");
});

test("a piped diff that is over the limit fails, and writes nothing", async () => {
  const { cli, json } = sandbox();
  const { id, path } = await json("create");
  const text = `${"x".repeat(99)}\n`.repeat(150_000);
  write(path, Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`${n}.txt`, text])));
  expect(await cli(["diff", id])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("over 64 MiB"),
  });
});

test("gc previews and removes what is over the limit", async () => {
  const { cli, json, later } = sandbox();
  await cli(["run", "--name", "old", "--", "touch", "work"]);
  const { path } = await json("path", "old");
  await json("create");
  await json("config", "set", "worktrees.cleanup.maxCount", "1");
  expect((await cli(["gc"])).stdout).toContain("active in the last hour");
  const env = later(2 * 3_600_000);
  expect((await cli(["gc", "--dry-run"], { env })).stdout).toContain("Would remove old: there are too many");
  expect(existsSync(path)).toBe(true);
  expect(JSON.parse((await cli(["gc", "--json"], { env })).stdout)).toMatchObject({
    removed: [expect.any(String)],
    snapshotsPruned: 0,
  });
  expect(existsSync(path)).toBe(false);
});

test("config changes only worktrees.json, and warm and doctor follow it", async () => {
  const { cli, json, state, failure } = sandbox();
  await json("config", "set", "worktreeAcceleration", "false");
  expect(existsSync(join(state, "openclaw.json"))).toBe(false);
  expect((await cli(["config", "get", "worktreeAcceleration"])).stdout).toBe("false\n");
  expect(await json("warm")).toMatchObject({ ready: false, reason: expect.any(String) });
  expect((await cli(["doctor"])).stdout).toMatch(/Acceleration: off\n.*Space: .* free/s);
  expect(await json("config", "unset", "worktreeAcceleration")).toEqual({ worktreeAcceleration: true });

  writeFileSync(join(state, "worktrees.json"), '{"worktreeRoot": "relative"}');
  expect(await failure("create")).toMatchObject({ error: { code: "invalid-config" } });
  await json("config", "set", "worktreeRoot", join(state, "mended"));
  expect((await json("create")).path).toContain("mended");
});
