import * as fs from "node:fs";
import fc from "fast-check";
import { below, parentOf, toBytes } from "../src/system/byte-path.ts";
import { statOf } from "../src/system/files.ts";
import { WINDOWS } from "../src/system/platform.ts";
import { git } from "./repository.ts";
import { HAS_BYTE_NAMES, WINE } from "./suites.ts";

// Few names, so that operations often meet: a file where a directory was, an edit to a conflict.
const NAMES = ["a.txt", "b.txt", "left", "left/f", "left/deep", "left/deep/g", "right", "right/f", "link"];
const NEW_NAMES = [
  "a.txt/x",
  "new",
  "new/x",
  ".env",
  "left/x.log",
  "build/o",
  "build",
  "node_modules/m",
  WINDOWS ? "-n" : "-n\n*",
  "日本",
];
const named = fc.constantFrom(...NAMES, ...NEW_NAMES);
const anyPath = fc.oneof(
  { weight: 12, arbitrary: named.map(toBytes) },
  fc.constant(HAS_BYTE_NAMES ? "right/\xff" : "right/x"),
);
const content = fc.constantFrom("", "a\n", "z\n", "left\n", "1\r\n2\r\n", "1\r\n2\n", "\0\x01");

/** Branches in the source, whose commits conflict with most work. */
export const OTHER_BRANCHES = {
  edits: [{ "a.txt": "theirs\n", "left/f": "theirs\n", new: "theirs\n" }, { "b.txt": "later\n" }],
  additions: [{ "new/x": "theirs\n", "a.txt": "other\n" }],
};

const ON_PATH = [
  "add -f",
  "add -f -N",
  "rm -rf",
  "rm -rf --cached",
  "reset",
  "checkout edits",
  "update-index --assume-unchanged",
  "update-index --skip-worktree",
  "update-index --chmod=+x",
];
const WHOLE = [
  "add -A",
  "commit -m work",
  "commit -am work",
  "commit --amend -m amended",
  "reset --soft HEAD~",
  "reset --hard edits",
  "checkout --detach",
  "checkout -B side",
  "checkout --orphan orphan",
  "branch -M renamed",
  "stash -u",
  "stash pop",
  "merge edits",
  "merge --no-commit --no-ff additions",
  "rebase edits",
  "cherry-pick main..edits",
  "revert --no-commit edits~",
  "bisect start edits main",
  "sparse-checkout set --no-cone /left",
];

const op = <const Name extends string, T extends unknown[]>(
  name: Name,
  ...parts: { [K in keyof T]: fc.Arbitrary<T[K]> }
) => fc.tuple<[Name, ...T]>(fc.constant(name), ...parts);

export const operation = fc.oneof(
  { weight: 6, arbitrary: op("write", anyPath, content) },
  op(
    "write",
    fc.constantFrom(".gitignore", "left/.gitignore"),
    fc.constantFrom("", "new\nf\n", "*\n", "left/\n", "new/*\nnode_modules\n"),
  ),
  op("write", fc.constant(".gitattributes"), fc.constantFrom("* text=auto\n", "*.txt eol=crlf\n")),
  op("link", anyPath, fc.constantFrom("a.txt", "right", "nowhere")),
  op("mkdir", anyPath),
  op("delete", anyPath),
  op("move", anyPath, anyPath),
  op("chmod", anyPath, fc.constantFrom(0o600, 0o644, 0o755)),
  {
    weight: 4,
    arbitrary: op(
      "git",
      fc
        .tuple(fc.constantFrom(...ON_PATH), named)
        .map(([command, path]) => [...command.split(" "), "--", path]),
    ),
  },
  { weight: 6, arbitrary: op("git", fc.constantFrom(...WHOLE.map((command) => command.split(" ")))) },
);
export type Operation = typeof operation extends fc.Arbitrary<infer T> ? T : never;

/** Applies an operation to a checkout. Whatever is in the way goes, and git may refuse. */
export function applyOperation(root: string, operation: Operation): void {
  const at = (path: string): Buffer => below(root, path);
  function makeDirectory(path: string): void {
    if (path !== "") makeDirectory(parentOf(path));
    if (!statOf(at(path))?.isDirectory()) fs.mkdirSync(vacate(path));
  }
  function vacate(path: string): Buffer {
    const stats = statOf(at(path));
    if (stats?.isDirectory())
      for (const name of fs.readdirSync(at(path), "latin1")) vacate(`${path}/${name}`);
    if (stats) (stats.isDirectory() ? fs.rmdirSync : fs.unlinkSync)(at(path));
    return at(path);
  }

  if (operation[0] === "git") {
    try {
      git(root, "--literal-pathspecs", ...operation[1]);
    } catch {
      // A conflict or a refusal leaves a state like any other.
    }
    return;
  }
  if (operation[0] === "link" && WINE) return;
  const path = operation[1];
  makeDirectory(parentOf(path));
  const stats = statOf(at(path));
  if (operation[0] === "write") fs.writeFileSync(stats?.isFile() ? at(path) : vacate(path), operation[2]);
  else if (operation[0] === "link") fs.symlinkSync(operation[2], vacate(path));
  else if (operation[0] === "mkdir") makeDirectory(path);
  else if (operation[0] === "delete") vacate(path);
  else if (operation[0] === "chmod" && stats && !stats.isSymbolicLink())
    fs.chmodSync(at(path), operation[2] | (stats.isDirectory() ? 0o700 : 0));
  else if (operation[0] === "move" && stats) {
    fs.renameSync(at(path), at("moving"));
    makeDirectory(parentOf(operation[2]));
    fs.renameSync(at("moving"), vacate(operation[2]));
  }
}
