import { createHash } from "node:crypto";
import { mkdirSync, type Stats } from "node:fs";
import { join, posix } from "node:path";
import { type Entry, hashFiles, writeEntries } from "../../git/entries.ts";
import { writeBlob } from "../../git/patch.ts";
import type { Git } from "../../git/run.ts";
import { ancestorsOf, type BytePath, isWithin, toText } from "../../system/byte-path.ts";
import { isSpecial, isUnreadable } from "../../system/files.ts";
import { onAllCores } from "../../system/tasks.ts";
import type { TreeView } from "../../system/tree-view.ts";
import { yielder } from "../../system/yield.ts";
import { absentAt, type Marks, type Version } from "./side.ts";

/** A temporary directory that takes all that one diff writes, so that no repository gets an object or a lock. */
export class DiffScratch {
  readonly #directory: string;
  readonly #objectDir: string;
  readonly #alternateDirs = new Set<string>();
  readonly #maxFileBytes: number;
  /** The paths that were asked for, and the directories above them, as text. */
  readonly #wanted: { paths: Set<string>; above: Set<string> } | undefined;
  #count = 0;

  constructor(directory: string, maxFileBytes: number, paths: string[] | undefined) {
    this.#directory = directory;
    this.#objectDir = join(directory, "objects");
    this.#maxFileBytes = maxFileBytes;
    const tidy = paths?.map((path) => posix.normalize(path).replace(/\/$/, ""));
    this.#wanted =
      tidy && !tidy.includes(".") ? { paths: new Set(tidy), above: ancestorsOf(tidy) } : undefined;
    mkdirSync(join(this.#objectDir, "pack"), { recursive: true });
  }

  newPath(): string {
    return join(this.#directory, String(this.#count++));
  }

  wants(path: BytePath): boolean {
    return !this.#wanted || isWithin(this.#wanted.paths, toText(path));
  }

  wantsWithin(path: BytePath): boolean {
    return this.wants(path) || this.#wanted?.above.has(toText(path)) === true;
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
    const readable = new Set<BytePath>();
    const omitted: [BytePath, Stats, Marks["omitted"]][] = [];
    const yieldIfDue = yielder(git.options.signal);
    for (const path of paths) {
      const stats = view.stat(path);
      if (!stats || stats.isDirectory() || isSpecial(stats)) gone.push(absentAt(path));
      else if (isUnreadable(stats)) omitted.push([path, stats, "unreadable"]);
      else if (stats.size > this.#maxFileBytes) omitted.push([path, stats, "large"]);
      else readable.add(path);
      await yieldIfDue();
    }
    const hasher = git.with({ workTree: view.root, indexFile: this.newPath() });
    if (readable.size > 0) await writeEntries(hasher, rules);
    const hashed = await hashFiles(hasher, [...readable], tracked);
    const standIns = await onAllCores(omitted, (file) => this.standIn(git, ...file));
    return [...gone, ...hashed.filter(({ path }) => readable.has(path)), ...standIns];
  }
}
