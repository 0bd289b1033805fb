// Giving a project its `.worktreeinclude` and its setup script:
// 1. Look at the source's lockfiles, its ignored settings and its folders of dependencies.
// 2. Write each of the two files that has something to say, unless anything is at its path already.
// 3. Warn of what a new checkout would still lack.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { InitFile, InitInput, InitResult } from "../api.ts";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { openRepository, type Repository } from "../git/repository.ts";
import { listSome } from "../protocol/lists.ts";
import { type Project, readProject } from "../provision/init/project.ts";
import { manifestFor, setupScriptFor } from "../provision/init/texts.ts";
import { scriptPath } from "../provision/script-file.ts";
import { manifestPath, selectProvisioned } from "../provision/select.ts";
import { ancestorsOf, type BytePath, isWithin, toBytes, toText } from "../system/byte-path.ts";
import { exists, leadsToDirectory } from "../system/files.ts";
import { TreeView } from "../system/tree-view.ts";

function warnOf(ctx: Context, paths: BytePath[], sentence: (names: string) => string): void {
  if (paths.length > 0) ctx.warnings.push(sentence(listSome(paths.map(toText))));
}

/** A line of a UTF-8 file cannot name every path. */
function withoutUnnameable(ctx: Context, project: Project): Project {
  const isNameable = (path: BytePath): boolean => !/[\r\n]/.test(path) && toBytes(toText(path)) === path;
  const { installs, settings, dependencies } = project;
  warnOf(
    ctx,
    [...installs.map(({ lockfile }) => lockfile), ...settings, ...dependencies].filter(
      (path) => !isNameable(path),
    ),
    (names) => `Left out, because their names have a line break or are not UTF-8: ${names}.`,
  );
  return {
    ...project,
    installs: installs.filter(({ lockfile }) => isNameable(lockfile)),
    settings: settings.filter(isNameable),
    dependencies: dependencies.filter(isNameable),
  };
}

async function warnOfUnlisted(ctx: Context, repo: Repository, project: Project): Promise<void> {
  const selected = new Set((await selectProvisioned(ctx, repo)).paths);
  const [inPart, view] = [ancestorsOf(selected), new TreeView(repo.sourceRoot)];
  const unlisted = [...project.settings, ...project.dependencies].filter(
    (path) => view.stat(path) && !isWithin(selected, path) && !inPart.has(path),
  );
  warnOf(
    ctx,
    unlisted,
    (names) => `Your .worktreeinclude does not name ${names}. Add what a worktree needs.`,
  );
}

function planFile(path: string, content: string | undefined): InitFile[] {
  if (content === undefined) return [];
  if (exists(dirname(path)) && !leadsToDirectory(dirname(path))) {
    const message = `${dirname(path)} is not a folder, so nothing was written.`;
    throw new WorktreeError("path-exists", message, "Move it away, then try again.");
  }
  return [{ path, content, outcome: exists(path) ? "exists" : "planned" }];
}

function writeNew(file: InitFile): InitFile {
  if (file.outcome === "exists") return file;
  mkdirSync(dirname(file.path), { recursive: true });
  writeFileSync(file.path, file.content, { flag: "wx", mode: file.content.startsWith("#!") ? 0o777 : 0o666 });
  return { ...file, outcome: "written" };
}

export async function init(ctx: Context, { repoRoot, dryRun }: InitInput): Promise<InitResult> {
  const repo = await openRepository(ctx.git, repoRoot);
  const { sourceRoot } = repo;
  if (sourceRoot === repo.commonDir) {
    const message = `${sourceRoot} is a bare repository, and has no files to look at.`;
    throw new WorktreeError("invalid-argument", message, "Run init in one of its checkouts.");
  }
  const project = withoutUnnameable(ctx, await readProject(repo));
  const files = [
    ...planFile(manifestPath(sourceRoot), manifestFor(project)),
    ...planFile(scriptPath(sourceRoot, "setup"), setupScriptFor(project)),
  ];

  if (exists(manifestPath(sourceRoot))) await warnOfUnlisted(ctx, repo, project);
  warnOf(
    ctx,
    project.exposed,
    (names) => `git does not ignore ${names}, so no worktree can get a copy. Mend .gitignore.`,
  );
  return { files: dryRun ? files : files.map(writeNew), warnings: ctx.warnings };
}
