// A copied `.env` names the checkout where the original names the source. This says where that may not be enough.

import { existsSync } from "node:fs";
import type { Context } from "../context.ts";
import { listSome } from "../protocol/lists.ts";
import { type BytePath, toText } from "../system/byte-path.ts";
import type { Sides } from "./directory.ts";
import { isLocalSettings, SourceMentions } from "./launchers.ts";
import { pathBelow } from "./mention.ts";
import { readLauncher } from "./redirect.ts";

export function warnOfSettings(ctx: Context, { source, copy }: Sides, copied: BytePath[]): void {
  const mentions = new SourceMentions(source.root);
  for (const file of copied.filter(isLocalSettings)) {
    const found = mentions.find(file, readLauncher(source, file) ?? "");
    const lacking = found
      .flatMap((mention) => (mention.meaning === "source" ? pathBelow(mention) : []))
      .filter((path) => existsSync(source.at(path)) && !existsSync(copy.at(path)));
    if (lacking.length > 0)
      ctx.warnings.push(
        `${toText(file)} now names the checkout, which lacks these files of the source: ${listSome([...new Set(lacking)].map(toText))}. Unless setup makes those, name them in .worktreeinclude too.`,
      );
    const unclear = found.find(({ meaning }) => meaning === "unclear");
    if (unclear)
      ctx.warnings.push(
        `${toText(file)} still has ${toText(unclear.spelling)}, which may or may not mean the source's folder. If it does, use a relative path, or have setup change it.`,
      );
  }
}
