import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { commit, git, write } from "../../test/repository.ts";
import { BASE_FILES, type Checkout, checkOut, prune } from "../../test/round-trip.ts";
import { makeWorld } from "../../test/world.ts";
import { WINDOWS } from "../system/platform.ts";

const BRANCH = "openclaw/task";
const lines = (first: string, last: string): string => `${first}\n2\n3\n4\n5\n6\n7\n8\n${last}\n`;

/** Two commits of ours, and one on the base that touches the same file. */
async function diverged(): Promise<Checkout> {
  const w = await checkOut(makeWorld({ files: { ...BASE_FILES, text: lines("1", "9") } }));
  w.commit({ text: lines("ours", "9") });
  w.commit({ image: "\0ours" });
  w.source.commit({ text: lines("1", "theirs") });
  return w;
}

function squash({ source }: Checkout, files = {}): void {
  source.git("merge", "-q", "--squash", BRANCH);
  source.commit(files, "squash");
}

async function detailsOf({ id, world }: Checkout) {
  return (await world.worktrees.details({ ids: [id] }))[0];
}

const MERGED: Record<string, (w: Checkout) => unknown> = {
  "a merge": (w) => w.source.git("merge", "-q", BRANCH),
  "a fast-forward": (w) => {
    w.git("rebase", "-q", "main");
    w.source.git("merge", "-q", "--ff-only", BRANCH);
  },
  "a squash": squash,
  "a rebase": (w) => w.source.git("cherry-pick", `main..${BRANCH}`),
  "a squash whose lines were edited later": (w) => {
    squash(w);
    w.source.commit({ text: "rewritten\n" });
  },
  "a squash on the base's upstream only": (w) => {
    squash(w);
    w.git("remote", "add", "up", w.source.path);
    w.git("fetch", "-q", "up");
    w.git("branch", "-u", "up/main", "main");
    w.source.git("reset", "-q", "--hard", "HEAD~");
  },
};

const NOT_MERGED: Record<string, (w: Checkout) => unknown> = {
  "nothing taken": () => {},
  "no commits of its own": (w) => w.git("reset", "-q", "--hard", "HEAD~2"),
  "one of two commits taken": (w) => w.source.git("cherry-pick", `${BRANCH}~`),
  "a commit after the squash": (w) => {
    squash(w);
    w.commit({ more: "m\n" });
  },
  "a squash that was reverted": (w) => {
    w.source.git("reset", "-q", "--hard", "HEAD~");
    squash(w);
    w.source.git("revert", "--no-edit", "HEAD");
  },
  "every commit taken, and then a reverted one made again": (w) => {
    w.git("revert", "--no-edit", "HEAD");
    w.source.git("cherry-pick", `main..${BRANCH}`);
    w.commit({ image: "\0ours" });
  },
  "a criss-cross of merges, and then a deletion that was not taken": (w) => {
    const ours = w.git("rev-parse", "HEAD");
    w.git("merge", "-q", "--no-edit", "main");
    w.source.git("merge", "-q", "--no-edit", ours);
    w.git("rm", "-q", "image");
    w.commit({ both: "b\n" });
    w.source.commit({ both: "b\n" });
  },
  "a squash with other binary content": (w) => squash(w, { image: "\0other" }),
  "a squash with other white space": (w) => squash(w, { text: lines(" ours", "theirs") }),
  "every commit taken, but not an edit made in a merge": (w) => {
    w.source.git("cherry-pick", `main..${BRANCH}`);
    w.git("merge", "-q", "--no-commit", "main~2");
    w.commit({ "a.txt": "slipped into the merge\n" });
  },
};

describe.for([
  [true, MERGED],
  [false, NOT_MERGED],
] as const)("merged is %s after", ([merged, cases]) => {
  test.for(Object.entries(cases))("%s", async ([, happen]) => {
    const w = await diverged();
    happen(w);
    expect(await detailsOf(w)).toMatchObject({ merged });
  });
});

test("details count changes and commits, live and removed", async () => {
  const w = await diverged();
  w.git("update-ref", "refs/remotes/origin/topic", "HEAD~");
  write(w.path, { "a.txt": "edit\n", "new/1": "", "new/2": "", ".env": "12345" });
  const status = { ahead: 2, behind: 1, unpushedCommits: 1, merged: false };
  expect(await detailsOf(w)).toMatchObject({ ...status, changedFiles: 3, keptBecause: "manual" });
  await w.world.worktrees.remove({ id: w.id });
  expect(await detailsOf(w)).toMatchObject({ ...status, expiresAt: expect.any(Number) });
});

test("worktrees that are read together each get their own answer, and a broken one only its own error", async () => {
  const { worktrees, repoRoot } = makeWorld();
  const made = {};
  for (const name of ["fresh", "open", "squashed", "broken", "removed"]) {
    made[name] = await worktrees.create({ repoRoot, name, baseRef: "main" });
    if (name !== "fresh") commit(made[name].path, { [`${WINDOWS ? "-" : ":"}${name}`]: name });
    commit(repoRoot, { counter: name });
  }
  git(repoRoot, "merge", "-q", "--squash", "openclaw/squashed");
  commit(repoRoot, {});
  await worktrees.remove(made.removed);
  const read = () => worktrees.details({ ids: Object.values(made).map(({ id }) => id) });
  const expected = [
    { ahead: 0, behind: 6, merged: false, unpushedCommits: 1 },
    { ahead: 1, behind: 5, merged: false, unpushedCommits: 3 },
    { ahead: 1, behind: 4, merged: true, unpushedCommits: 4 },
    { ahead: 1, behind: 3, merged: false, unpushedCommits: 5 },
    { ahead: 1, behind: 2, merged: false, unpushedCommits: 6 },
  ];
  expect(await read()).toMatchObject(expected);
  const tip = git(made.broken.path, "rev-parse", "HEAD");
  rmSync(join(repoRoot, ".git", "objects", tip.slice(0, 2), tip.slice(2)));
  expect(await read()).toMatchObject(expected.with(3, { error: expect.stringContaining("git") }));
});

test("details and diff outlive the commit that the worktree began at", async () => {
  const w = await checkOut(makeWorld());
  w.commit({ ours: "o\n" });
  w.source.git("commit", "-q", "--amend", "-m", "rewritten");
  w.git("rebase", "-q", "--onto", "main", "HEAD~");
  prune(w.source.path);
  expect((await w.world.worktrees.diff({ id: w.id })).files).toMatchObject([{ path: "ours" }]);
  w.source.git("merge", "-q", BRANCH);
  expect(await detailsOf(w)).toMatchObject({ merged: true });
  expect((await w.world.worktrees.diff({ id: w.id })).files).toEqual([]);
});
