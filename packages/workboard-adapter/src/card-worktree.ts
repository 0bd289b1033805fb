import { createHash } from "node:crypto";
import type { CallOptions, CheckoutResult, Worktree, Worktrees } from "@openclaw/worktrees-core";
import { toName } from "@openclaw/worktrees-core/protocol";

/** `wb-<card-id>`, then the name to use when another card, whose id normalises alike, has that one. */
export function namesFor(cardId: string): [plain: string, unique: string] {
  const plain = toName(`wb-${cardId}`);
  const digest = createHash("sha256").update(cardId).digest("hex").slice(0, 12);
  return [plain, toName(`${plain.slice(0, 51)}-${digest}`)];
}

export async function worktreesOf(worktrees: Worktrees, cardId: string): Promise<Worktree[]> {
  return (await worktrees.list()).filter((one) => one.ownerKind === "workboard" && one.ownerId === cardId);
}

/** Creates the card's worktree, or finds or restores the one that it had. Only for a full-host caller. */
export function cardWorktree(
  worktrees: Worktrees,
  cardId: string,
  source: { path: string; branch?: string },
  options: CallOptions,
): Promise<CheckoutResult> {
  const [name, fallbackName] = namesFor(cardId);
  return worktrees.create({
    repoRoot: source.path,
    baseRef: source.branch || undefined,
    name,
    fallbackName,
    owner: { kind: "workboard", id: cardId },
    runSetup: true,
    ...options,
  });
}
