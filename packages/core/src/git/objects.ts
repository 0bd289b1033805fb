import { WorktreeError } from "../errors.ts";
import { bufferOf } from "../system/byte-path.ts";
import { ABSENT, type Entry } from "./entries.ts";
import { type Git, quotePath } from "./run.ts";

export interface ObjectInfo {
  oid: string;
  type: string;
  size: number;
}

/** Looks names up among local objects. One that is missing or ambiguous is left out. */
export async function describeObjects(git: Git, names: readonly string[]): Promise<ObjectInfo[]> {
  if (names.length === 0) return [];
  const options = { input: `${names.join("\n")}\n`, env: { GIT_NO_LAZY_FETCH: "1" } };
  return (await git.lines(["cat-file", "--batch-check", "--buffer"], options)).flatMap((line) => {
    const [oid = "", type = "", size] = line.split(" ");
    return size === undefined ? [] : [{ oid, type, size: Number(size) }];
  });
}

/** The contents of small blobs in one text, each after a line that names it. */
export async function readBlobsAsText(git: Git, oids: readonly string[]): Promise<string> {
  return oids.length === 0 ? "" : git.text(["cat-file", "--batch"], { input: `${oids.join("\n")}\n` });
}

export async function readSmallObject(git: Git, type: "blob" | "tag", oid: string): Promise<Buffer> {
  return (await git.run(["cat-file", type, oid])).stdout;
}

/** A tag object as it is stored, with one character for each byte. */
export async function readTag(git: Git, oid: string): Promise<string> {
  return (await readSmallObject(git, "tag", oid)).toString("latin1");
}

export async function writeTag(git: Git, tag: string): Promise<void> {
  await git.run(["hash-object", "-w", "-t", "tag", "--literally", "--stdin"], { input: bufferOf(tag) });
}

export interface BlobSink {
  write(data: Buffer): void;
  end(): void;
}

/** Streams blobs as stored, with no conversion. `open` is called for each in turn. */
export async function readBlobs<T extends { oid: string }>(
  git: Git,
  items: readonly T[],
  open: (item: T) => BlobSink,
): Promise<void> {
  if (items.length === 0) return;
  let [header, next, remaining] = ["", 0, 0];
  let sink: BlobSink | undefined;
  let failure: unknown;

  function consume(data: Buffer): number {
    if (sink && remaining > 0) {
      const part = data.subarray(0, remaining);
      sink.write(part);
      remaining -= part.length;
      return part.length;
    }
    if (sink) {
      sink.end();
      sink = undefined;
      return "\n".length;
    }
    const end = data.indexOf("\n");
    header += data.toString("latin1", 0, end < 0 ? undefined : end);
    if (end < 0) return data.length;
    const [oid, type, size] = header.split(" ");
    if (type !== "blob") {
      throw new WorktreeError("snapshot-missing", `The repository has lost object ${oid}.`, "Run: git fsck");
    }
    [header, remaining] = ["", Number(size)];
    sink = open(items[next++] as T);
    return end + 1;
  }

  const onData = (data: Buffer): void => {
    try {
      for (let at = 0; at < data.length && !failure; ) at += consume(data.subarray(at));
    } catch (error) {
      failure = error;
    }
  };
  const input = items.map(({ oid }) => `${oid}\n`).join("");
  await git.run(["cat-file", "--batch", "--buffer"], { input, onData }).finally(() => sink?.end());
  if (failure) throw failure;
}

export interface CommitPlan {
  message: string;
  /** `PREVIOUS` stands for the commit before this one in the list. */
  parents: string[];
  /** Applied in order to the first parent's tree, or to an empty one. */
  changes: readonly Entry[];
  fromEmptyTree?: boolean;
}

export const PREVIOUS = ":1";

/** A name that fast-import needs for its work. It is reset at the end, so no such ref is ever written. */
const WORKING_REF = "refs/openclaw/unwritten";

/**
 * Writes commits, and returns the last one. fast-import rewrites only the trees that change, and needs no
 * index, identity or signing key. Nothing is synced, since the caller goes on to pack the objects.
 */
export function writeCommits(git: Git, time: number, commits: CommitPlan[]): Promise<string> {
  const script = commits.flatMap(({ message, parents, changes, fromEmptyTree }) => [
    `commit ${WORKING_REF}`,
    `mark ${PREVIOUS}`,
    `committer OpenClaw <openclaw@localhost> ${Math.floor(time / 1000)} +0000`,
    `data ${message.length + 1}\n${message}`,
    ...parents.map((parent, index) => `${index === 0 ? "from" : "merge"} ${parent}`),
    ...(fromEmptyTree ? ["deleteall"] : []),
    ...changes.map(({ mode, oid, path }) =>
      mode === ABSENT ? `D ${quotePath(path)}` : `M ${mode} ${oid} ${quotePath(path)}`,
    ),
    `reset ${WORKING_REF}`,
  ]);
  return git.text(["fast-import", "--quiet", "--done"], {
    input: bufferOf(`${script.join("\n")}\n\nget-mark ${PREVIOUS}\ndone\n`),
    config: ["core.ignorecase=false", "core.fsync=none", "fastimport.unpackLimit=0"],
  });
}

/** Where a repository keeps its objects, and how long their names are. */
export async function readObjectStore(git: Git): Promise<{ objectDir: string; oidLength: number }> {
  const args = ["rev-parse", "--show-object-format", "--path-format=absolute", "--git-path", "objects"];
  const [format, ...objectDir] = await git.lines(args);
  return { objectDir: objectDir.join("\n"), oidLength: format === "sha256" ? 64 : 40 };
}

/** The name of the object that a commit has at a path, if it has any. For a submodule that is its commit. */
export async function readObjectAt(git: Git, commit: string, path: string): Promise<string | undefined> {
  return (
    (await git.text(["rev-parse", "--verify", "--quiet", `${commit}:${path}`], { accept: [1] })) || undefined
  );
}
