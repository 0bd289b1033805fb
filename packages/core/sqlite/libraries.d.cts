import type Sqlite from "better-sqlite3";

/** The packages that may work in this Node, best first. */
export const libraries: { name: string; load(): typeof Sqlite }[];
export type Connection = Sqlite.Database;
export type ConnectionOptions = Sqlite.Options;
export type Statement = Sqlite.Statement;
