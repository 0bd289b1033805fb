// Records what a release stores, as a fixture, by running a built copy of it:
//   pnpm exec tsx packages/core/test/record-release.ts <that copy's packages/core/dist/index.js> schema-<number>
// It needs the sqlite3 command. schema-2/ is from commit afa0810, and schema-3/ from 7b48209. The recorded files never
// change: a new schema adds its own.

import { strictEqual } from "node:assert";
import { isUtf8 } from "node:buffer";
import { execFileSync, spawnSync } from "node:child_process";
import {
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { openWorktrees } from "../src/index.ts";
import { commit, git, makeRepository, manyFiles, TEST_ENV, write } from "./repository.ts";
import { NAMES, type StoredEntry, UMASK, workIn } from "./stored.ts";

const release = pathToFileURL(process.argv[2] ?? "").href;
const directory = realpathSync(mkdtempSync(join(tmpdir(), "worktrees-record-")));
const [repoRoot, stateDir] = [join(directory, "repo"), join(directory, "state")];
/** Without an identity, git would put this machine's user and name into the reflogs. */
const env = { ...TEST_ENV, GIT_COMMITTER_NAME: "Test", GIT_COMMITTER_EMAIL: "test@example.com" };

/** The history and the registry have files of their own, and a copy of a spare's files could never be served. */
const LEFT_OUT = /^(library|state\/state|repo\/\.git\/(objects|refs|logs))(\/|$)|\/spare-[^/]*\/./;

function makeSource(): void {
  makeRepository(join(directory, "library"), { "library.txt": "library\n" }, "--template=");
  const files = {
    ".gitignore": ".env\n*.log\nnotes/\nnode_modules/\n",
    ".worktreeinclude": ".env\nnode_modules/\n",
    "a.txt": "a\n",
    gone: "gone\n",
  };
  makeRepository(repoRoot, files, "--template=");
  git(repoRoot, "-c", "init.templateDir=", "submodule", "add", "-q", "../library");
  commit(repoRoot, {});
  git(repoRoot, "submodule", "deinit", "-q", "library");
  rmSync(join(repoRoot, ".git", "modules"), { recursive: true });
  git(repoRoot, "config", "submodule.library.url", join(directory, "library"));
  git(repoRoot, "checkout", "-q", "-b", "large");
  commit(repoRoot, Object.fromEntries(Object.keys(manyFiles()).map((path) => [path, ""])));
  git(repoRoot, "checkout", "-q", "main");
  write(repoRoot, {
    ".env": { content: "source\n", mode: 0o600 },
    "node_modules/package/index.js": "source\n",
    "node_modules/package/same.js": "source\n",
  });
}

/** Each file holds the worktree's name, so that a mix-up between two snapshots shows. */
function doWork(path: string, name: string): void {
  commit(path, { "committed.txt": `${name}\n` });
  write(path, { "a.txt": `staged in ${name}\n` });
  git(path, "add", "a.txt");
  rmSync(join(path, "gone"));
  git(path, "-c", "init.templateDir=", "submodule", "update", "-q", "--init");
  git(path, "init", "-q", "--template=", "nested");
  const edited = [
    ".env",
    "a.txt",
    "new.txt",
    "run.log",
    "notes/plan.md",
    "nested/file",
    "library/library.txt",
  ];
  for (const file of [...edited, "node_modules/package/index.js", "node_modules/package/added.js"])
    write(path, { [file]: `${file}, edited in ${name}\n` });
}

/** Runs a call in another process, which kills itself at a journal step or at a step of the call's progress. */
function killAt(step: string, method: "remove" | "restore", id: string): void {
  const program = `
    const { openWorktrees } = await import(${JSON.stringify(release)});
    const reached = (step) => step === "${step}" && process.kill(process.pid, "SIGKILL");
    const worktrees = openWorktrees({ stateDir: process.argv[1], onJournalStep: reached, background: "deferred" });
    await worktrees.${method}({ id: "${id}", index: true, onProgress: ({ step }) => reached(step) });`;
  const options = { env, stdio: "inherit" } as const;
  const { signal } = spawnSync(process.execPath, ["--input-type=module", "-e", program, stateDir], options);
  strictEqual(signal, "SIGKILL");
}

/** Only the indexes of live worktrees refer to their staged files, so `fast-export` alone would miss those. */
function exportHistory(): string {
  const reachable = git(repoRoot, "rev-list", "--objects", "--glob=refs/*");
  const staged = git(repoRoot, "cat-file", "--batch-all-objects", "--batch-check")
    .split("\n")
    .map((line) => line.split(" "))
    .filter(([oid = "", type]) => type === "blob" && !reachable.includes(oid))
    .map(([oid = "", , size]) => `blob\ndata ${size}\n${git(repoRoot, "cat-file", "blob", oid)}\n\n`);
  return `${staged.join("")}${git(repoRoot, "fast-export", "--all")}\n`;
}

function entryAt(path: string): StoredEntry[] {
  const stats = statSync(join(directory, path));
  const mode = (stats.mode & 0o777).toString(8);
  if (stats.isDirectory()) {
    const isImplied = mode === "755" && readdirSync(join(directory, path)).length > 0;
    return isImplied ? [] : [{ path, mode }];
  }
  const content = readFileSync(join(directory, path));
  const isText = isUtf8(content) && !content.includes(0);
  return [
    isText ? { path, mode, text: content.toString() } : { path, mode, base64: content.toString("base64") },
  ];
}

function save(name: string, text: string): void {
  writeFileSync(
    new URL(`${process.argv[3]}/${name}`, import.meta.url),
    text.replaceAll(directory, "{directory}"),
  );
}

function toLines(values: object[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join("");
}

process.umask(UMASK);
makeSource();
const old: { openWorktrees: typeof openWorktrees } = await import(release);
const worktrees = old.openWorktrees({ stateDir, env });
const work: object[] = [];
for (const name of NAMES) {
  const { path } = await worktrees.create({ repoRoot, name });
  doWork(path, name);
  work.push({ name, ...workIn(path) });
}
for (const id of ["removed", "restored", "restore-committed"]) await worktrees.remove({ id });
await worktrees.restore({ id: "restored", index: true });
await worktrees.settle();
// This is the journal's step `held`, once the checkout has left its path.
killAt("snapshot", "remove", "remove-held");
killAt("remove:committed", "remove", "remove-committed");
killAt("restore:committed", "restore", "restore-committed");
// A restore would take the spare, so it is made last.
strictEqual((await worktrees.warm({ repoRoot, baseRef: "large" })).ready, true);
await worktrees.close();

const paths = readdirSync(directory, { recursive: true, encoding: "utf8" }).sort();
save("files.jsonl", toLines(paths.filter((path) => !LEFT_OUT.test(path)).flatMap(entryAt)));
save("work.jsonl", toLines(work));
save("repository.export", exportHistory());
save("registry.sql", `${execFileSync("sqlite3", [join(stateDir, "state", "worktrees.sqlite"), ".dump"])}`);
rmSync(directory, { recursive: true });
