// Going through the submodules of a checkout that the source has initialised, and that have no repository yet.

import { join, relative } from "node:path";
import type { Context } from "../context.ts";
import { hasCode, messageOf } from "../errors.ts";
import { GITLINK, readEntries } from "../git/entries.ts";
import { isGitDirectory, type Repository } from "../git/repository.ts";
import { listInitialised, readSubmoduleNames } from "../git/submodule.ts";
import type { Row } from "../registry/records.ts";
import { toBytes, toText } from "../system/byte-path.ts";
import { exists, statOf } from "../system/files.ts";
import { forEachAtOnce } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import { deleteTree } from "../system/trees.ts";

const CONCURRENT_SUBMODULES = 4;

/** The worktree, or a submodule in it. */
interface Checkout {
  gitDir: string;
  /** Where its files will be, which is where the links between it and its git directory start from. */
  path: string;
  /** Where its files are now. */
  tree: string;
}

/** A checkout whose submodules are next, and the repository in the source that matches it. */
interface Parent extends Checkout {
  source: Repository;
}

export interface Submodule extends Checkout {
  commit: string;
  /** The repositories in the source that may have the commit. */
  candidates: string[];
}

/** A repository inside a linked worktree's files is no candidate, since an agent may have written its settings. */
function listCandidates({ gitDir, commonDir, repoRoot }: Repository, name: string, path: string): string[] {
  const places = [
    join(gitDir, "modules", name),
    join(commonDir, "modules", name),
    join(repoRoot, path, ".git"),
  ];
  return [...new Set(places)].filter(isGitDirectory);
}

/** The initialised submodules that have a directory in the checkout. A sparse checkout may lack some. */
async function listSubmodules(ctx: Context, { source, gitDir, path, tree }: Parent): Promise<Submodule[]> {
  const [initialised, gitmodules] = [listInitialised(source), join(tree, ".gitmodules")];
  if (initialised.size === 0 || !statOf(gitmodules)?.isFile()) return [];
  const [git, view] = [ctx.git.with({ gitDir, workTree: tree }), new TreeView(tree)];
  const names = await readSubmoduleNames(git, gitmodules);
  const paths = [...names.keys()].map(toBytes).filter((one) => !/(^|\/)\.\.(\/|$)|^\//.test(one));
  return (await readEntries(git, new Set(paths))).flatMap((entry) => {
    const inside = toText(entry.path);
    const name = names.get(inside) ?? "";
    if (entry.mode !== GITLINK || entry.stage || !initialised.has(name) || !view.isDirectory(entry.path))
      return [];
    return {
      gitDir: join(gitDir, "modules", name),
      path: join(path, inside),
      tree: join(tree, inside),
      commit: entry.oid,
      candidates: listCandidates(source, name, inside),
    };
  });
}

/** Does `work` for each submodule that `isDue`, and goes on into those. A failure leaves no repository behind. */
export async function eachSubmodule(
  ctx: Context,
  row: Row,
  parent: Parent,
  { isDue, work }: { isDue(submodule: Submodule): boolean; work(submodule: Submodule): Promise<Repository> },
): Promise<void> {
  function warn({ path }: Checkout, error: unknown): never[] {
    if (hasCode(error, "aborted", "no-space")) throw error;
    ctx.warnings.push(
      `${path === row.path ? "The submodules" : `The submodule ${relative(row.path, path)}`} could not be made ready: ${messageOf(error)}. In ${row.path}, run: git submodule update --init --recursive`,
    );
    return [];
  }
  const submodules = await listSubmodules(ctx, parent).catch((error) => warn(parent, error));
  async function visit(submodule: Submodule): Promise<void> {
    if (submodule.candidates.length === 0 || exists(submodule.gitDir) || !isDue(submodule)) return;
    const source = await work(submodule).catch(async (error) => {
      await deleteTree(submodule.gitDir);
      return void warn(submodule, error);
    });
    if (source) await eachSubmodule(ctx, row, { ...submodule, source }, { isDue, work });
  }
  await forEachAtOnce(submodules, CONCURRENT_SUBMODULES, visit);
}
