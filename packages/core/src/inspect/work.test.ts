import { chmodSync, existsSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { git, makeRepository, script, write } from "../../test/repository.ts";
import {
  addSubmodule,
  BASE_FILES,
  type Checkout,
  checkOut,
  type Folder,
  folder,
} from "../../test/round-trip.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld } from "../../test/world.ts";

/** A checkout that is clean and pushed, with two submodules that are not initialised. */
async function checkOutPushed(): Promise<Checkout> {
  const world = makeWorld({ files: { ...BASE_FILES, "dos.txt": "one\r\n" } });
  const source = folder(world.repoRoot);
  source.commit({ ".gitattributes": "* text=auto\n" });
  for (const name of ["lib", "other"]) addSubmodule(world, source, name);
  source.git("update-ref", "refs/remotes/origin/main", "main");
  return checkOut(world);
}

function submodule(w: Checkout, name = "lib"): Folder {
  w.git("submodule", "update", "-q", "--init", name);
  return folder(w.at(name));
}

function commitOnSideBranch(lib: Folder): void {
  lib.git("checkout", "-qb", "side");
  lib.commit({ mine: "m\n" });
  lib.git("checkout", "-q", "-");
}

function hide(where: Folder, flag: string, change: (path: string) => void): void {
  where.git("update-index", flag, "a.txt");
  change(where.path);
}
const edit = (path: string): void => write(path, { "a.txt": "z\n" });

const OUTCOMES: Record<string, Record<string, (w: Checkout) => unknown>> = {
  "removed-lossless": {
    "uninitialised submodules and an ignored file": (w) => write(w.path, { ".env": "e" }),
    "a submodule that is clean and pushed": submodule,
    "flags without edits": (w) => w.git("update-index", "--assume-unchanged", "dos.txt", "run.sh", "link"),
    "a sparse checkout": (w) => w.git("sparse-checkout", "set", "left"),
  },
  "retained-dirty": {
    "an edit under assume-unchanged": (w) => hide(w, "--assume-unchanged", edit),
    "an edit under skip-worktree": (w) => hide(w, "--skip-worktree", edit),
    "a hidden deletion": (w) => hide(w, "--skip-worktree", () => w.remove("a.txt")),
    "a hidden change of mode": (w) => {
      needsPosix("modes");
      hide(w, "--assume-unchanged", () => chmodSync(w.at("a.txt"), 0o755));
    },
    "an untracked file that the settings hide": (w) => {
      w.git("config", "status.showUntrackedFiles", "no");
      write(w.path, { new: "n" });
    },
    "an edit in a submodule that the settings hide": (w) => {
      edit(submodule(w).path);
      w.git("config", "submodule.lib.ignore", "all");
    },
    "a hidden edit in a submodule": (w) => hide(submodule(w), "--assume-unchanged", edit),
    "a submodule at another commit": (w) => submodule(w).commit({}),
    "a file in an uninitialised submodule": (w) => write(w.path, { "lib/stray": "s" }),
    "one submodule unpushed, and a later one edited": (w) => {
      commitOnSideBranch(submodule(w));
      edit(submodule(w, "other").path);
    },
  },
  "retained-unpushed": {
    "a commit": (w) => w.commit({}),
    "a commit on our branch, with HEAD elsewhere": (w) => {
      w.commit({});
      w.git("checkout", "-q", "--detach", "main");
    },
    "a branch of a submodule": (w) => commitOnSideBranch(submodule(w)),
    "a stash in a submodule": (w) => {
      edit(submodule(w).path);
      w.git("-C", "lib", "stash");
    },
  },
};

describe.for(Object.entries(OUTCOMES))("run end gives %s for", ([outcome, cases]) => {
  test.for(Object.entries(cases))("%s", async ([, work]) => {
    const w = await checkOutPushed();
    work(w);
    expect((await w.world.worktrees.removeIfLossless({ id: w.id })).cleanup).toMatchObject({ outcome });
    expect(existsSync(w.path)).toBe(outcome !== "removed-lossless");
  });
});

test("removeMerged takes only what is merged, clean and not running", async () => {
  const first = await checkOutPushed();
  const { world, source } = first;
  const reasons: Record<string, (w: Checkout) => unknown> = {
    done: submodule,
    dirty: (w) => edit(w.path),
    "more-commits": (w) => w.commit({ more: "m\n" }),
    running: (w) => world.worktrees.beginRun({ id: w.id }),
    submodule: (w) => commitOnSideBranch(submodule(w)),
    "left-behind": (w) => {
      w.commit({ more: "m\n" });
      w.git("checkout", "-q", "--detach", "HEAD~");
    },
  };
  for (const [name, work] of Object.entries(reasons)) {
    const w = await checkOut(world, name);
    source.git("merge", "-q", "--squash", w.commit({ [name]: name }));
    source.commit({}, `squash ${name}`);
    await work(w);
  }
  const removed = async (): Promise<string[]> =>
    (await world.worktrees.list()).filter(({ status }) => status === "removed").map(({ name }) => name);

  expect(await world.worktrees.removeMerged({ dryRun: true })).toMatchObject([
    { worktree: { name: "done" } },
  ]);
  expect(await removed()).toEqual([]);
  expect(await world.worktrees.removeMerged()).toMatchObject([{ result: { removed: true } }]);
  expect(await removed()).toEqual(["done"]);
});

describe("no command that was chosen inside the checkout runs", () => {
  /** Makes every setting that names a command leave a file in `traces`. */
  function setCommands(repository: string, directory: string): void {
    const trace = (name: string): string => `touch '${join(directory, "traces", name)}'; cat`;
    write(directory, { "hooks/post-index-change": script(trace("hook")) });
    write(repository, { ".git-attributes": "* filter=x diff=x\n" });
    const commands =
      "filter.x.clean filter.x.smudge core.fsmonitor diff.x.textconv diff.external hook.x.command";
    const settings = {
      ...Object.fromEntries(commands.split(" ").map((key) => [key, trace(key)])),
      "core.attributesFile": join(repository, ".git-attributes"),
      "core.excludesFile": join(directory, "ignore"),
      "core.hooksPath": join(directory, "hooks"),
      "hook.x.event": "post-index-change",
    };
    write(directory, { ignore: ".git-attributes\n" });
    for (const [key, value] of Object.entries(settings)) git(repository, "config", key, value);
    // A new time makes git read the file again, through its filter.
    utimesSync(join(repository, "a.txt"), 1e9, 1e9);
  }

  const PLACES: Record<string, (w: Checkout) => string> = {
    "a replaced .git file"(w) {
      write(w.path, { ".git": `gitdir: ${makeRepository(w.at("build/other"))}/.git\n` });
      return w.path;
    },
    "a .git directory"(w) {
      w.remove(".git");
      return makeRepository(w.path);
    },
    "a nested repository": (w) => makeRepository(w.at("nested")),
    "a nested repository that is staged"(w) {
      w.git("add", makeRepository(w.at("nested")));
      return w.at("nested");
    },
    "a submodule": (w) => submodule(w).path,
    "a submodule with a flagged file"(w) {
      submodule(w).git("update-index", "--assume-unchanged", "a.txt");
      return w.at("lib");
    },
  };

  test.for(Object.entries(PLACES))("in %s", async ([, place]) => {
    const w = await checkOutPushed();
    const { id, world } = w;
    const { worktrees, directory } = world;
    write(directory, { "traces/none": "" });
    w.git("config", "diff.submodule", "diff");
    const repository = place(w);
    setCommands(repository, directory);

    expect((await worktrees.details({ ids: [id] }))[0]?.error).toBeUndefined();
    await worktrees.diff({ id });
    await worktrees.planRemoval({ id });
    expect((await worktrees.removeIfLossless({ id })).cleanup.reason).toBeUndefined();
    expect(await worktrees.remove({ id })).toMatchObject({ removed: true });
    await worktrees.diff({ id });
    await worktrees.restore({ id, index: true });
    expect(readdirSync(join(directory, "traces"))).toEqual(["none"]);

    // Plain git does run them, so the test can fail.
    git(existsSync(w.at("build/other")) ? w.at("build/other") : repository, "status");
    expect(readdirSync(join(directory, "traces"))).toContain("core.fsmonitor");
  });
});
