import { createHash } from "node:crypto";
import fs from "node:fs";
import { dirname, join, sep } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Backend, createTree } from "../src/index.ts";

export async function makeTree(
  root: string,
  backend: Backend | null,
  files: Record<string, string | Buffer> = {},
) {
  if (backend) await createTree(root, backend);
  else fs.mkdirSync(root);
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), content);
  }
  return root;
}

/** Writes in place, without truncating. */
export function overwrite(path: string, text: string, position = 0) {
  const file = fs.openSync(path, "r+");
  fs.writeSync(file, text, position);
  fs.closeSync(file);
}

/** A time on the volume's clock that is later than every change so far. It is read from a file at `path`. */
export async function nextTick(path: string) {
  await setTimeout(25);
  fs.writeFileSync(path, "tick");
  return fs.statSync(path).ctimeMs;
}

export function bytePath(parent: string | Buffer, name: Buffer) {
  return Buffer.concat([Buffer.from(parent), Buffer.from(sep), name]);
}

/** All that a clone must keep. */
export function describeTree(path: string | Buffer) {
  const status = fs.lstatSync(path, { bigint: true });
  if (status.isSymbolicLink()) return { link: fs.readlinkSync(path, "latin1") };
  if (status.isFile()) {
    const content = createHash("sha1").update(fs.readFileSync(path)).digest("hex");
    return { mode: status.mode, mtime: status.mtimeNs, content };
  }
  const entries = fs
    .readdirSync(path, "buffer")
    .sort(Buffer.compare)
    .map((name) => [name.toString("latin1"), describeTree(bytePath(path, name))]);
  return { mode: status.mode, entries };
}

/** Buries what is in `path` under `depth` more directories, without ever naming a long path. */
export function bury(path: string, depth: number) {
  for (let level = 0; level < depth; level++) {
    fs.mkdirSync(`${path}.outer`);
    fs.renameSync(path, join(`${path}.outer`, "deeper"));
    fs.renameSync(`${path}.outer`, path);
  }
}
