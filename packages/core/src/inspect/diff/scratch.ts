import { createHash } from "node:crypto";
import { mkdirSync, type Stats } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type Entry, hashFiles, writeEntries } from "../../git/entries.ts";
import { writeBlob } from "../../git/patch.ts";
import type { Git } from "../../git/run.ts";
import type { BytePath } from "../../system/byte-path.ts";
import { isSpecial, isUnreadable } from "../../system/files.ts";
import { onAllCores, waitForAll } from "../../system/tasks.ts";
import type { TreeView } from "../../system/tree-view.ts";
import { deleteTree } from "../../system/trees.ts";
import { yielder } from "../../system/yield.ts";
import type { PathFilter } from "./path-filter.ts";
import { absentAt, type Marks, type Version } from "./side.ts";

/** Fewer files than this are not worth a git of their own. */
const MIN_FILES_PER_GIT = 200;

function divideAmongCores(paths: BytePath[]): BytePath[][] {
  const size = Math.max(MIN_FILES_PER_GIT, Math.ceil(paths.length / availableParallelism()));
  return Array.from({ length: Math.ceil(paths.length / size) }, (_, at) =>
    paths.slice(at * size, (at + 1) * size),
  );
}

/** A temporary directory that takes all that one diff writes, so that no repository gets an object or a lock. */
export class DiffScratch {
  readonly #directory: string;
  readonly #objectDir: string;
  readonly #alternateDirs = new Set<string>();
  readonly #maxFileBytes: number;
  readonly filter: PathFilter;
  #count = 0;

  constructor(directory: string, maxFileBytes: number, filter: PathFilter) {
    this.#directory = directory;
    this.#objectDir = join(directory, "objects");
    this.#maxFileBytes = maxFileBytes;
    this.filter = filter;
    mkdirSync(join(this.#objectDir, "pack"), { recursive: true });
  }

  newPath(): string {
    return join(this.#directory, String(this.#count++));
  }

  /** Sets git to write its objects here, and to read them from here and from `objectDirs`. */
  attach(git: Git, objectDirs: string[]): Git {
    for (const directory of objectDirs) this.#alternateDirs.add(directory);
    return git.with({ objectDir: this.#objectDir, alternateDirs: objectDirs });
  }

  /** Sets git to read the objects of every repository that has been attached. */
  withAllObjects(git: Git): Git {
    return this.attach(git, [...this.#alternateDirs]);
  }

  /** There is a file for each changed one, which the addon deletes sooner than the directory's owner would. */
  deleteObjects(): Promise<void> {
    return deleteTree(this.#objectDir);
  }

  /** Stands in for content that is not read. git takes it for a binary file, which differs from every other. */
  async standIn(git: Git, path: BytePath, stats: Stats, omitted: Marks["omitted"]): Promise<Version> {
    const identity = createHash("sha256").update([path, stats.ino, stats.size, stats.mtimeMs].join());
    const oid = await writeBlob(git, `\0${identity.digest("hex")}`);
    return {
      path,
      oid,
      mode: stats.isFile() && stats.mode & 0o100 ? "100755" : "100644",
      marks: { omitted },
    };
  }

  /**
   * The version that `git add` would give each path. `tracked` is what the index has, from which git takes whether
   * to convert line ends. `rules` are the attribute files that the directory itself lacks.
   */
  async readVersions(
    git: Git,
    view: TreeView,
    paths: Iterable<BytePath>,
    { tracked, rules = [] }: { tracked: Entry[]; rules?: Entry[] },
  ): Promise<Version[]> {
    const gone: Version[] = [];
    const readable: BytePath[] = [];
    const omitted: [BytePath, Stats, Marks["omitted"]][] = [];
    const yieldIfDue = yielder(git.options.signal);
    for (const path of paths) {
      const stats = view.stat(path);
      if (!stats || stats.isDirectory() || isSpecial(stats)) gone.push(absentAt(path));
      else if (isUnreadable(stats)) omitted.push([path, stats, "unreadable"]);
      else if (stats.size > this.#maxFileBytes) omitted.push([path, stats, "large"]);
      else readable.push(path);
      await yieldIfDue();
    }
    const hashed = await waitForAll(
      divideAmongCores(readable).map(async (part) => {
        const [hasher, wanted] = [
          git.with({ workTree: view.root, indexFile: this.newPath() }),
          new Set(part),
        ];
        await writeEntries(hasher, rules);
        return (await hashFiles(hasher, part, tracked)).filter(({ path }) => wanted.has(path));
      }),
    );
    const standIns = await onAllCores(omitted, (file) => this.standIn(git, ...file));
    return [...gone, ...hashed.flat(), ...standIns];
  }
}
