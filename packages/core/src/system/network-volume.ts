import { execFileSync } from "node:child_process";
import { realpathSync, statfsSync } from "node:fs";
import { toBytes } from "./byte-path.ts";
import { readIfPresent } from "./files.ts";
import { WINDOWS } from "./platform.ts";

/** A virtual machine's view of its own host's disk, such as 9p or virtiofs, is left out. */
const SHARED_TYPES = /^(nfs4?|cifs|smb3|ceph|afs|lustre|gpfs|beegfs|gfs2|ocfs2|fuse\.(ceph-fuse|glusterfs))$/;
/** What is mounted from another machine is named `host:path` or `//host/share`. */
const REMOTE_SOURCE = /^(\/\/|[^/]{2,}:)/;

/** The fields of each line are described in proc_pid_mountinfo(5). The last mount over a path is the one in force. */
function findOnLinux(path: string): string | undefined {
  const mounts = (readIfPresent("/proc/self/mountinfo", "latin1") ?? "").split("\n").flatMap((line) => {
    const [, escaped, type = "", source = ""] = line.match(/^(?:\S+ ){4}(\S+) .* - (\S+) (\S+)/) ?? [];
    const point = escaped?.replace(/\\(\d{3})/g, (_, octal) =>
      String.fromCharCode(Number.parseInt(octal, 8)),
    );
    const isAbove = point && `${toBytes(path)}/`.startsWith(point.replace(/\/?$/, "/"));
    return isAbove ? [{ point, type, source }] : [];
  });
  const { type = "", source = "" } = mounts.sort((a, b) => a.point.length - b.point.length).at(-1) ?? {};
  // The name of a ZFS pool may have a colon.
  return SHARED_TYPES.test(type) || (type !== "zfs" && REMOTE_SOURCE.test(source)) ? source : undefined;
}

function findWithDf(path: string): string | undefined {
  // A volume of the same type as the system's is local, which spares nearly everyone the process.
  if (statfsSync(path).type === statfsSync("/").type) return undefined;
  const source = execFileSync("/bin/df", ["-P", path], { encoding: "utf8" }).split("\n")[1]?.split(" ")[0];
  return source && REMOTE_SOURCE.test(source) ? source : undefined;
}

/** The name of the network filesystem that holds an existing path, or undefined if it is on a local volume. */
export function findNetworkVolume(path: string): string | undefined {
  const real = realpathSync.native(path);
  // The real path of a mapped drive is that of its share.
  if (WINDOWS) return real.match(/^\\\\[^\\?.][^\\]*\\[^\\]+/)?.[0];
  return process.platform === "linux" ? findOnLinux(real) : findWithDf(real);
}
