import { createHash, randomBytes } from "node:crypto";
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

export const MB = 1_000_000;
const DIRECTORIES_PER_GROUP = 50;

export interface DataSize {
  bytes: number;
  files: number;
}

/** Writes files that cannot be compressed, and of which no two are equal, two directories deep. */
export function writeData(root: string, { bytes, files }: DataSize, filesPerDirectory: number): void {
  const content = randomBytes(Math.ceil(bytes / files));
  for (let number = 0; number < files; number++) {
    const directory = Math.floor(number / filesPerDirectory);
    const group = Math.floor(directory / DIRECTORIES_PER_GROUP);
    const file = join(root, `group-${group}`, `directory-${directory}`, `file-${number}.bin`);
    if (number % filesPerDirectory === 0) mkdirSync(dirname(file), { recursive: true });
    content.write(`${number}\n`);
    writeFileSync(file, content);
  }
}

/** Everything below a directory, in a fixed order and without following links. */
export function* walk(root: string, directory = ""): Generator<{ path: string; stats: Stats }> {
  for (const name of readdirSync(join(root, directory)).sort()) {
    const path = join(directory, name);
    const stats = lstatSync(join(root, path));
    yield { path, stats };
    if (stats.isDirectory()) yield* walk(root, path);
  }
}

/** One digest of all the names, modes, contents and link targets. */
export function digestOf(root: string): string {
  const hash = createHash("sha1");
  for (const { path, stats } of walk(root)) {
    hash.update(`\0${path}\0${stats.mode}\0`);
    if (stats.isFile()) hash.update(readFileSync(join(root, path)));
    else if (stats.isSymbolicLink()) hash.update(readlinkSync(join(root, path)));
  }
  return hash.digest("hex");
}

export function verifyData(root: string, digest: string): void {
  if (digestOf(root) !== digest) throw new Error(`${root} differs from what was removed`);
}
