// `core.sharedRepository` has git widen, or set, the modes of what it makes. This does the same for what we make in
// git's place.

import { join } from "node:path";
import { permissionsOf, statOf } from "../system/files.ts";
import { setMode } from "../system/trees.ts";
import type { GitConfig } from "./repository.ts";

export const SET_GROUP_ID = 0o2000;
/** What git shares of a registration. The directory itself, `gitdir` and `commondir` are left to the umask. */
const SHARED_IN_REGISTRATION = ["HEAD", "index", "info", "logs", "refs", "reftable"];

/** The rights to read and write that the setting gives. An octal one also takes all others away. */
function sharingOf(config: GitConfig): { rights: number; isExact: boolean } | undefined {
  const value = config.get("core.sharedrepository") ?? "";
  if (/^(group|true|yes|on|0*1)$/i.test(value)) return { rights: 0o660, isExact: false };
  if (/^(all|world|everybody|0*2)$/.test(value)) return { rights: 0o664, isExact: false };
  return /^0*[67][0-7]{2}$/.test(value)
    ? { rights: Number.parseInt(value, 8) & 0o666, isExact: true }
    : undefined;
}

/** Gives a directory, or a plain file that its owner may write, the mode that git would. */
export function shareEntry(config: GitConfig, path: string): void {
  const sharing = sharingOf(config);
  const stats = sharing && statOf(path);
  if (!stats) return;
  let mode = (permissionsOf(stats) & (sharing.isExact ? ~0o777 : ~0)) | sharing.rights;
  if (stats.isDirectory()) mode |= ((mode & 0o444) >> 2) | (mode & 0o060 ? SET_GROUP_ID : 0);
  setMode(path, mode, stats);
}

export function shareRegistration(config: GitConfig, gitDir: string): void {
  for (const name of SHARED_IN_REGISTRATION) shareEntry(config, join(gitDir, name));
}
