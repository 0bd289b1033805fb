import { lstatSync } from "node:fs";
import { cloneTree } from "@openclaw/worktrees-native-clone";
import type { Job } from "../checkout/checkout.ts";
import { IndexFile } from "../checkout/index-file.ts";
import type { Context } from "../context.ts";
import { indexIn, treeIn } from "../directories.ts";
import type { Contents, Prepared } from "../registry/pools.ts";
import { below } from "../system/byte-path.ts";
import { waitForAll } from "../system/tasks.ts";
import { yielder } from "../system/yield.ts";
import { isIntact, mayServe } from "./integrity.ts";
import { dropPrepared, templateOf, withTemplateLock } from "./prepared.ts";

async function followClones(ctx: Context, index: IndexFile, tree: string): Promise<void> {
  const yieldIfDue = yielder(ctx.signal);
  for (const entry of index.checkedOut()) {
    index.setClone(entry, lstatSync(below(tree, entry.path), { bigint: true }));
    await yieldIfDue();
  }
}

/** Clones the template, at whatever commit it is, into an empty directory. A damaged template is dropped. */
export async function cloneTemplate(
  ctx: Context,
  { profile, budget, directory }: Job,
): Promise<Contents | undefined> {
  const { backend } = profile;
  if (!backend) return undefined;
  const clone = async (): Promise<{ template: Prepared; index: IndexFile } | undefined> => {
    const template = templateOf(ctx, profile);
    if (template && mayServe(profile, template)) {
      await budget.checkClone(template);
      const [index] = await waitForAll([
        IndexFile.read(indexIn(template.directory), template.commit),
        cloneTree(treeIn(template.directory), treeIn(directory), backend, { background: ctx.isBackground }),
      ]);
      // The template is checked after the clone, so that an edit made during the clone is seen too.
      if (await isIntact(ctx, profile, template, { justCloned: true })) return { template, index };
    }
    if (template) dropPrepared(ctx, template);
    return undefined;
  };
  // Under the lock, a create would wait for the background, which a busy machine hardly lets run. It needs none:
  // only a refill changes a template in place, and it is that refill.
  const cloned = await (ctx.isBackground ? clone() : withTemplateLock(ctx, profile, clone));
  if (!cloned) return undefined;
  // A Btrfs clone keeps inode numbers and times, so only the other back ends need the index corrected.
  if (backend !== "btrfs") await followClones(ctx, cloned.index, treeIn(directory));
  await cloned.index.write(indexIn(directory));
  return { ...cloned.template, isClone: true };
}
