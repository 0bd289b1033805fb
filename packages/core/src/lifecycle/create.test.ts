import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { leftovers } from "../../test/leftovers.ts";
import { isRunning } from "../../test/processes.ts";
import { commit, git, script, write } from "../../test/repository.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { NAME_PATTERN, recordSchema, toName } from "../protocol/index.ts";
import { withForwardSlashes } from "../system/platform.ts";
import { makeName } from "./names.ts";

onVolumes("create", ["plain", "btrfs"], (volume) => {
  test.each(["", "https://example.com/repo.git"])(
    "the path has the fingerprint of the repository and origin %j",
    async (origin) => {
      const { worktrees, repoRoot, stateDir, clock } = makeWorld({ volume });
      if (origin) git(repoRoot, "remote", "add", "origin", origin);
      const repoFingerprint = createHash("sha256")
        .update(`${join(repoRoot, ".git")}\n${origin}`)
        .digest("hex")
        .slice(0, 16);
      const worktree = await worktrees.create({ repoRoot, name: "task-1", baseRef: "main" });
      expect(recordSchema.parse(worktree)).toEqual({
        id: expect.stringMatching(/^[0-9a-f-]{36}$/),
        name: "task-1",
        repoFingerprint,
        repoRoot,
        path: join(stateDir, "worktrees", repoFingerprint, "task-1"),
        branch: "openclaw/task-1",
        baseRef: "main",
        ownerKind: "manual",
        createdAt: clock.now,
        lastActiveAt: clock.now,
      });
      expect(git(worktree.path, "symbolic-ref", "HEAD")).toBe("refs/heads/openclaw/task-1");
      expect(git(repoRoot, "worktree", "list", "--porcelain")).toContain(
        `worktree ${withForwardSlashes(worktree.path)}\n`,
      );
      expect(git(repoRoot, "worktree", "list", "--porcelain")).not.toMatch(/locked|prunable|\.templates/);
    },
  );

  test("the same name and owner give the live worktree, or restore the removed one", async () => {
    const { worktrees, repoRoot } = makeWorld({ volume });
    const input = { repoRoot, name: "task", owner: { kind: "session", id: "s1" } } as const;
    const { id, path } = await worktrees.create(input);
    write(path, { "notes.txt": "mine\n" });
    expect(await worktrees.create(input)).toMatchObject({
      id,
      method: "existing",
      ownerKind: "session",
      ownerId: "s1",
    });
    await worktrees.remove({ id });
    for (const owner of [
      undefined,
      { kind: "session", id: "s2" },
      { kind: "workboard", id: "s1" },
    ] as const) {
      await expect(worktrees.create({ ...input, owner })).rejects.toMatchObject({ code: "owner-mismatch" });
    }
    expect(await worktrees.create(input)).toMatchObject({ id, status: "active" });
    expect(readFileSync(join(path, "notes.txt"), "utf8")).toBe("mine\n");
  });

  test("bad input is refused, and leaves nothing behind", async () => {
    const world = makeWorld({ volume });
    const { worktrees, repoRoot, directory } = world;
    mkdirSync(join(directory, "plain"));
    git(directory, "init", "-q", "empty");
    const refusals = [
      ...["", "Upper", "-dash", "a/b", "a_b", "a".repeat(65), "ok\n"].map(
        (name) => [{ name }, "invalid-name"] as const,
      ),
      ...["", "nope", "--help", "main:a.txt", "^main", "main..main"].map(
        (baseRef) => [{ baseRef }, "invalid-base"] as const,
      ),
      [{ repoRoot: join(directory, "plain") }, "not-a-repository"],
      [{ repoRoot: join(directory, "absent") }, "no-such-folder"],
      [{ repoRoot: join(repoRoot, "a.txt") }, "no-such-folder"],
      [{ repoRoot: join(repoRoot, "a.txt", "below") }, "no-such-folder"],
      [{ repoRoot: join(directory, "empty") }, "no-commits"],
      [{ owner: { kind: "session", id: "" } }, "invalid-argument"],
    ] as const;
    for (const [input, code] of refusals) {
      await expect(worktrees.create({ repoRoot, ...input })).rejects.toMatchObject({
        code,
        hint: expect.stringMatching(/\w/),
      });
    }
    expect(await leftovers(world)).toEqual([]);
    expect((await worktrees.create({ repoRoot, name: "a".repeat(64) })).status).toBe("active");
  });

  test("no hook and no filesystem monitor runs, in any call", async () => {
    const { worktrees, repoRoot, directory } = makeWorld({ volume });
    const trap = script(`echo "$0" >> "${directory}/ran"`);
    const hooks = ["post-checkout", "reference-transaction", "post-index-change", "pre-auto-gc", "monitor"];
    write(join(repoRoot, ".git", "hooks"), Object.fromEntries(hooks.map((name) => [name, trap])));
    git(repoRoot, "config", "core.fsmonitor", join(repoRoot, ".git", "hooks", "monitor"));
    const { id, path } = await worktrees.create({ repoRoot, runSetup: true });
    write(path, { "a.txt": "edited\n" });
    await worktrees.details();
    await worktrees.branches({ repoRoot });
    await worktrees.removeIfLossless({ id });
    await worktrees.remove({ id });
    await worktrees.restore({ id });
    await worktrees.settle();
    expect(existsSync(join(directory, "ran"))).toBe(false);
  });

  test("a checkout that runs out of time is undone, and its whole process group ends", async () => {
    needsPosix("process groups");
    const world = makeWorld({ volume, timeLimits: { checkoutMs: 500 } });
    const { worktrees, repoRoot, directory } = world;
    commit(repoRoot, { ".gitattributes": "a.txt filter=slow\n" });
    git(
      repoRoot,
      "config",
      "filter.slow.smudge",
      `echo $$ > "${directory}/pid"; while :; do echo . >&2; sleep 0.05; done`,
    );
    await expect(worktrees.create({ repoRoot })).rejects.toMatchObject({
      code: "timeout",
      message: expect.stringContaining("0.5 s"),
    });
    await expect.poll(() => isRunning(join(directory, "pid"))).toBe(false);
    expect(await leftovers(world)).toEqual([]);
  });
});

