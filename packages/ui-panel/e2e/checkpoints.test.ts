import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import {
  button,
  expectAccessible,
  inBrowser,
  itemsUnder,
  row,
  shows,
  test,
  toast,
} from "./support/fixtures.ts";
import { gatedSetup, writeFiles } from "./support/world.ts";

inBrowser("checkpoints and forks", () => {
  test("takes a checkpoint, shows what came after it, rewinds, and undoes that", async ({
    world,
    page,
    visit,
  }) => {
    const { id, path } = await world.create(await world.repository("shop"), "cart");
    await writeFiles(path, { "draft.txt": "good\n", "node_modules/a.js": "1\n" });
    await visit();
    const dialog = page.getByRole("dialog");
    const draft = () => readFile(join(path, "draft.txt"), "utf8");

    await button(page, "Checkpoints of cart").click();
    await shows(dialog, "no checkpoints yet");
    await dialog.getByLabel("Message").fill("It works");
    await page.keyboard.press("Enter");
    await shows(dialog, "It does not hold node_modules/", "It works", "1 uncommitted file");
    await world.commit(path, { "draft.txt": "broken\n", "extra.txt": "1\n" });
    await world.library.checkpoint({ id, message: "From elsewhere" });
    await expect.poll(() => itemsUnder(page, "Checkpoints")).toHaveLength(2);
    await expectAccessible(page);

    await button(page, "View changes since checkpoint 1").click();
    await shows(dialog, "since checkpoint 1", "2 files", "-good", "+broken");
    await button(page, "Done").click();
    await button(page, "Rewind to 1").click();
    await shows(toast(page), "cart is back at checkpoint 1");
    expect([await draft(), existsSync(join(path, "extra.txt"))]).toEqual(["good\n", false]);
    await shows(row(page, "cart"), "1 changed");

    await button(page, "Undo").click();
    await shows(row(page, "cart"), "1 unpushed");
    expect(await draft()).toBe("broken\n");
  });

  test("forks a worktree with its uncommitted work, also across a reload", async ({ world, page, visit }) => {
    const shop = await world.repository("shop");
    await writeFiles((await world.create(shop, "cart")).path, { "draft.txt": "shared\n" });
    await writeFiles(shop, gatedSetup());
    await visit();
    const dialog = page.getByRole("dialog");

    await button(page, "Fork cart").click();
    await dialog.getByLabel("Name").fill("cart");
    await button(dialog, "Fork").click();
    await shows(dialog.getByRole("alert"), "Could not fork cart", "in use");
    await dialog.getByLabel("Name").fill("try");
    await dialog.getByRole("alert").waitFor({ state: "detached" });
    await dialog.getByLabel("How many").fill("33");
    await shows(dialog, "from 1 to 32");
    await dialog.getByLabel("How many").fill("2");
    await button(dialog, "Fork").click();
    await shows(row(page, "Forking cart"), "installing");
    await page.reload();
    await shows(row(page, "Forking cart"), "installing");
    await writeFiles(shop, { status: "0" });
    await shows(toast(page), "Forked cart into try-1, try-2");
    await shows(row(page, "try-2"), "1 changed");
    for (const { path } of await world.library.list())
      expect(await readFile(join(path, "draft.txt"), "utf8")).toBe("shared\n");
  });
});
