import { randomBytes } from "node:crypto";
import { rm } from "node:fs/promises";
import { MiB } from "@openclaw/worktrees-core/protocol";
import { expect } from "vitest";
import {
  button,
  expectAccessible,
  hasFocus,
  inBrowser,
  row,
  shows,
  test,
  toast,
} from "./support/fixtures.ts";
import { writeFiles } from "./support/world.ts";

inBrowser("purge", () => {
  test("says what the snapshot holds, then deletes it for good", async ({ world, page, visit }) => {
    const shop = await world.repository("shop", { ".gitignore": "node_modules/\ndata/\n" });
    const worktree = await world.create(shop, "cart");
    await world.commit(worktree.path, { "cart.ts": "1\n" });
    await writeFiles(worktree.path, {
      "data/a.bin": randomBytes(2 * MiB),
      "node_modules/b.bin": randomBytes(MiB),
    });
    await world.library.remove(worktree);
    await world.create(shop, "live");
    await visit();
    const dialog = page.getByRole("dialog", { name: "Purge cart?" });

    await shows(row(page, "cart"), "3.0 MiB");
    expect(await button(page, "Purge live").count()).toBe(0);
    await button(page, "Purge cart").click();
    await shows(
      dialog,
      "Deleted for good",
      "cart in shop holds 3.0 MiB",
      "1.0 MiB is caches",
      "1 unpushed commit",
    );
    await expectAccessible(page);
    expect(await hasFocus(button(dialog, "Cancel"))).toBe(true);
    await page.keyboard.press("Enter");
    await expect.poll(() => hasFocus(button(page, "Purge cart"))).toBe(true);
    expect(await world.library.list()).toHaveLength(2);

    await page.keyboard.press("Enter");
    await button(dialog, "Purge for good").click();
    await shows(toast(page), "Purged cart");
    expect(await row(page, "cart").count()).toBe(0);
    expect(await world.git(shop, "for-each-ref", "refs/openclaw/snapshots")).toBe("");
  });

  test("works when the repository is gone, and shows the warning", async ({ world, page, visit }) => {
    const shop = await world.repository("shop");
    await world.library.remove(await world.create(shop, "cart"));
    await rm(shop, { recursive: true });
    await visit();

    await button(page, "Purge cart").click();
    await shows(page.getByRole("dialog"), "cart in shop holds", shop);
    await button(page, "Purge for good").click();
    await shows(toast(page), "Purged cart", `${shop} is not there`);
    await shows(page.getByRole("main"), "No worktrees yet");
  });

  test("is refused for a worktree that was restored and removed again meanwhile", async ({
    world,
    page,
    visit,
  }) => {
    const worktree = await world.create(await world.repository("shop"), "cart");
    await world.library.remove(worktree);
    await visit();

    await button(page, "Purge cart").click();
    await shows(page.getByRole("dialog"), "cart in shop holds");
    await world.library.restore(worktree);
    await writeFiles(worktree.path, { "new.txt": "only copy\n" });
    await world.library.remove(worktree);
    await button(page, "Purge for good").click();
    await shows(page.getByRole("alert"), "Could not purge cart", "cart was restored");
    expect(await world.library.list()).toMatchObject([{ name: "cart", status: "removed" }]);
  });
});
