// Choosing the build of SQLite that loads in this Node. A process must use only one, because two would drop each
// other's locks on a file.

import { type Connection, type ConnectionOptions, libraries } from "#sqlite";
import { messageOf, WorktreeError } from "../errors.ts";

export type { Connection, Statement } from "#sqlite";

type Library = (typeof libraries)[number];

let chosen: Library | WorktreeError | undefined;

function chooseLibrary(): Library | WorktreeError {
  const failures: unknown[] = [];
  for (const library of libraries) {
    try {
      // The binary is loaded with the first connection.
      new (library.load())(":memory:").close();
      return library;
    } catch (error) {
      failures.push(error);
    }
  }
  const reason = messageOf(failures[0]).split("\nRequire stack")[0]?.replace(/\s+/g, " ").slice(0, 400);
  return new WorktreeError(
    "registry-unusable",
    `SQLite does not load in Node ${process.versions.node}: ${reason}`,
    "Use Node 22.14 or later. Or install again under this Node, with Python, make and a C++ compiler.",
    { cause: failures[0] },
  );
}

export function requireSqlite(): Library {
  chosen ??= chooseLibrary();
  if (chosen instanceof WorktreeError) throw chosen;
  return chosen;
}

export function openSqlite(path: string, options?: ConnectionOptions): Connection {
  return new (requireSqlite().load())(path, options);
}
