import { constants } from "node:fs";
import { copyFile } from "node:fs/promises";
import { cloneTree } from "@openclaw/worktrees-native-clone";
import { indexIn, treeIn } from "../areas.ts";
import type { Budget } from "../capacity/budget.ts";
import type { Context } from "../context.ts";
import type { Survey } from "../registry/sources.ts";
import { pacer, together } from "../system/pace.ts";
import { isIntact, mayServe } from "./integrity.ts";
import { dropPrepared, withTemplateLock } from "./prepared.ts";
import { restampIndex } from "./restamp.ts";
import type { Source } from "./source.ts";

/** Clones the template, at whatever commit it is, into an empty area. A damaged template is dropped. */
export async function cloneTemplate(
  ctx: Context,
  source: Source,
  budget: Budget,
  area: string,
): Promise<Survey | undefined> {
  const { backend } = source;
  if (!backend) return undefined;
  const cloned = await withTemplateLock(ctx, source, async () => {
    const template = ctx.registry.sources.prepared(source, "template");
    if (template && mayServe(source, template)) {
      await budget.checkClone(template);
      await together([
        cloneTree(treeIn(template.area), treeIn(area), backend, { background: ctx.git.options.lowPriority }),
        copyFile(indexIn(template.area), indexIn(area), constants.COPYFILE_FICLONE),
      ]);
      // Checked afterwards, so that it covers an edit made during the clone too.
      if (await isIntact(ctx, source, template, { justCloned: true })) return template;
    }
    dropPrepared(ctx, source, "template");
    return undefined;
  });
  // A Btrfs snapshot keeps inode numbers and times.
  if (cloned && backend !== "btrfs")
    await restampIndex(indexIn(area), treeIn(area), cloned.commit, pacer(ctx.signal));
  return cloned;
}
