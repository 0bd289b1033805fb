import { normalize } from "node:path";
import { toText } from "../system/byte-path.ts";
import type { Git } from "./run.ts";

export const HEADS = "refs/heads/";
export const TAGS = "refs/tags/";
/** A forced removal keeps the worktree's commits under these. */
export const KEPT_REFS = "refs/openclaw/kept/";

export interface Head {
  /** Absent on a branch with no commit yet. */
  commit?: string;
  /** Absent when detached. */
  branch?: string;
}

/** Undefined if the revision is no commit. git never takes it for an option, whatever it starts with. */
export async function resolveCommit(git: Git, revision: string): Promise<string | undefined> {
  if (revision.includes("\0")) return undefined;
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`];
  const oid = await git.text(args, { accept: [1, 128] });
  return /^[0-9a-f]{40,64}$/.test(oid) ? oid : undefined;
}

async function symbolicTarget(git: Git, ref: string): Promise<string | undefined> {
  return (await git.text(["symbolic-ref", "--quiet", ref], { accept: [1, 128] })) || undefined;
}

export async function readHead(git: Git): Promise<Head> {
  const args = ["rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--"];
  const { code, stdout } = await git.run(args, { accept: [128] });
  const [commit, ref] =
    code === 0 ? stdout.toString().split("\n") : [undefined, await symbolicTarget(git, "HEAD")];
  if (!commit && !ref) await git.run(args);
  return { commit, branch: ref?.startsWith(HEADS) ? ref.slice(HEADS.length) : undefined };
}

/** Tips by branch name, of the branches with these names and of all below them. */
export async function readBranches(git: Git, names: string[]): Promise<Map<string, string>> {
  const format = "--format=%(refname:lstrip=2) %(objectname)";
  const lines = await git.lines(["for-each-ref", format, ...names.map((name) => HEADS + name)]);
  return new Map(lines.map((line) => line.split(" ") as [string, string]));
}

/** The tips of all branches that could be in the way of these names: those that have the same first part. */
export function readBranchesAround(git: Git, names: string[]): Promise<Map<string, string>> {
  return readBranches(
    git,
    names.map((name) => name.replace(/\/.*/, "")),
  );
}

export async function hasRefsUnder(git: Git, prefix: string): Promise<boolean> {
  return (await git.lines(["for-each-ref", "--count=1", prefix])).length > 0;
}

/** The tip of a branch. It takes no process if HEAD is on that branch. */
export async function readTip(git: Git, head: Head, branch: string): Promise<string | undefined> {
  return head.branch === branch ? head.commit : (await readBranches(git, [branch])).get(branch);
}

/** Whether the repository has a commit. It takes no process if HEAD is at that commit. */
export async function hasCommit(git: Git, head: Head, commit: string): Promise<boolean> {
  return head.commit === commit || (await resolveCommit(git, commit)) !== undefined;
}

/** The existing branch that stops git from making one with this name, if any. */
export function branchInTheWay(branches: ReadonlyMap<string, string>, name: string): string | undefined {
  return [...branches.keys()].find(
    (other) => other === name || other.startsWith(`${name}/`) || name.startsWith(`${other}/`),
  );
}

/** Fails if the ref exists. `mark` becomes the first message in its reflog, as proof of who made it. */
export function createRef(git: Git, ref: string, commit: string, mark: string): Promise<void> {
  return moveRef(git, ref, undefined, commit, mark);
}

/** Fails unless the ref is still at `from`, or without that, does not exist. */
export async function moveRef(
  git: Git,
  ref: string,
  from: string | undefined,
  to: string,
  reason: string,
): Promise<void> {
  await git.run(["update-ref", "--create-reflog", "-m", reason, ref, to, from ?? ""]);
}

/**
 * Whether `createRef` made a branch with this mark. A reflog can expire, and git deletes it before the ref,
 * so without one the tip decides.
 */
export async function bearsMark(git: Git, branch: string, tip: string, mark: string): Promise<boolean> {
  const args = ["log", "--walk-reflogs", "--no-show-signature", "--format=%gs", HEADS + branch, "--"];
  const reflog = await git.lines(args, { accept: [128] });
  return reflog.length > 0 ? reflog.includes(mark) : (await resolveCommit(git, HEADS + branch)) === tip;
}

/** With `tip`, fails unless the ref still points at that commit. */
export async function deleteRef(git: Git, ref: string, tip?: string): Promise<void> {
  await git.run(["update-ref", "--no-deref", "-d", ref, ...(tip ? [tip] : [])]);
}

export interface WorktreeHead extends Head {
  /** In the system's own form, although Git for Windows gives it with forward slashes. */
  path: string;
}

/** The HEAD of each of a repository's worktrees. */
export async function readAllHeads(git: Git): Promise<WorktreeHead[]> {
  const heads: WorktreeHead[] = [];
  for (const field of (await git.fields(["worktree", "list", "--porcelain", "-z"])).map(toText)) {
    const value = field.slice(field.indexOf(" ") + 1);
    const head = heads.at(-1);
    if (!head || field.startsWith("worktree ")) heads.push({ path: normalize(value) });
    else if (field.startsWith("HEAD ") && /[^0]/.test(value)) head.commit = value;
    else if (field.startsWith(`branch ${HEADS}`)) head.branch = value.slice(HEADS.length);
  }
  return heads;
}

export async function checkedOutBranches(git: Git): Promise<Set<string>> {
  return new Set((await readAllHeads(git)).flatMap(({ branch }) => branch ?? []));
}

export async function setRef(git: Git, ref: string, commit: string): Promise<void> {
  await git.run(["update-ref", "--no-deref", ref, commit], { config: ["core.fsync=reference"] });
}

/** The full name of the ref that a revision names, or "" if it is no ref. */
export function readFullName(git: Git, revision: string): Promise<string> {
  const args = ["rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", revision];
  return git.text(args, { accept: [1, 128] });
}

/** The object that each ref names, such as CHERRY_PICK_HEAD or refs/bisect/bad. */
export type OwnRefs = Record<string, string>;

/** A worktree's own refs, in a repository that keeps them in a reftable. */
export async function readOwnReftable(git: Git): Promise<OwnRefs> {
  const own = ["*HEAD", "*MERGE*", "BISECT_*", "refs/bisect", "refs/worktree", "refs/rewritten"];
  const refs = await git.lines([
    "for-each-ref",
    "--include-root-refs",
    "--format=%(objectname) %(refname)",
    ...own,
  ]);
  return Object.fromEntries(refs.map((line) => line.split(" ").reverse()));
}

/** Takes those refs from one state to another, in one transaction. HEAD is left to the caller. */
export async function changeOwnReftable(git: Git, from: OwnRefs = {}, to: OwnRefs = {}): Promise<void> {
  const commands = Object.keys({ ...from, ...to })
    .filter((ref) => ref !== "HEAD" && from[ref] !== to[ref])
    .map((ref) => (to[ref] ? `update ${ref} ${to[ref]}\n` : `delete ${ref}\n`));
  if (commands.length > 0)
    await git.run(["update-ref", "--no-deref", "--stdin"], { input: commands.join("") });
}
