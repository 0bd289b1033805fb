import type { Stats } from "node:fs";
import type { Changes } from "../checkout/changes.ts";
import { findUnprotected } from "../git/crypt.ts";
import { type Entry, listPresent } from "../git/entries.ts";
import { classifyUntracked, matchIgnored, type Untracked } from "../git/ignore.ts";
import type { Git } from "../git/run.ts";
import type { RemoveResult } from "../protocol/results.ts";
import type { ProvisionedPaths } from "../registry/provisioned.ts";
import { ancestorsOf, type BytePath, childOf, isWithin, nameOf, parentOf } from "../system/byte-path.ts";
import { isUnreadable } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import type { TreeView } from "../system/tree-view.ts";
import { type YieldIfDue, yielder } from "../system/yield.ts";
import type { CacheRule } from "./cache-rules.ts";
import { type Fate, type Item, isLeaf, itemOf, namesOf } from "./item.ts";
import { findOverflow } from "./overflow.ts";

/** In a live checkout, a directory that holds only ignored files is looked into if they are no more than this. */
const FEW_FILES = 100;

export interface Inventory {
  /** Every path that differs from the pristine checkout, and the directories above them. */
  items: Map<BytePath, Item>;
  /** Sockets, pipes and devices, which hold nothing and are not kept. */
  discarded: Item[];
  ignored: ReadonlySet<BytePath>;
}

/** What decides a path's fate, besides git's view of it. */
export interface Rules {
  provisioned: ProvisionedPaths;
  isCache: CacheRule;
  /** The mode bits by which the group and others may read the repository's objects. */
  objectReaders: number;
  /**
   * The checkout stays where it is, so what is "set aside" is not saved at all. The directories in `enter` are looked
   * into even if they are ignored.
   */
  live?: { enter: ReadonlySet<BytePath> };
}

export interface Evidence extends Rules {
  changes: Changes;
  /** What the index has at each path that needs a look; a later entry overrides an earlier one. */
  known: readonly Entry[];
  /** The index names these, but git has never stored their contents. */
  intentToAdd: ReadonlySet<BytePath>;
}

/** Decides the fate of each changed path. Only what git positively tracks or would add goes into git. */
class Sorter {
  readonly items = new Map<BytePath, Item>();
  readonly discarded: Item[] = [];
  readonly #closed = new Set<BytePath>();
  readonly #view: TreeView;
  readonly #evidence: Evidence;
  readonly #tracked: ReadonlySet<BytePath>;
  readonly #untracked: Untracked;
  /** The directories that are never set aside whole. */
  readonly #entered: ReadonlySet<BytePath>;
  readonly #aboveProvisioned: ReadonlySet<BytePath>;
  readonly #privateDirectories = new Map<BytePath, boolean>([["", false]]);
  readonly #yieldIfDue: YieldIfDue;

  constructor(
    view: TreeView,
    evidence: Evidence,
    tracked: Set<BytePath>,
    untracked: Untracked,
    yieldIfDue: YieldIfDue,
  ) {
    this.#view = view;
    this.#evidence = evidence;
    this.#tracked = tracked;
    this.#untracked = untracked;
    this.#entered = new Set([...ancestorsOf(tracked), ...(evidence.live?.enter ?? [])]);
    this.#aboveProvisioned = ancestorsOf(evidence.provisioned.keys());
    this.#yieldIfDue = yieldIfDue;
  }

  put(item: Item): void {
    this.items.set(item.path, item);
    if (item.fate === "aside") this.#closed.add(item.path);
  }

