import { createHash } from "node:crypto";
import type { BigIntStats } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { canCopyTree, listTree as listNatively } from "@openclaw/worktrees-native-clone";
import { type BytePath, below, bufferOf, childOf } from "./byte-path.ts";
import { unlessGone } from "./files.ts";

const STAMP_LENGTH = 16;
const NAME_START = 1 + STAMP_LENGTH;
const KINDS = { d: "directory", f: "file", x: "executable", l: "link" } as const;

export type EntryKind = (typeof KINDS)[keyof typeof KINDS];

/** What a tree held at one moment, with a stamp for each entry that changes whenever the entry does. */
export interface Listing {
  /** In the form that the addon's `listTree` describes. Two listings of an unchanged tree have equal texts. */
  text: Buffer;
  /** The lengths of the files. */
  bytes: number;
  entries: number;
}

/** One directory's part of a listing's text. */
export type Group = string;

export interface ListedEntry {
  path: BytePath;
  kind: EntryKind;
  /** Equal for two listings only if the entry did not change between them. A directory counts as never changing. */
  field: string;
}

/** Each directory's group, by the directory's path in the tree. Parents come first. */
export function groupsOf(text: Buffer): Map<BytePath, Group> {
  const groups = text.toString("latin1").split("\0\0").slice(0, -1);
  return new Map(groups.map((group) => [(group.split("\0", 1)[0] ?? "").slice(NAME_START), group]));
}

/** The entries of a group. Their paths begin with `directory`. */
export function entriesOf(directory: BytePath, group: Group = ""): ListedEntry[] {
  return group
    .split("\0")
    .slice(1)
    .map((field) => ({
      path: childOf(directory, field.slice(NAME_START)),
      kind: KINDS[field[0] as keyof typeof KINDS],
      field,
    }));
}

function fieldOf(letter: string, { ino, mode, size, mtimeNs, ctimeNs }: BigIntStats, name: BytePath): string {
  const stamp = createHash("sha1").update(`${ino} ${mode} ${size} ${mtimeNs} ${ctimeNs}`).digest("hex");
  return `${letter}${stamp.slice(0, STAMP_LENGTH)}${name}\0`;
}

async function listWithoutAddon(root: Buffer): Promise<Listing> {
  const at = (path: BytePath): Buffer => below(root, path);
  const directories = new Map([["", await lstat(root, { bigint: true })]]);
  let [text, bytes, entries] = ["", 0, 0];
  // The loop also visits the directories that it adds.
  for (const [directory, own] of directories) {
    text += fieldOf("d", own, directory);
    for (const name of (await unlessGone(readdir(at(directory), "latin1"))) ?? []) {
      const stats = await unlessGone(lstat(at(childOf(directory, name)), { bigint: true }));
      entries++;
      if (stats?.isDirectory()) {
        directories.set(childOf(directory, name), stats);
        text += `d${"0".repeat(STAMP_LENGTH)}${name}\0`;
      }
      if (stats?.isSymbolicLink()) text += fieldOf("l", stats, name);
      if (stats?.isFile()) {
        text += fieldOf(stats.mode & 0o100n ? "x" : "f", stats, name);
        bytes += Number(stats.size);
      }
    }
    text += "\0";
  }
  return { text: bufferOf(text), bytes, entries };
}

/** Lists a directory's files, links and directories, at any depth. Links are not followed. */
export function listTree(root: Buffer, options: { background?: boolean } = {}): Promise<Listing> {
  return canCopyTree() ? listNatively(root, options) : listWithoutAddon(root);
}
