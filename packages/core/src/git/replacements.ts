import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent, statOf } from "../system/files.ts";
import { refStorageOf } from "./ref-storage.ts";
import type { Repository } from "./repository.ts";

const REPLACE = "refs/replace/";

/** A loose ref overrides a packed one. They are read in that order, so that a `git pack-refs` cannot hide one. */
function readFromFiles(directory: string): string[] {
  const folder = join(directory, REPLACE);
  const names = statOf(folder)?.isDirectory()
    ? readdirSync(folder).filter((name) => /^[0-9a-f]+$/.test(name))
    : [];
  const loose = names.map((name) => [name, readIfPresent(join(folder, name))?.trim()] as const);
  const packed = readIfPresent(join(directory, "packed-refs"), "latin1") ?? "";
  const lines = packed.includes(REPLACE) ? [...packed.matchAll(/^(\w+) refs\/replace\/(.+)$/gm)] : [];
  const refs = new Map([
    ...lines.map(([, oid, name]) => [name, oid] as const),
    ...loose.filter(([, oid]) => oid),
  ]);
  return [...refs].map(([name, oid]) => `${REPLACE}${name} ${oid}`).sort();
}

/**
 * The refs by which `git replace` puts one object in the place of another, and so changes the files of a commit.
 * Every create asks, so git is started only where the refs are not plain files in their usual place.
 */
export async function listReplacements(repo: Repository): Promise<string[]> {
  const { GIT_NO_REPLACE_OBJECTS, GIT_REPLACE_REF_BASE } = repo.git.options.env;
  if (GIT_NO_REPLACE_OBJECTS !== undefined) return [];
  const { isReftable, directory } = refStorageOf(repo);
  if (!isReftable && !GIT_REPLACE_REF_BASE) return readFromFiles(directory);
  return repo.git.lines([
    "for-each-ref",
    "--format=%(refname) %(objectname)",
    GIT_REPLACE_REF_BASE || REPLACE,
  ]);
}
