import { succeeds } from "../system/files.ts";
import { requireSqlite } from "./sqlite.ts";

/** Whether the installed SQLite works in this Node. If it does not, opening the registry fails and says why. */
export function canLoadSqlite(): boolean {
  return succeeds(requireSqlite);
}
