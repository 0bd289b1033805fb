import { randomBytes } from "node:crypto";
import { utimes } from "node:fs/promises";
import { join } from "node:path";
import { MiB } from "@openclaw/worktrees-core/protocol";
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
import { DAY, session, writeFiles } from "./support/world.ts";

inBrowser("cleanup", () => {
  test("edits the limits, previews what is due and why, and runs", async ({ world, page, visit }) => {
    const shop = await world.repository("shop");
    await world.create(shop, "mine");
    await visit();
    await shows(row(page, "mine"), "Clean");
    // Made only now, or the pass that the server runs at its start would take them.
    await world.earlier(DAY, () => world.create(shop, "older", session("a")));
    await world.create(shop, "newer", session("b"));
    await world.earlier(8 * DAY, () => world.create(shop, "idle", session("c")));
    await world.earlier(31 * DAY, async () => world.library.remove(await world.create(shop, "ancient")));
    const section = page.getByRole("form", { name: "Cleanup" });
    const meter = (name: string) => section.getByRole("meter", { name }).getAttribute("aria-valuetext");
    await expect.poll(() => meter("Worktree count")).toBe("4 active, limit 100");

    await section.getByLabel("Worktree count limit").fill("1.5");
    await shows(section, "must be a whole number");
    expect(await button(section, "Save limits").isDisabled()).toBe(true);
    await section.getByLabel("Worktree count limit").fill("2");
    await section.getByLabel("Disk use limit").fill("2.5");
    await page.keyboard.press("Enter");
    await shows(page.getByRole("main"), "Limits saved");
    expect(await world.library.settings()).toMatchObject({
      "worktrees.cleanup.maxCount": 2,
      "worktrees.cleanup.maxTotalSizeGb": 2.5,
    });
    expect(await meter("Worktree count")).toBe("4 active, limit 2, over the limit");
    expect(await meter("Disk use")).toMatch(/iB, limit 2.5 GiB$/);

    await button(section, "Clean up now").click();
    await expect.poll(() => itemsUnder(page, "Idle for over 7 days")).toEqual(["idle in shop"]);
    expect(await itemsUnder(page, "Over the count limit")).toEqual(["older in shop"]);
    expect(await itemsUnder(page, "Expired snapshots")).toEqual(["ancient in shop"]);
    await expectAccessible(page);
    const late = await world.earlier(9 * DAY, () => world.create(shop, "late", session("d")));
    await button(page, "Run cleanup").click();
    await shows(toast(page), "Removed 2 worktrees: idle, older.", "Deleted 1 expired snapshot: ancient.");
    await shows(row(page, "late"), "Idle");
    await world.library.remove(late);
    await shows(row(page, "older"), "Restorable");
    await expect.poll(() => meter("Worktree count")).toBe("2 active, limit 2");

    await section.getByLabel("Worktree count limit").fill("");
    await button(section, "Save limits").click();
    await expect.poll(async () => (await world.library.settings())["worktrees.cleanup.maxCount"]).toBe(0);
  });

  test("explains a limit that worktrees in use or just edited keep unmet", async ({ world, page, visit }) => {
    const shop = await world.repository("shop");
    const busy = await world.earlier(DAY, () => world.create(shop, "busy", session("a")));
    const edited = await world.earlier(DAY, () => world.create(shop, "edited", session("b")));
    await world.create(shop, "new", session("c"));
    await world.occupy(busy.path);
    await writeFiles(edited.path, { "README.md": "edited\n" });
    await world.library.updateSettings({ "worktrees.cleanup.maxCount": 1 });
    await visit();
    const dialog = page.getByRole("dialog");

    await button(page, "Clean up now").click();
    await shows(
      dialog,
      "1 worktree is due, but locked or in use",
      "Use will stay over the count limit",
      "last hour",
    );
    expect(await dialog.textContent()).not.toContain("No worktree or snapshot is due");
    expect(await itemsUnder(page, "Over the count limit")).toEqual([]);
    await expectAccessible(page);
    await button(page, "Run cleanup").click();
    await shows(toast(page), "No worktree or snapshot was removed");
  });

  test("counts snapshots towards the size, and names the caches that go", async ({ world, page, visit }) => {
    const shop = await world.repository("shop", { ".gitignore": "node_modules/\ndata/\n" });
    const worktree = await world.create(shop, "cart");
    await writeFiles(worktree.path, { "node_modules/a.js": "1\n", "data/big.bin": randomBytes(3 * MiB) });
    await world.library.remove(worktree);
    await visit();
    const section = page.getByRole("form", { name: "Cleanup" });
    const dialog = page.getByRole("dialog");

    await shows(section, "3.0 MiB");
    await section.getByLabel("Disk use limit").fill("0.001");
    await button(section, "Clean up now").click();
    await shows(dialog, "the limits that you typed");
    await expect.poll(() => itemsUnder(page, "Caches in snapshots")).toEqual(["cart in shop: node_modules/"]);
    await shows(dialog, "Use will stay over the size limit", "3.0 MiB in snapshots");
    expect(await dialog.textContent()).not.toContain("No worktree or snapshot is due");
    await button(page, "Run cleanup").click();
    await shows(toast(page), "Deleted the caches of cart: node_modules/.");
    expect(await world.library.details({ ids: [worktree.id] })).toMatchObject([{ cacheBytes: 0 }]);
    expect((await world.library.settings())["worktrees.cleanup.maxTotalSizeGb"]).toBe(0.001);
  });

  test("removes what it previewed when a large file frees no space, and blames the right thing", async ({
    world,
    page,
    visit,
  }) => {
    const shop = await world.repository("shop", { "tracked.txt": "x".repeat(2 * MiB) });
    await world.create(shop, "mine");
    await visit();
    await shows(row(page, "mine"), "Clean");
    const big = await world.earlier(3 * DAY, () => world.create(shop, "big", session("a")));
    await writeFiles(big.path, { "model.bin": Buffer.alloc(120 * MiB, 1) });
    const then = new Date(Date.now() - 3 * DAY);
    for (const path of [join(big.path, "model.bin"), big.path]) await utimes(path, then, then);
    for (const name of ["b", "c"])
      await world.earlier(2 * DAY, () => world.create(shop, name, session(name)));
    const dialog = page.getByRole("dialog");

    await page.getByLabel("Disk use limit").fill("0.05");
    await button(page, "Clean up now").click();
    await shows(dialog, "Use will stay over the size limit");
    const [cause] = await dialog.getByRole("status").last().locator("p").allTextContents();
    expect(cause).toMatch(/^12\d\.\d MiB in (snapshots|agents' worktrees)/);
    const previewed = (await itemsUnder(page, "Over the size limit")).map((item) => item.split(" ")[0]);
    await button(page, "Run cleanup").click();
    await shows(toast(page), "Cleanup finished");
    const removed = (await world.library.list()).filter(({ status }) => status === "removed");
    expect(previewed).not.toEqual([]);
    expect(removed.map(({ name }) => name).sort()).toEqual(previewed.sort());
  });

  test("the hourly pass takes idle worktrees of sessions and cards, and no manual one", async ({
    world,
    page,
    visit,
  }) => {
    const shop = await world.repository("shop");
    await world.earlier(8 * DAY, () => world.create(shop, "mine"));
    await visit();
    await shows(row(page, "mine"), "Clean");
    await world.earlier(8 * DAY, async () => {
      await world.create(shop, "chat", session("agent:main:chat"));
      await world.create(shop, "wb-7", { owner: { kind: "workboard", id: "card-7" } });
    });
    await shows(row(page, "chat"), "Session", "Idle");
    await shows(row(page, "wb-7"), "Workboard", "Idle");

    world.skipAnHour();
    await shows(row(page, "chat"), "Session", "Restorable");
    await shows(row(page, "wb-7"), "Workboard", "Restorable");
    await shows(row(page, "mine"), "Idle");
    await button(page, "Restore wb-7").click();
    await shows(row(page, "wb-7"), "Workboard", "Clean");
  });

  test("tells a restored worktree's old snapshot from a removed worktree", async ({ world, page, visit }) => {
    const shop = await world.repository("shop");
    const worktree = await world.create(shop, "back");
    await visit();
    await shows(row(page, "back"), "Clean");
    await world.earlier(31 * DAY, async () => {
      await world.library.remove(worktree);
      await world.library.restore(worktree);
    });
    await shows(row(page, "back"), "days ago", "Idle");

    await button(page, "Clean up now").click();
    await expect
      .poll(() => itemsUnder(page, "Old snapshots of restored worktrees"))
      .toEqual(["back in shop"]);
    expect(await itemsUnder(page, "Expired snapshots")).toEqual([]);
    await button(page, "Run cleanup").click();
    await shows(toast(page), "Deleted 1 expired snapshot: back.");
    await shows(row(page, "back"), "Idle");
  });

  test("names what a pass dropped, whether or not it had to leave something", async ({
    world,
    page,
    visit,
  }) => {
    // A pipe made by the test would count as an edit, and the worktree would no longer be idle.
    const shop = await world.repository("shop", {
      ".openclaw/worktree-teardown.sh": "#!/bin/sh\nmkfifo a.pipe\n",
    });
    await world.create(shop, "mine");
    await visit();
    await shows(row(page, "mine"), "Clean");
    const createIdle = (name: string) =>
      world.earlier(8 * DAY, () => world.create(shop, name, session(name)));

    await createIdle("first");
    await button(page, "Clean up now").click();
    await button(page, "Run cleanup").click();
    await shows(toast(page), "Cleanup finished", "first: Dropped: a.pipe.");

    await createIdle("second");
    await world.breakSnapshot(await createIdle("stuck"));
    await shows(row(page, "stuck"), "stuck");
    await button(page, "Clean up now").click();
    await button(page, "Run cleanup").click();
    await shows(
      toast(page),
      "Cleanup left some work undone",
      "second: Dropped: a.pipe.",
      "Left in place: stuck in shop: ",
    );
  });
});
