import { join } from "node:path";
import { describeObjects, readBlobsAsText, readObjectAt } from "./objects.ts";
import type { Git } from "./run.ts";

/** The format of Git LFS allows no pointer of this size or more. */
const POINTER_LIMIT_BYTES = 1024;
const POINTER_OID = /^oid sha256:([0-9a-f]{64})$/gm;

/** The file at the top of a tree that can tell Git LFS which files to fetch, and from where. */
export const LFS_CONFIG_FILE = ".lfsconfig";

export async function hasLfsConfig(git: Git, commit: string): Promise<boolean> {
  return (await readObjectAt(git, commit, LFS_CONFIG_FILE)) !== undefined;
}

/** Whether the commit's own settings let Git LFS leave a pointer in place of a file that it failed to download. */
export async function skipsDownloadErrors(git: Git, commit: string): Promise<boolean> {
  const args = ["config", "--blob", `${commit}:${LFS_CONFIG_FILE}`, "--get", "lfs.skipdownloaderrors"];
  // git exits with 1 if the file or the key is missing. Git LFS has more words for true than git has.
  const { code, stdout } = await git.run(args, { accept: [1] });
  return code === 0 && !/^(false|no|off|0)$/i.test(stdout.toString().trim());
}

/** Where Git LFS keeps the contents of a repository's large files. */
export function lfsObjectsOf(commonDir: string): string {
  return join(commonDir, "lfs", "objects");
}

export function lfsObjectPath(commonDir: string, oid: string): string {
  return join(lfsObjectsOf(commonDir), oid.slice(0, 2), oid.slice(2, 4), oid);
}

/** The LFS objects that a commit's history names, apart from the history of `excluded`. It needs no git-lfs. */
export async function listLfsObjects(git: Git, commit: string, excluded: string[]): Promise<string[]> {
  const options = ["--objects", "--no-object-names", "--missing=allow-promisor"];
  const objects = await git.lines(["rev-list", ...options, commit, "--not", ...excluded, "--"]);
  const small = (await describeObjects(git, objects))
    .filter(({ type, size }) => type === "blob" && size < POINTER_LIMIT_BYTES)
    .map(({ oid }) => oid);
  const text = await readBlobsAsText(git, small);
  return [...new Set([...text.matchAll(POINTER_OID)].flatMap(([, oid]) => oid ?? []))];
}
