import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect } from "vitest";
import { launchOptions } from "./support/browser.ts";
import { button, expectAccessible, inBrowser, row, shows, test } from "./support/fixtures.ts";
import { writeFiles } from "./support/world.ts";

inBrowser("scopes and connection", () => {
  test("with read scope, everything shows and nothing can be changed", async ({ world, page, visit }) => {
    const shop = await world.repository("shop");
    await writeFiles((await world.create(shop, "cart")).path, { "new.txt": "new\n" });
    await world.library.remove(await world.create(shop, "old"));
    await visit("&scope=read");

    await shows(page.getByRole("main"), "You can look, but not change anything", "1 changed");
    for (const name of [
      "New worktree",
      "Add a worktree to shop",
      "Remove cart",
      "Fork cart",
      "Land cart",
      "Restore old",
      "Purge old",
    ]) {
      expect(await button(page, name).isDisabled()).toBe(true);
      expect(await button(page, name).getAttribute("title")).toContain("operator.admin");
      await button(page, name).press("Enter");
    }
    expect(await page.getByRole("dialog").or(page.getByRole("alert")).count()).toBe(0);
    expect(await page.getByLabel("Worktree count limit").isEditable()).toBe(false);
    await expectAccessible(page);

    await button(page, "View changes in cart").click();
    await shows(page.getByRole("dialog"), "+new");
    await button(page, "Done").click();
    await button(page, "Preview cleanup").click();
    await shows(page.getByRole("dialog"), "No worktree or snapshot is due");
    expect(await button(page, "Run cleanup").isDisabled()).toBe(true);
  });

  test("keeps its rows while the server is away, and catches up after", async ({ world, page, visit }) => {
    const shop = await world.repository("shop");
    await world.create(shop, "cart");
    const address = await visit();
    await shows(row(page, "cart"), "Clean");

    world.signal("SIGSTOP");
    await shows(page.getByRole("main"), "The server does not answer");
    expect(await button(page, "Remove cart").isDisabled()).toBe(true);
    world.signal("SIGCONT");
    await expect.poll(() => button(page, "Remove cart").isEnabled()).toBe(true);

    await world.stop();
    await shows(page.getByRole("main"), "Reconnecting", "open the new link");
    expect(await button(page, "Remove cart").isDisabled()).toBe(true);
    await world.create(shop, "meanwhile");
    await world.serve(address);
    await shows(row(page, "meanwhile"), "Clean");
    expect(await button(page, "Remove cart").isDisabled()).toBe(false);

    await world.stop();
    const restarted = await world.serve();
    expect(restarted.url).toBe(address.url);
    await shows(page.getByRole("main"), "The server has restarted: open its new link");
    await page.goto(`${restarted.url}#token=${restarted.token}`);
    await row(page, "cart").waitFor();
  });

  test("takes the token out of the address, and keeps it for that tab alone", async ({ page, visit }) => {
    const { url, token } = await visit("&scope=read");
    await shows(page.getByRole("main"), "You can look, but not change anything");
    expect(page.url()).toBe(`${url}#scope=read`);
    await page.reload();
    await shows(page.getByRole("main"), "You can look, but not change anything", "No worktrees yet");

    await page.goto(`${url}#token=${token}`);
    await expect.poll(() => page.url()).toBe(url);
    await page.reload();
    await expect.poll(() => button(page, "New worktree").first().isEnabled()).toBe(true);
    const session = await page.context().newCDPSession(page);
    const { entries } = await session.send("Page.getNavigationHistory");
    expect(entries.map((entry) => entry.url)).toEqual(["about:blank", `${url}#scope=read`, url]);

    const other = await page.context().newPage();
    await other.goto(url);
    await shows(other.getByRole("alert"), "This link has no token");
  });

  test("leaves no token on the browser's history page", async ({ world }) => {
    const { url, token } = await world.serve();
    // Only a real profile keeps a history.
    const profile = await chromium.launchPersistentContext(join(world.dir, "profile"), launchOptions());
    try {
      const page = await profile.newPage();
      await page.goto(`${url}#token=${token}`);
      await shows(page.getByRole("main"), "No worktrees yet");
      await page.goto("chrome://history");
      await page.locator(`a[href="${url}"]`).waitFor();
      // The plain list folds visits with one title together. A search shows each.
      await page.goto("chrome://history/?q=token");
      await expect.poll(() => page.getByText("No search results").filter({ visible: true }).count()).toBe(1);
    } finally {
      await profile.close();
    }
  });

  test("says what to do about a missing token, a wrong one and a failed read", async ({ world, page }) => {
    const { url, token } = await world.serve();
    await page.goto(url);
    await shows(page.getByRole("alert"), "This link has no token", "openclaw-worktrees serve");
    await page.goto(`${url}#token=wrong`);
    await shows(page.getByRole("main"), "The server refused this link", "openclaw-worktrees serve");
    await expectAccessible(page);

    await writeFiles(world.stateDir, { "worktrees.json": "{ broken" });
    await page.goto(`${url}#token=${token}`);
    await shows(page.getByRole("main"), "Could not", "worktrees.json", "Try again");
    await writeFiles(world.stateDir, { "worktrees.json": "{}" });
    // The server also notices the repair, so the button may be gone already.
    await button(page, "Try again").evaluateAll((buttons: HTMLElement[]) => buttons[0]?.click());
    await shows(page.getByRole("main"), "No worktrees yet", "0active");
  });
});
