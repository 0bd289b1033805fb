import { constants } from "node:fs";
import { copyFile } from "node:fs/promises";
import { cloneTree } from "@openclaw/worktrees-native-clone";
import type { Budget } from "../capacity/budget.ts";
import type { Context } from "../context.ts";
import { indexIn, treeIn } from "../directories.ts";
import type { CheckoutEstimate } from "../registry/pools.ts";
import { waitForAll } from "../system/tasks.ts";
import { yielder } from "../system/yield.ts";
import { isIntact, mayServe } from "./integrity.ts";
import { dropPrepared, withTemplateLock } from "./prepared.ts";
import type { Profile } from "./profile.ts";
import { restampIndex } from "./restamp.ts";

/** Clones the template, at whatever commit it is, into an empty directory. A damaged template is dropped. */
export async function cloneTemplate(
  ctx: Context,
  profile: Profile,
  budget: Budget,
  directory: string,
): Promise<CheckoutEstimate | undefined> {
  const { backend } = profile;
  if (!backend) return undefined;
  const cloned = await withTemplateLock(ctx, profile, async () => {
    const template = ctx.registry.pools.prepared(profile, "template");
    if (template && mayServe(profile, template)) {
      await budget.checkClone(template);
      await waitForAll([
        cloneTree(treeIn(template.directory), treeIn(directory), backend, { background: ctx.isBackground }),
        copyFile(indexIn(template.directory), indexIn(directory), constants.COPYFILE_FICLONE),
      ]);
      // The template is checked after the clone, so that an edit made during the clone is seen too.
      if (await isIntact(ctx, profile, template, { justCloned: true })) return template;
    }
    dropPrepared(ctx, profile, "template");
    return undefined;
  });
  // A Btrfs clone keeps inode numbers and times, so only the other back ends need the index corrected.
  if (cloned && backend !== "btrfs")
    await restampIndex(indexIn(directory), treeIn(directory), cloned.commit, yielder(ctx.signal));
  return cloned;
}
