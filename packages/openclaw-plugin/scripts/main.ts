// Started by scripts/check-stock.js, in a network namespace that has only loopback.
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { checkCards } from "./cards.ts";
import { checkCoexistence, checkScopes } from "./coexistence.ts";
import { checkPage } from "./page.ts";
import { checkSessions } from "./sessions.ts";
import { startStock } from "./stock.ts";

const [folder = ""] = process.argv.slice(2);
const home = mkdtempSync(join(process.env.WORKTREES_TEST_BTRFS ?? folder, "home-"));
process.on("exit", () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));

const stock = await startStock(folder, home);
// A failure does not stop the later checks, since starting OpenClaw takes so long.
for (const check of [checkCoexistence, checkSessions, checkCards, checkPage, checkScopes]) {
  await check(stock).catch((error) => {
    console.error(`FAILED  ${check.name}, see ${join(folder, "gateway.log")}\n`, error);
    process.exitCode = 1;
  });
}
await stock.stop();
