// The repositories that a server was started for. Every worktree and folder that a client names goes through here,
// and the method then gets the id or the real path that was checked, never the client's own text.

import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import {
  type RepositoryLocation,
  toWorktreeError,
  type Worktree,
  WorktreeError,
  type Worktrees,
} from "@openclaw/worktrees-core";
import { confine } from "@openclaw/worktrees-core/gateway";

export class Confinement {
  readonly #worktrees: Worktrees;
  readonly #repositories: RepositoryLocation[];
  readonly #repoRoots: string[];
  readonly #cwd: string;

  /** A client's relative path will start from `cwd`. */
  static async open(worktrees: Worktrees, folders: string[], cwd: string): Promise<Confinement> {
    return new Confinement(
      worktrees,
      await Promise.all(folders.map((path) => worktrees.locate({ path }))),
      cwd,
    );
  }

  private constructor(worktrees: Worktrees, repositories: RepositoryLocation[], cwd: string) {
    this.#worktrees = worktrees;
    this.#repositories = repositories;
    // If the git directory lies apart from the main checkout, a record made from a linked worktree names the directory.
    this.#repoRoots = repositories.flatMap(({ repoRoot, commonDir }) => [repoRoot, commonDir]);
    this.#cwd = cwd;
  }

  /** For each repository, the checkout that was named at the start, or the main one if that has been removed. */
  get checkouts(): string[] {
    const distinct = new Map(this.#repositories.map((each) => [each.commonDir, each]));
    return Array.from(distinct.values(), ({ checkoutRoot, repoRoot }) =>
      existsSync(checkoutRoot) ? checkoutRoot : repoRoot,
    );
  }

  includes({ repoRoot }: Worktree): boolean {
    return this.#repoRoots.includes(repoRoot);
  }

  /** The id of the worktree that a text names. One of another repository is not found. */
  async findId(text: string): Promise<string> {
    return (await this.#worktrees.get({ id: text, cwd: this.#cwd, repoRoots: this.#repoRoots })).id;
  }

  /** The root of the checkout that holds a folder. With one repository, the folder may be left out. */
  async findCheckout(folder: string | undefined): Promise<string> {
    if (folder === undefined) return this.#onlyCheckout();
    const managed = (await this.#worktrees.list()).filter(
      (each) => this.includes(each) && each.status === "active",
    );
    const places = [
      ...this.#repositories.flatMap(({ checkoutRoot, repoRoot }) => [checkoutRoot, repoRoot]),
      ...managed.map(({ path }) => path),
    ];
    // The place is checked first, so that git never starts in a folder outside, nor reads its settings.
    const path = folder.includes("\0") ? undefined : await confine(resolve(this.#cwd, folder), places);
    const found = path === undefined ? undefined : await this.#worktrees.locate({ path });
    // A folder inside may belong to a submodule or a nested repository.
    const isOurs = this.#repositories.some(({ commonDir }) => commonDir === found?.commonDir);
    if (found && isOurs && (await confine(found.checkoutRoot, places))) return found.checkoutRoot;
    throw new WorktreeError(
      "invalid-argument",
      `${JSON.stringify(folder)} is outside the repositories that this server was started for.`,
      `Use a folder of ${this.checkouts.join(" or ")}.`,
    );
  }

  /** A worktree's id, or else the root of the checkout that a path lies in. */
  findSource(text: string): Promise<string> {
    return this.findId(text).catch((error) => {
      const isPath = isAbsolute(text) || text.startsWith(".");
      if (isPath && toWorktreeError(error).code === "not-found") return this.findCheckout(text);
      throw error;
    });
  }

  #onlyCheckout(): string {
    const [only, ...others] = this.checkouts;
    if (only && others.length === 0) return only;
    const hint = `Give one of these as repoRoot: ${this.checkouts.join(", ")}`;
    throw new WorktreeError("invalid-argument", "This server has several repositories.", hint);
  }
}
