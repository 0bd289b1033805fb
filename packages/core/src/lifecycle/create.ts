import type { CreateInput } from "../api.ts";
import { rootOf, treeIn } from "../areas.ts";
import { Budget, estimateSetup } from "../capacity/budget.ts";
import { type Claim, withClaim } from "../capacity/claim.ts";
import { type Base, defaultBase, givenBase } from "../checkout/base.ts";
import { checkOut, prepareNext, takeReady } from "../checkout/checkout.ts";
import { openSource, sparseOf } from "../checkout/source.ts";
import { type Context, worktreeGit } from "../context.ts";
import { throwIfAborted } from "../errors.ts";
import { createRef, readBranches, resolveCommit } from "../git/refs.ts";
import { inheritWorktreeConfig, register } from "../git/registration.ts";
import { openRepository, type Repository, realFolder } from "../git/repository.ts";
import { present } from "../inspect/present.ts";
import { findNamed } from "../inspect/source.ts";
import type { CheckoutResult } from "../protocol/results.ts";
import { provision } from "../provision/copy.ts";
import { findScript, runScript } from "../provision/scripts.ts";
import { selectProvisioned } from "../provision/select.ts";
import type { Row } from "../registry/records.ts";
import { together } from "../system/pace.ts";
import { finishCreate } from "./finish.ts";
import { checkName } from "./names.ts";
import { markOf, newOperation, type Operation, record, withRepositoryLock } from "./operation.ts";
import { requireOwner } from "./owner.ts";
import { publish } from "./place.ts";
import { perform, withLocked } from "./recovery.ts";
import { newRow, requireFreeBranch, requireFreeName, reserveName } from "./reserve.ts";
import { revive } from "./restore.ts";

export async function create(ctx: Context, input: CreateInput): Promise<CheckoutResult> {
  if (input.name !== undefined) checkName(input.name);
  const here = ctx.git.with({ cwd: realFolder(input.repoRoot) });
  const [repo, commit, firstBranches] = await together([
    openRepository(ctx.git, input.repoRoot),
    input.baseRef ? resolveCommit(here, input.baseRef) : undefined,
    readBranches(here, ["openclaw"]),
  ]);

  // Goes round again when another process takes the name, or gives it up, while we look.
  for (let branches = firstBranches; ; branches = await readBranches(repo.git, ["openclaw"])) {
    const existing = input.name && (await findNamed(ctx, repo, input.name));
    if (existing) {
      const reused = await withLocked(ctx, existing.id, async (row) => row && reuse(ctx, row, input));
      if (reused) return reused;
      continue;
    }
    const base = input.baseRef === undefined ? undefined : givenBase(repo, input.baseRef, commit);
    const row = newRow(ctx, repo, input, branches);
    const created = await withLocked(ctx, row.id, async () => {
      const operation = newOperation(row, "create");
      if (!reserveName(ctx, operation)) return undefined;
      return perform(ctx, operation, async () => {
        await requireFreeName(repo, row, branches);
        return withClaim(ctx, "checkout", (claim) => build(ctx, operation, repo, base, claim));
      });
    });
    if (created) return created;
  }
}

async function build(
  ctx: Context,
  operation: Operation,
  repo: Repository,
  given: Base | undefined,
  claim: Claim,
): Promise<CheckoutResult> {
  const { row, intent } = operation;
  const root = rootOf(row);
  const script = row.setup === "pending" ? findScript(repo.sourceRoot, "setup") : undefined;
  const budget = new Budget(ctx, claim, repo, root);
  const [source, selection, setupBytes] = await together([
    openSource(ctx, repo, root, sparseOf(repo)),
    selectProvisioned(ctx, repo),
    script ? estimateSetup(repo) : 0,
  ]);
  Object.assign(budget, { extraBytes: selection.bytes, setupBytes });
  await budget.check();

  const job = { source, budget, area: intent.area };
  const [ready] = await together([takeReady(ctx, job), makeBranch(ctx, operation, repo, given)]);
  const { method, survey, pristine } = await checkOut(ctx, job, ready, row.baseCommit, row.gitDir);

  if (selection.paths.length > 0) {
    await budget.check();
    ctx.report({ step: "provision", message: `Copying ${selection.paths.length} files from the source` });
    await provision(ctx, row, treeIn(intent.area), selection.paths);
    budget.extraBytes = 0;
  }
  throwIfAborted(ctx.signal);
  record(ctx, operation, { step: "published" }, () => ctx.registry.records.update(row, { pristine }));
  publish(operation);

  if (script) {
    await budget.check();
    record(ctx, operation, { step: "setup" });
    await runScript(ctx, row, "setup", script);
    budget.setupBytes = 0;
    await budget.check();
  }
  prepareNext(ctx, source, survey);
  await finishCreate(ctx, operation, row.setup === "pending" ? "done" : "denied");
  return { ...present(row), method, warnings: ctx.warnings };
}

async function makeBranch(
  ctx: Context,
  operation: Operation,
  repo: Repository,
  given: Base | undefined,
): Promise<void> {
  const { row } = operation;
  const base = given ?? (await defaultBase(ctx, repo));
  record(ctx, operation, { step: "registered", branches: [{ name: row.branch, tip: base.baseCommit }] }, () =>
    ctx.registry.records.update(row, base),
  );
  await withRepositoryLock(ctx, row, () => register(repo, row, { branch: row.branch }));
  await inheritWorktreeConfig(repo, row.gitDir);
  // Through HEAD, so that the worktree gets its reflog too.
  await createRef(worktreeGit(ctx, row), "HEAD", base.baseCommit, markOf(operation)).catch(async (error) => {
    await requireFreeBranch(repo, row);
    throw error;
  });
}

/** The same name again gives the same worktree, restored if need be. */
async function reuse(ctx: Context, row: Row, input: CreateInput): Promise<CheckoutResult> {
  requireOwner(row, input.owner);
  const result = await revive(ctx, row, { runSetup: input.runSetup === true });
  if (input.baseRef && input.baseRef !== row.baseRef) {
    ctx.warnings.push(`${row.name} already exists, from ${row.baseRef}, so ${input.baseRef} was not used.`);
  }
  if (row.setup === "pending" && input.runSetup) {
    const script = findScript(row.sourceRoot, "setup");
    if (script) await runScript(ctx, row, "setup", script);
    ctx.registry.records.update(row, { setup: "done" });
  }
  return result;
}
