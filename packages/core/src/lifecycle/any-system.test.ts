// The faults that are likeliest off Linux.

import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { pictureOf } from "../../test/picture.ts";
import { isRunning } from "../../test/processes.ts";
import { git, script, TEST_ENV, write } from "../../test/repository.ts";
import { suiteIf, WINE } from "../../test/suites.ts";
import { makeWorld } from "../../test/world.ts";
import { PRISTINE_INDEX } from "../checkout/checkout.ts";
import { WINDOWS } from "../system/platform.ts";
import { findProgram, windowsProgram } from "../system/programs.ts";

const NODE = `"${process.execPath.replaceAll("\\", "/")}"`;
const PATIENCE = { timeout: 100_000, interval: 100 };

/** Starts a Node that runs `code` and then stays. */
async function startNode(cwd: string, code = "") {
  const program = `${code}; fs.writeSync(1, "ready"); setInterval(() => {}, 1000)`;
  const child = spawn(process.execPath, ["-e", program], { cwd, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit");
  const stop = () => child.kill() && exited;
  onTestFinished(async () => void (await stop()));
  await once(child.stdout, "data");
  return { pid: child.pid, exited, stop };
}

test("work in paths of 250 and of 400 characters survives a removal", async () => {
  const { worktrees, repoRoot, stateDir } = makeWorld({ files: { ".gitignore": "*.log\nbuild/\n" } });
  git(repoRoot, "config", "core.longpaths", "true");
  const room = 250 - join(stateDir, "worktrees", "0123456789abcdef", "task", "f.txt").length - 1;
  const folders = ["n".repeat(room), Array(3).fill("é".repeat(100)).join("/")];
  const inEach = (files: Record<string, string>) =>
    Object.fromEntries(
      folders.flatMap((at) => Object.entries(files).map(([name, text]) => [`${at}/${name}`, text])),
    );
  write(repoRoot, inEach({ "f.txt": "old\n" }));
  git(repoRoot, "add", "-A");
  git(repoRoot, "commit", "-qm", "long paths");
  git(repoRoot, "config", "--unset", "core.longpaths");

  const { id, path } = await worktrees.create({ repoRoot, name: "task" });
  write(
    path,
    inEach({ "f.txt": "edited\n", "new.txt": "new\n", "a.log": "ignored\n", "build/out": "built\n" }),
  );
  const before = pictureOf(path);
  const { snapshotRef, snapshotError } = await worktrees.remove({ id });
  expect(snapshotError).toBeUndefined();
  for (const at of folders)
    expect(git(repoRoot, "cat-file", "blob", `${snapshotRef}:${at}/f.txt`)).toBe("edited");
  await worktrees.settle();
  await worktrees.restore({ id });
  expect(pictureOf(path)).toEqual(before);
});

test("a git that is committed in the branch never runs", async () => {
  // On Windows it is a program that prints what no git would.
  const planted = WINDOWS
    ? { "git.exe": fs.readFileSync(join(process.env.SystemRoot ?? "", "System32", "hostname.exe")) }
    : { git: script("exit 1"), cat: script("exit 1") };
  const env = { ...TEST_ENV, PATH: [".", "", TEST_ENV.PATH].join(delimiter) };
  const { worktrees, repoRoot } = makeWorld({
    env,
    files: { ...planted, ".gitattributes": "*.txt filter=f\n" },
  });
  if (!WINDOWS) {
    for (const way of ["clean", "smudge"]) git(repoRoot, "config", `filter.f.${way}`, "cat");
    git(repoRoot, "config", "filter.f.required", "true");
  }
  const { id, path } = await worktrees.create({ repoRoot });
  write(path, { "notes.txt": "work\n" });
  expect((await worktrees.branches({ repoRoot })).headBranch).toBe("main");
  const { snapshotRef } = await worktrees.remove({ id });
  expect(git(repoRoot, "cat-file", "blob", `${snapshotRef}:notes.txt`)).toBe("work");
  await worktrees.restore({ id });
  expect(fs.readFileSync(join(path, "notes.txt"), "utf8")).toBe("work\n");
});

test("a restore replaces an empty directory", async () => {
  const { worktrees, repoRoot } = makeWorld();
  const { id, path } = await worktrees.create({ repoRoot });
  await worktrees.remove({ id });
  fs.mkdirSync(path, { recursive: true });
  expect((await worktrees.restore({ id })).path).toBe(path);
  expect(fs.readFileSync(join(path, "a.txt"), "utf8")).toBe("a\n");
});

test("a setup script's output is reported whole and in order", async () => {
  const body = "echo one; sleep 1; echo two >&2; echo three; exit 3";
  const { worktrees, repoRoot } = makeWorld({ files: { ".openclaw/worktree-setup.sh": script(body) } });
  await expect(worktrees.create({ repoRoot, runSetup: true })).rejects.toThrow(
    /status 3.*:\none\ntwo\nthree$/s,
  );
});

test("stopping git ends a process that its filter left behind", async () => {
  const { worktrees, repoRoot, directory } = makeWorld({
    files: { ".gitattributes": "a filter=f\n", a: "a\n" },
  });
  const pidFile = join(directory, "pid");
  write(directory, {
    "stay.cjs": `require("fs").writeFileSync(${JSON.stringify(pidFile)}, String(process.pid)); setInterval(() => {}, 1000);`,
  });
  const stay = `${NODE} "${join(directory, "stay.cjs").replaceAll("\\", "/")}"`;
  // The inner shell ends at once, so no living parent leads from git to Node.
  git(repoRoot, "config", "filter.f.smudge", `sh -c '${stay} &'; sleep 1000`);
  const controller = new AbortController();
  const creating = worktrees.create({ repoRoot, signal: controller.signal }).catch((error) => error);
  const pid = await vi.waitUntil(
    () => fs.existsSync(pidFile) && Number(fs.readFileSync(pidFile, "utf8")),
    PATIENCE,
  );
  onTestFinished(() => void (isRunning(pidFile) && process.kill(pid)));
  controller.abort();
  expect(await creating).toMatchObject({ code: "aborted" });
  await vi.waitUntil(() => !isRunning(pidFile), PATIENCE);
});

test("a process at work in the checkout is named, and `stop` ends it", async () => {
  const { worktrees, repoRoot } = makeWorld({ files: { "src/a.txt": "a\n" } });
  const { id, path } = await worktrees.create({ repoRoot });
  const { pid, exited } = await startNode(join(path, "src"));
  await expect(worktrees.remove({ id })).rejects.toThrow(new RegExp(`in use by [\\w-]+ \\(pid ${pid}\\)`));
  expect(await worktrees.remove({ id, stop: true })).toMatchObject({ removed: true });
  await exited;
});

suiteIf(WINDOWS, "it needs Windows", "a shell that sits in the checkout", () => {
  test("keeps it in place, and is named", async () => {
    const { worktrees, repoRoot } = makeWorld();
    const { id, path } = await worktrees.create({ repoRoot });
    const shell = spawn(windowsProgram("cmd.exe"), { cwd: path });
    const exited = once(shell, "exit");
    onTestFinished(async () => void (shell.kill() && (await exited)));
    await once(shell.stdout, "data");
    await expect(worktrees.remove({ id })).rejects.toMatchObject({
      code: "busy",
      message: `${path} cannot be moved, because it is in use by cmd (pid ${shell.pid}).`,
    });
    shell.kill();
    await exited;
    expect(await worktrees.remove({ id })).toMatchObject({ removed: true });
  });
});

suiteIf(
  !WINE,
  "wine renames a folder around its open files",
  "a file that another process is writing",
  () => {
    test("keeps the checkout in place, and its holder is named", async () => {
      const { worktrees, repoRoot, directory } = makeWorld();
      const { id, path } = await worktrees.create({ repoRoot });
      const open = `fs.openSync(${JSON.stringify(join(path, "a.txt"))}, "a")`;
      const { pid, stop } = await startNode(directory, open);
      await expect(worktrees.remove({ id })).rejects.toMatchObject({
        code: "busy",
        message: expect.stringContaining(`(pid ${pid}`),
      });
      expect(await worktrees.list()).toMatchObject([{ id, path }]);
      await stop();
      expect(await worktrees.remove({ id })).toMatchObject({ removed: true });
    });
  },
);

suiteIf(!WINE, "wine has no links", "a junction, which is a plain link off Windows", () => {
  test("comes back leading to a directory that is restored after it", async () => {
    const { worktrees, repoRoot } = makeWorld();
    const { id, path } = await worktrees.create({ repoRoot });
    write(path, { "z/file": "reached\n" });
    fs.symlinkSync(join(path, "z"), join(path, "link"), "junction");
    await worktrees.remove({ id });
    await worktrees.restore({ id });
    expect(fs.lstatSync(join(path, "link")).isSymbolicLink()).toBe(true);
    expect(fs.readFileSync(join(path, "link", "file"), "utf8")).toBe("reached\n");
  });

  test("leads into the new checkout when it is copied from the source", async () => {
    const { worktrees, repoRoot } = makeWorld({
      files: { ".gitignore": "node_modules/\n", ".worktreeinclude": "node_modules/\n", "lib/a": "source\n" },
    });
    fs.mkdirSync(join(repoRoot, "node_modules"));
    fs.symlinkSync(join(repoRoot, "lib"), join(repoRoot, "node_modules", "lib"), "junction");
    const { path } = await worktrees.create({ repoRoot });
    expect(fs.realpathSync(join(path, "node_modules", "lib"))).toBe(join(path, "lib"));
  });
});

const isLinuxRoot = process.platform === "linux" && process.getuid?.() === 0;

suiteIf(isLinuxRoot, "it needs root on Linux", "a file that git cannot examine", () => {
  test("fails the snapshot, and a mere trace on stderr does not", async () => {
    const { directory, repoRoot, open } = makeWorld({ files: { "sub/two\nlines": "old\n" } });
    // This git has lost root's right to enter any directory, which we still have.
    const withoutRights = "setpriv --bounding-set -dac_override,-dac_read_search";
    write(directory, { "bin/git": script(`exec ${withoutRights} "${findProgram("git", TEST_ENV)}" "$@"`) });
    const PATH = [join(directory, "bin"), TEST_ENV.PATH].join(delimiter);
    const worktrees = open({ env: { ...TEST_ENV, PATH, GIT_TRACE: "1" } });
    const { id, path } = await worktrees.create({ repoRoot });
    write(path, { "sub/two\nlines": "edited\n" });
    fs.chmodSync(join(path, "sub"), 0o600);
    // Without this index the addon leaves the comparison to git, as it always does off Linux.
    fs.rmSync(join(git(path, "rev-parse", "--absolute-git-dir"), PRISTINE_INDEX));
    expect(await worktrees.remove({ id })).toMatchObject({
      removed: false,
      snapshotError: expect.stringContaining("could not examine sub/two\nlines (Permission denied)"),
    });
    fs.chmodSync(join(path, "sub"), 0o755);
    const { snapshotRef } = await worktrees.remove({ id });
    expect(git(repoRoot, "show", `${snapshotRef}:sub/two\nlines`)).toBe("edited");
  });
});
