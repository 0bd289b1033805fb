import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { leftovers } from "../../test/leftovers.ts";
import { script, write } from "../../test/repository.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import type { Progress } from "../index.ts";
import { withForwardSlashes } from "../system/platform.ts";

const SETUP = ".openclaw/worktree-setup.sh";
const TEARDOWN = ".openclaw/worktree-teardown.sh";
const read = (...path: string[]) => readFileSync(join(...path), "utf8");

onVolumes("scripts", ["plain", "btrfs"], (volume) => {
  test("setup runs in the checkout after provisioning, only when asked, and its output is passed on", async () => {
    const body =
      'echo "$(git rev-parse --show-toplevel) $OPENCLAW_WORKTREE_PATH $OPENCLAW_SOURCE_TREE_PATH $(cat .env)" > ran; echo out; echo err >&2';
    const { worktrees, repoRoot } = makeWorld({
      volume,
      files: { ".gitignore": ".env\n", ".worktreeinclude": ".env\n" },
    });
    write(repoRoot, { [SETUP]: script(body), ".env": "secret" });
    let output = "";
    const onProgress = (progress: Progress) => {
      if (progress.output) output += progress.message;
    };
    const { path } = await worktrees.create({ repoRoot, runSetup: true, onProgress });
    expect([read(path, "ran"), output]).toEqual([
      `${withForwardSlashes(path)} ${path} ${repoRoot} secret\n`,
      "out\nerr\n",
    ]);

    const unasked = await worktrees.create({ repoRoot });
    expect([existsSync(join(unasked.path, "ran")), read(unasked.path, ".env")]).toEqual([false, "secret"]);
  });

  test("a script that is not executable does not run", async () => {
    needsPosix("modes");
    const { worktrees, repoRoot } = makeWorld({ volume, files: { [SETUP]: "#!/bin/sh\nexit 1\n" } });
    expect((await worktrees.create({ repoRoot, runSetup: true })).status).toBe("active");
  });

  test.each([
    [
      "a failure",
      script("git -c user.name=a -c user.email=a@b commit -q --allow-empty -m x; seq 9000; exit 3"),
      /status 3\..*\n9000$/s,
    ],
    ["a timeout", script("echo waiting; sleep 600"), /did not finish within 2 s.*waiting/s],
    ["CRLF", { content: "#!/bin/sh\r\ntrue\r\n", mode: 0o755 }, /worktree-setup\.sh has CRLF/],
    [
      "a BOM",
      { content: "\ufeff#!/bin/sh\ntrue\n", mode: 0o755 },
      /worktree-setup\.sh starts with a byte order mark/,
    ],
    [
      "a bad #! line",
      { content: "#!/no/such/shell\n", mode: 0o755 },
      /worktree-setup\.sh could not start.*#!\/no\/such\/shell/,
    ],
  ])("%s in setup undoes the checkout and the branch", async (fault, content, message) => {
    if (["CRLF", "a bad #! line"].includes(fault)) needsPosix("kernel that reads the #! line");
    const world = makeWorld({ volume, settings: { worktrees: { setupTimeoutSeconds: 2 } } });
    write(world.repoRoot, { [SETUP]: content });
    const failure = { code: "setup-failed", message: expect.stringMatching(message) };
    await expect(world.worktrees.create({ repoRoot: world.repoRoot, runSetup: true })).rejects.toMatchObject(
      failure,
    );
    expect(await leftovers(world)).toEqual([]);
  });

  test("a server that setup leaves running does not hold up create, and can still print", async () => {
    needsPosix("pids in common with its shell");
    const server =
      "(while [ ! -e go ]; do sleep 0.05; done; echo hello && touch printed; exec sleep 600) & echo $! > pid";
    const { worktrees, repoRoot } = makeWorld({ volume, files: { [SETUP]: script(server) } });
    const { path } = await worktrees.create({ repoRoot, runSetup: true });
    const pid = Number(read(path, "pid"));
    onTestFinished(() => void process.kill(pid));
    write(path, { go: "" });
    await expect.poll(() => existsSync(join(path, "printed")), { timeout: 10_000 }).toBe(true);
  });

  test("a slow setup holds up no other call", async () => {
    const { worktrees, repoRoot, directory, open } = makeWorld({ volume });
    write(repoRoot, {
      [SETUP]: script(`touch "${directory}/started"; while [ ! -e "${directory}/go" ]; do sleep 0.05; done`),
    });
    const slow = worktrees.create({ repoRoot, name: "slow", runSetup: true });
    await expect.poll(() => existsSync(join(directory, "started")), { timeout: 30_000 }).toBe(true);
    const other = open();
    await other.remove(await other.create({ repoRoot, name: "quick" }));
    expect((await other.gc()).orphansDeleted).toBe(0);
    write(directory, { go: "" });
    expect((await slow).status).toBe("active");
  });

  test("teardown comes from the source, runs only where setup was allowed, and may fail", async () => {
    const { worktrees, repoRoot, directory } = makeWorld({ volume });
    write(repoRoot, {
      [TEARDOWN]: script(`git rev-parse --show-toplevel >> "${directory}/ran"; echo no good; exit 2`),
    });
    const allowed = await worktrees.create({ repoRoot, runSetup: true });
    write(allowed.path, { [TEARDOWN]: script(`echo from the checkout >> "${directory}/ran"`) });
    expect(await worktrees.remove(allowed)).toMatchObject({
      removed: true,
      warnings: [expect.stringMatching(/status 2.*no good/s)],
    });
    await worktrees.remove(await worktrees.create({ repoRoot }));
    await worktrees.remove({
      id: (await worktrees.create({ repoRoot, runSetup: true })).id,
      runTeardown: false,
    });
    expect(read(directory, "ran")).toBe(`${withForwardSlashes(allowed.path)}\n`);
  });
});