  /** A directory is only walked if it `isNew`: changes in a pristine one are listed already. */
  async visit(path: BytePath, isNew: boolean): Promise<void> {
    await this.#yieldIfDue();
    if (this.items.has(path) || isWithin(this.#closed, path)) return;
    const stats = this.#view.stat(path);
    if (!stats) return this.#markAbsent(path);
    if (nameOf(path) === ".git") return this.put(itemOf(path, "aside", stats));
    if (!stats.isDirectory()) return this.#visitLeaf(path, stats);
    return isNew ? this.#visitNewDirectory(path, stats) : undefined;
  }

  #markAbsent(path: BytePath): void {
    let top = path;
    while (!this.#view.isDirectory(parentOf(top))) top = parentOf(top);
    if (top === path || !this.#view.stat(top)) this.put(itemOf(top, "absent"));
  }

  /** A repository, and a directory that git has no part in, are set aside whole without a look inside. */
  async #visitNewDirectory(path: BytePath, stats: Stats): Promise<void> {
    const whole = itemOf(path, "aside", stats);
    if (isUnreadable(stats) || this.#view.stat(childOf(path, ".git"))) return this.put(whole);
    const isIncluded = isWithin(this.#evidence.provisioned, path);
    // Without an ignore rule, a node_modules would be read again for every checkpoint.
    const isLiveCache = this.#evidence.live !== undefined && this.#evidence.isCache(path);
    const isOutsideGit = isIncluded || isLiveCache || isWithin(this.#untracked.ignored, path);
    const isWhole = isOutsideGit && !this.#entered.has(path);
    const children = isWhole ? [] : await this.#view.children(path);
    if (isWhole || this.#hasOnlyIgnored(path, children)) {
      if (isIncluded || this.#aboveProvisioned.has(path)) return this.put({ ...whole, role: "included" });
      return this.put(this.#evidence.isCache(path) ? { ...whole, role: "cache" } : whole);
    }
    this.put(itemOf(path, "directory", stats));
    for (const child of children) await this.visit(child, true);
  }

  /**
   * A rule such as `data/*`, or a `.gitignore` inside, ignores what a directory holds and not the directory. It is
   * set aside whole all the same, unless it holds a cache or a provisioned file, which needs a fate of its own.
   */
  #hasOnlyIgnored(path: BytePath, children: BytePath[]): boolean {
    const { isCache, live } = this.#evidence;
    if (live && children.length <= FEW_FILES) return false;
    if (children.length === 0 || this.#entered.has(path) || this.#aboveProvisioned.has(path)) return false;
    if (!children.every((child) => this.#untracked.ignored.has(child))) return false;
    return isCache(path) || !this.#view.subdirectoriesAmong(children).some(isCache);
  }

  #visitLeaf(path: BytePath, stats: Stats): void {
    if (isLeaf(stats))
      this.put(itemOf(path, isUnreadable(stats) ? "aside" : this.#fateOf(path, stats), stats));
    else {
      // It is marked absent, in case the pristine commit has a file there.
      this.put(itemOf(path, "absent", stats));
      this.discarded.push(itemOf(path, "absent", stats));
    }
  }

  #fateOf(path: BytePath, stats: Stats): Fate {
    if (isWithin(this.#evidence.provisioned, path)) return "keep";
    const isIntended = this.#evidence.intentToAdd.has(path);
    if (this.#tracked.has(path) && !isIntended) return "commit";
    return (isIntended || this.#untracked.visible.has(path)) && !this.#isPrivate(path, stats)
      ? "commit"
      : "keep";
  }

  /** Whether someone who can read the repository's objects is shut out of the path, or of a directory above it. */
  #isPrivate(path: BytePath, stats: Stats | undefined): boolean {
    const parent = parentOf(path);
    if (!this.#privateDirectories.has(parent))
      this.#privateDirectories.set(parent, this.#isPrivate(parent, this.#view.stat(parent)));
    return (
      (this.#evidence.objectReaders & ~(stats?.mode ?? 0)) !== 0 ||
      this.#privateDirectories.get(parent) === true
    );
  }

  /** Records a directory's mode, and that of each above it. */
  putDirectory(path: BytePath): void {
    const known = this.items.get(path);
    if ((known && known.fate !== "absent") || isWithin(this.#closed, path)) return;
    this.put(itemOf(path, "directory", this.#view.stat(path)));
    if (path !== "") this.putDirectory(parentOf(path));
  }
}

export async function takeInventory(git: Git, view: TreeView, evidence: Evidence): Promise<Inventory> {
  const { changes, known, provisioned } = evidence;
  const tracked = listPresent(known);
  const untrackedSince = known.filter(({ path }) => !tracked.has(path)).map(({ path }) => path);
  const newPaths = [...changes.added].filter((path) => !provisioned.has(path) && nameOf(path) !== ".git");
  // git lists what is in a directory that has replaced a tracked file, but not that it is ignored.
  const replaced = [...tracked].filter((path) => view.canEnter(path));
  const [untracked, ignored] = await waitForAll([
    classifyUntracked(git, [...newPaths, ...untrackedSince, ...replaced]),
    matchIgnored(git, replaced),
  ]);
  for (const path of ignored) untracked.ignored.add(path);

  const yieldIfDue = yielder(git.options.signal);
  const sorter = new Sorter(view, evidence, tracked, untracked, yieldIfDue);
  for (const path of changes.added) await sorter.visit(path, true);
  // A touched path was a file, so a directory there is new.
  for (const path of changes.touched.keys()) await sorter.visit(path, true);
  for (const paths of [changes.missing, tracked, untrackedSince, provisioned.keys()]) {
    for (const path of paths) await sorter.visit(path, false);
  }

  const toCommit = [...sorter.items.values()].filter(({ fate }) => fate === "commit");
  const unprotected = new Set(
    await findUnprotected(
      git,
      toCommit.map(({ path }) => path),
    ),
  );
  for (const item of toCommit) if (unprotected.has(item.path)) sorter.put({ ...item, fate: "keep" });

  const isIncluded = (path: BytePath): boolean => isWithin(provisioned, path);
  for (const item of findOverflow([...sorter.items.values()], tracked, isIncluded))
    sorter.put({ ...item, fate: "aside", role: isIncluded(item.path) ? "included" : undefined });
  for (const path of changes.directories) sorter.putDirectory(path);
  for (const path of [...sorter.items.keys()]) {
    if (path !== "") sorter.putDirectory(parentOf(path));
    await yieldIfDue();
  }
  return { items: sorter.items, discarded: sorter.discarded, ignored: untracked.ignored };
}

/** What a removal tells its caller about the paths that are in neither git nor the registry. */
export function summarizeFates({
  items,
  discarded,
}: Inventory): Pick<RemoveResult, "setAside" | "caches" | "discarded"> {
  const moved = [...items.values()].filter(({ fate }) => fate === "aside");
  return {
    setAside: namesOf(moved.filter(({ role }) => role !== "cache")),
    caches: namesOf(moved.filter(({ role }) => role === "cache")),
    discarded: namesOf(discarded),
  };
}

export function withFate({ items }: Inventory, fate: Item["fate"]): Item[] {
  return [...items.values()].filter((item) => item.fate === fate);
}
