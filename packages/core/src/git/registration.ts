import { randomUUID } from "node:crypto";
import { copyFileSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { exists, readIfPresent, replaceFile, statOf } from "../system/files.ts";
import { isAtOrBelow } from "../system/paths.ts";
import { withForwardSlashes } from "../system/platform.ts";
import { deleteEntry } from "../system/trees.ts";
import { shareCryptKeys } from "./crypt.ts";
import { linkOwnRefs, refStorageOf, unlinkOwnRefs } from "./ref-storage.ts";
import { HEADS, type Head } from "./refs.ts";
import { prepareRelativeLinks } from "./relative-links.ts";
import { isEnabled, type Repository } from "./repository.ts";
import type { Git } from "./run.ts";
import { shareEntry, shareRegistration } from "./sharing.ts";

// A linked worktree's git directory, as gitrepository-layout(5) gives it. We write it ourselves:
// `git worktree add` wants the final path at once, and when killed leaves a HEAD that fails fsck.

export interface Registration {
  gitDir: string;
  path: string;
}

const OPENCLAW_REASON = /^openclaw pid=(\d+)$/;
/** A copy of the reason in `locked`, which tells our lock from stock OpenClaw's. */
export const OUR_LOCK_COPY = "openclaw-locked";

/**
 * git names a registration after its checkout's folder. The suffix keeps git from giving our name to another
 * worktree while ours is removed.
 */
export function newGitDirPath(commonDir: string, name: string, id: string = randomUUID()): string {
  return join(commonDir, "worktrees", `${name}-${id.slice(0, 8)}`);
}

export async function register(repo: Repository, place: Registration, head: Head): Promise<void> {
  const { gitDir } = place;
  const isRelative = await prepareRelativeLinks(repo);
  if (mkdirSync(dirname(gitDir), { recursive: true })) shareEntry(repo.config, dirname(gitDir));
  mkdirSync(gitDir, { recursive: true });
  // Without the lock, a prune would take a registration whose checkout is not in place yet.
  writeGitLock(gitDir, process.pid);
  writeFileSync(join(gitDir, "commondir"), "../..\n");
  linkOwnRefs(repo, gitDir);
  if (refStorageOf(repo).isReftable) {
    mkdirSync(join(gitDir, "reftable"), { recursive: true });
    mkdirSync(join(gitDir, "refs"), { recursive: true });
    writeFileSync(join(gitDir, "refs", "heads"), "this repository uses the reftable format\n");
    writeFileSync(join(gitDir, "HEAD"), `ref: ${HEADS}.invalid\n`);
    await setHead(repo.git.with({ gitDir }), head);
  } else {
    writeFileSync(join(gitDir, "HEAD"), head.branch ? `ref: ${HEADS}${head.branch}\n` : `${head.commit}\n`);
  }
  shareRegistration(repo.config, gitDir);
  shareCryptKeys(repo, gitDir);
  // This comes last, because git passes over a registration that has no `gitdir` file.
  pointAtCheckout(place, isRelative);
}

export async function setHead(git: Git, { branch, commit }: Head): Promise<void> {
  await git.run(
    branch ? ["symbolic-ref", "HEAD", HEADS + branch] : ["update-ref", "--no-deref", "HEAD", `${commit}`],
  );
}

/** Copies the source's own settings, sparse checkout among them, as `git worktree add` does. */
export async function inheritWorktreeConfig(repo: Repository, gitDir: string): Promise<void> {
  const [from, to] = [join(repo.gitDir, "config.worktree"), join(gitDir, "config.worktree")];
  if (!isEnabled(repo.config, "extensions.worktreeconfig") || !exists(from)) return;
  copyFileSync(from, to);
  for (const key of ["core.bare", "core.worktree"].filter((key) => repo.config.has(key))) {
    await repo.git.run(["config", "--file", to, "--unset-all", key], { accept: [5] });
  }
}

/** Does nothing if the directory now belongs to a checkout at another path. */
export async function unregister({ gitDir, path }: Registration): Promise<void> {
  const owner = registeredPath(gitDir);
  if (owner && owner !== path && claimedGitDir(owner) === gitDir) return;
  rmSync(join(gitDir, "gitdir"), { force: true });
  unlinkOwnRefs(gitDir);
  await deleteEntry(gitDir);
}

function hasRelativeLinks(gitDir: string): boolean {
  const target = readIfPresent(join(gitDir, "gitdir"));
  return Boolean(target && !isAbsolute(target));
}

export function pointAtCheckout({ gitDir, path }: Registration, isRelative = hasRelativeLinks(gitDir)): void {
  const target = join(isRelative ? relative(gitDir, path) : path, ".git");
  replaceFile(join(gitDir, "gitdir"), `${withForwardSlashes(target)}\n`);
}

/**
 * A checkout has an absolute path in its `.git` file while it is made, since a relative one would lead nowhere from
 * there. This makes it relative if the registration's is, just before `tree` is moved to the checkout's path.
 */
export function matchGitFile(tree: string, { gitDir, path }: Registration): void {
  if (!hasRelativeLinks(gitDir) || !statOf(join(tree, ".git"))?.isFile()) return;
  writeGitFile(tree, relative(path, gitDir));
}

export function writeGitFile(tree: string, gitDir: string): void {
  writeFileSync(join(tree, ".git"), `gitdir: ${withForwardSlashes(gitDir)}\n`);
}

/** The branch that a git directory has checked out, if its HEAD is a plain file that says so. Starts no process. */
export function readHeadFile(gitDir: string): string | undefined {
  return readIfPresent(join(gitDir, "HEAD"))?.match(/^ref: refs\/heads\/(.+)/)?.[1];
}

/**
 * Where git believes the checkout to be. If the git directory has been moved, `home` is its usual place, from which
 * a relative path starts.
 */
export function registeredPath(gitDir: string, home = gitDir): string | undefined {
  const target = readIfPresent(join(gitDir, "gitdir"))?.trimEnd();
  return target ? dirname(resolve(home, target)) : undefined;
}

/**
 * What a checkout's `.git` file claims. Anything in the checkout can write it, so it is not to be trusted.
 * If the checkout is not at its path yet, `home` is that path, from which a relative one starts.
 */
export function claimedGitDir(tree: string, home = tree): string | undefined {
  const file = join(tree, ".git");
  const target = statOf(file)?.isFile() ? readIfPresent(file)?.match(/^gitdir: (.+)/)?.[1] : undefined;
  return target && resolve(home, target);
}

/**
 * The git directory that the `.git` file claims, but only if that lies outside the checkout and points back at it.
 * Something that can write only inside the checkout cannot arrange that.
 */
export function confirmedGitDir(tree: string): string | undefined {
  const claimed = claimedGitDir(tree);
  if (!claimed || registeredPath(claimed) !== tree) return undefined;
  const gitDir = realpathSync.native(claimed);
  return isAtOrBelow(tree, gitDir) ? undefined : gitDir;
}

export interface GitLock {
  reason: string;
  /** Set when the reason has OpenClaw's form, which stock OpenClaw writes too. */
  pid?: number;
  /** We wrote it. The registry then says whether it still counts, since its pid may be another container's. */
  isOurs: boolean;
  writtenAt: number;
}

export function readGitLock(gitDir: string): GitLock | undefined {
  const file = join(gitDir, "locked");
  const writtenAt = statOf(file)?.mtimeMs;
  const reason = writtenAt === undefined ? undefined : readIfPresent(file)?.trim();
  if (writtenAt === undefined || reason === undefined) return undefined;
  const pid = reason.match(OPENCLAW_REASON)?.[1];
  const isOurs = pid !== undefined && readIfPresent(join(gitDir, OUR_LOCK_COPY)) === reason;
  return { reason, pid: pid === undefined ? undefined : Number(pid), isOurs, writtenAt };
}

/** Takes or passes on the lock. One whose reason is not OpenClaw's stays as it is. */
export function writeGitLock(gitDir: string, pid: number): void {
  const lock = readGitLock(gitDir);
  if (lock && lock.pid === undefined) return;
  writeFileSync(join(gitDir, OUR_LOCK_COPY), `openclaw pid=${pid}`);
  replaceFile(join(gitDir, "locked"), `openclaw pid=${pid}`);
}

export function clearGitLock(gitDir: string): void {
  if (readGitLock(gitDir)?.pid !== undefined) rmSync(join(gitDir, "locked"), { force: true });
  // A process that is killed in `writeGitLock` leaves `locked.lock`.
  for (const name of ["locked.lock", OUR_LOCK_COPY]) rmSync(join(gitDir, name), { force: true });
}