test("a made name is two words, with a suffix when it is taken", async () => {
  const { worktrees, repoRoot } = makeWorld();
  expect((await worktrees.create({ repoRoot })).name).toMatch(/^[a-z]+-[a-z]+$/);
  expect(makeName((name) => !name.endsWith("-3"))).toMatch(/^[a-z]+-[a-z]+-3$/);
});

test("toName gives a valid name or nothing, and keeps a name that it made", () => {
  const property = fc.property(
    fc.string({ unit: "grapheme", maxLength: 100 }),
    fc.string({ size: "large" }),
    (a, b) => {
      const name = toName(a + b);
      return name === "" || (NAME_PATTERN.test(name) && toName(name) === name);
    },
  );
  expect(fc.check(property, { seed: 1 }).counterexample).toBeNull();
});

test("a worktree is found by id, prefix, name or path, but never by a guess", async () => {
  const { worktrees, repoRoot, directory } = makeWorld({ files: { "src/a.txt": "a\n" } });
  const { id, path } = await worktrees.create({ repoRoot, name: "twin" });
  for (const text of [id, id.slice(0, 6), "twin", path, `${path}/src/`])
    expect((await worktrees.get({ id: text })).id).toBe(id);
  for (const text of ["", "%", "other", id.slice(0, 1), repoRoot]) {
    await expect(worktrees.remove({ id: text })).rejects.toMatchObject({ code: "not-found" });
  }
  git(directory, "clone", "-q", repoRoot, "second");
  await worktrees.create({ repoRoot: join(directory, "second"), name: "twin" });
  await expect(worktrees.remove({ id: "twin" })).rejects.toMatchObject({
    code: "ambiguous",
    message: expect.stringContaining(id),
  });
});
