import { constants, copyFileSync, linkSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { indexIn, makeArea, newAreaPath, trash, treeIn } from "../areas.ts";
import type { Budget } from "../capacity/budget.ts";
import type { Context } from "../context.ts";
import { hasCode, messageOf } from "../errors.ts";
import { writeGitFile } from "../git/registration.ts";
import type { CheckoutResult } from "../protocol/results.ts";
import type { Pristine } from "../registry/records.ts";
import type { Survey } from "../registry/sources.ts";
import { exists } from "../system/files.ts";
import { hasMuchToFlush, QUICK_FLUSH_BYTES } from "../system/load.ts";
import { together } from "../system/pace.ts";
import { transfer } from "../system/trees.ts";
import { cloneTemplate } from "./clone.ts";
import { isIntact } from "./integrity.ts";
import { buildPrepared, isPreparedFor, whyUnprepared } from "./prepare.ts";
import { takePrepared, withTemplateLock } from "./prepared.ts";
import type { Source } from "./source.ts";
import { rememberSurvey, surveyCommit } from "./survey.ts";
import { markIndexCurrent, moveTree, writeTree } from "./write.ts";

/** The index that a checkout was handed over with, in its git directory. */
export const PRISTINE_INDEX = "openclaw-pristine-index";

/** Preparing the next checkout waits for about two `git status` in the one just handed over. */
const PAUSE_MS_PER_FILE = 0.007;

/** A checkout in the making, in an area that the journal owns. */
export interface Job {
  source: Source;
  budget: Budget;
  area: string;
}

/** Files in the job's area, at the commit of the survey. */
export interface Filled {
  method: Exclude<CheckoutResult["method"], "existing">;
  survey: Survey;
}

function emptyArea(ctx: Context, { source, area }: Job): void {
  if (exists(treeIn(area)) || exists(indexIn(area))) {
    const refuse = newAreaPath(source.root, "trash");
    ctx.registry.scratch.hold(refuse);
    renameSync(area, refuse);
    trash(ctx, refuse);
  }
  if (!exists(area)) makeArea(area);
}

/** Tries a faster way than git. When it fails or has doubts, the area is left empty for the next way. */
async function attempt(
  ctx: Context,
  job: Job,
  way: () => Promise<Filled | undefined>,
): Promise<Filled | undefined> {
  try {
    const filled = await way();
    if (filled) return filled;
  } catch (error) {
    if (hasCode(error, "aborted", "timeout", "no-space")) throw error;
    ctx.report({ step: "checkout", message: `A prepared checkout could not be used: ${messageOf(error)}` });
  }
  emptyArea(ctx, job);
  return undefined;
}

async function fromSpare(ctx: Context, { source, budget, area }: Job): Promise<Filled | undefined> {
  const offered = ctx.registry.sources.prepared(source, "spare");
  const isWatched = offered && ctx.watches.get(offered.area)?.isQuiet(treeIn(offered.area));
  // Checking a Btrfs seal flushes the whole volume, where a new snapshot would flush only the template.
  if (source.backend === "btrfs" && !isWatched && hasMuchToFlush()) return undefined;
  const spare = takePrepared(ctx, source, "spare");
  if (!spare) return undefined;
  try {
    renameSync(spare.area, area);
    ctx.registry.scratch.forget(spare.area);
    const watch = ctx.watches.get(spare.area);
    const [intact] = await together([
      isIntact(ctx, source, { ...spare, area }, { watch }),
      budget.checkClone(spare),
    ]);
    return intact ? { method: "prepared", survey: spare } : undefined;
  } catch (error) {
    trash(ctx, spare.area);
    throw error;
  } finally {
    ctx.watches.end(spare.area);
  }
}

async function fromTemplate(ctx: Context, { source, budget, area }: Job): Promise<Filled | undefined> {
  const survey = await cloneTemplate(ctx, source, budget, area);
  return survey && { method: "clone", survey };
}

/** Takes the spare, or else clones the template. It needs no commit yet, so it can overlap the fetch. */
export async function takeReady(ctx: Context, job: Job): Promise<Filled | undefined> {
  const { source } = job;
  if (!source.plainBecause) ctx.registry.sources.use(source, source.repo.gitDir, ctx.now());
  const spare = source.plainBecause ? undefined : await attempt(ctx, job, () => fromSpare(ctx, job));
  return spare ?? attempt(ctx, job, () => fromTemplate(ctx, job));
}

async function moved(job: Job, filled: Filled | undefined, commit: string): Promise<Filled | undefined> {
  const survey = filled && (await moveTree(job.source, job.budget, job.area, filled.survey, commit));
  return survey && { ...filled, survey };
}

/**
 * On Btrfs the first checkout is written as the template, and shared from the start. But a snapshot waits
 * for its source to reach the disk, so a large tree that only one create wants is left to git.
 */
async function throughNewTemplate(ctx: Context, job: Job, commit: string): Promise<Filled | undefined> {
  const { source, budget } = job;
  const { bytes } = await surveyCommit(ctx, source, commit);
  const creates = ctx.registry.records
    .inRepository(source.commonDir)
    .filter(({ state }) => state === "creating");
  if (creates.length <= 1 && bytes > QUICK_FLUSH_BYTES) return undefined;
  const built = await withTemplateLock(ctx, source, async () => {
    const current = ctx.registry.sources.prepared(source, "template");
    if (current?.commit === commit && current.policy === source.policy) return current;
    ctx.report({ step: "checkout", message: "Writing the template" });
    return buildPrepared(ctx, { source, budget, role: "template", commit }, { isAwaited: true });
  });
  return built && moved(job, await fromTemplate(ctx, job), commit);
}

async function throughGit(ctx: Context, job: Job, commit: string, gitDir: string): Promise<Filled> {
  const { source, budget, area } = job;
  const survey = await surveyCommit(ctx, source, commit);
  await budget.check(survey);
  ctx.report({ step: "checkout", message: `Checking out ${survey.files} files` });
  if (source.sparse) {
    mkdirSync(join(gitDir, "info"), { recursive: true });
    writeFileSync(join(gitDir, "info", "sparse-checkout"), source.sparse.patterns, "latin1");
  }
  await writeTree(source, area, commit, gitDir);
  return { method: "git", survey };
}

/** Moves an index file into a git directory, as both its index and its pristine index. */
export async function installIndex(file: string, gitDir: string): Promise<void> {
  const [index, pristineIndex] = [join(gitDir, "index"), join(gitDir, PRISTINE_INDEX)];
  await transfer(file, index, `${index}.lock`);
  try {
    // git replaces the index and never rewrites it, so a second name keeps this one as it is.
    linkSync(index, pristineIndex);
  } catch {
    copyFileSync(index, pristineIndex, constants.COPYFILE_FICLONE);
  }
}

/** Joins the files to their git directory. From here on, any change to them shows. */
async function attach(area: string, gitDir: string): Promise<number> {
  writeGitFile(treeIn(area), gitDir);
  const since = markIndexCurrent(area);
  await installIndex(indexIn(area), gitDir);
  return since;
}

/** Completes the checkout of a commit in the job's area, by the quickest way that is certain to equal git's. */
export async function checkOut(
  ctx: Context,
  job: Job,
  ready: Filled | undefined,
  commit: string,
  gitDir: string,
): Promise<Filled & { pristine: Pristine }> {
  let filled = await attempt(ctx, job, () => moved(job, ready, commit));
  if (job.source.backend === "btrfs")
    filled ??= await attempt(ctx, job, () => throughNewTemplate(ctx, job, commit));
  filled ??= await throughGit(ctx, job, commit, gitDir);
  return {
    ...filled,
    pristine: { commit, since: await attach(job.area, gitDir), sparse: job.source.sparse },
  };
}

/** Asks the background to get ready for the next checkout, unless it has no need to. */
export function prepareNext(ctx: Context, source: Source, survey: Survey): void {
  if (source.plainBecause) return;
  rememberSurvey(ctx, source, survey);
  if (whyUnprepared(source, survey) || isPreparedFor(ctx, source, survey)) return;
  ctx.registry.sources.set(source, "wanted", survey.commit);
  ctx.requestBackground(survey.files * PAUSE_MS_PER_FILE);
}
