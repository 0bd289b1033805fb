import { type BytePath, childOf } from "../system/byte-path.ts";
import type { TreeView } from "../system/tree-view.ts";

/** Finds each git directory and `.git` file at or below a path. What cannot be read may hold one, and counts. */
export async function* findRepositories(view: TreeView, path: BytePath): AsyncGenerator<BytePath> {
  if (!view.isDirectory(path)) return;
  const entries = await view.entries(path).catch(() => undefined);
  const names = new Set(entries?.map(({ name }) => name));
  const isGitDirectory = ["HEAD", "objects", "refs"].every((name) => names.has(name));
  if (!entries || isGitDirectory) yield path;
  for (const entry of entries ?? []) {
    const child = childOf(path, entry.name);
    // A git directory keeps the repositories of its submodules in `modules`.
    if (entry.isDirectory() && (!isGitDirectory || entry.name === "modules"))
      yield* findRepositories(view, child);
    else if (entry.name === ".git") yield child;
  }
}
