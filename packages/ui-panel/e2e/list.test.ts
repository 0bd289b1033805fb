import { link, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { expect } from "vitest";
import {
  button,
  expectAccessible,
  hasFocus,
  inBrowser,
  row,
  rowNames,
  shows,
  test,
  toast,
} from "./support/fixtures.ts";
import { DAY, writeFiles } from "./support/world.ts";

inBrowser("the list", () => {
  test("shows each worktree's facts by repository, and can be searched and filtered", async ({
    world,
    page,
    visit,
  }) => {
    const [shop, docs] = [await world.repository("shop"), await world.repository("docs")];
    const old = await world.create(docs, "old-idea");
    await world.earlier(10 * DAY, () => world.library.remove(old));
    await world.earlier(2 * DAY, () =>
      world.create(docs, "wb-7", { owner: { kind: "workboard", id: "card-7" } }),
    );
    const gone = await world.create(docs, "gone");
    const cart = await world.create(shop, "cart", { owner: { kind: "session", id: "agent:main:cart" } });
    await world.commit(cart.path, { "cart.ts": "1\n" });
    await writeFiles(cart.path, { "README.md": "edited\n", "new.txt": "new\n" });
    const run = await world.library.beginRun(cart);
    await visit();

    await shows(
      row(page, "cart"),
      "openclaw/cart",
      "Session",
      "Running",
      "2 changed",
      "1 unpushed",
      "KiB",
      "just now",
    );
    await shows(row(page, "wb-7"), "Workboard", "Idle", "Clean", "2 days ago");
    await shows(row(page, "old-idea"), "Manual", "Restorable", "20 days left");
    await shows(row(page, "gone"), "Idle");
    await rm(gone.path, { recursive: true });
    await shows(row(page, "gone"), "Missing", "Restore brings back its commits");
    expect(await page.getByRole("region", { name: docs }).getByRole("listitem").count()).toBe(3);
    await button(page, "Remove cart").click({ force: true });
    await shows(toast(page), "A run is using cart");
    await expectAccessible(page);

    await button(page, "Copy the path of cart").click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(cart.path);

    await page.getByRole("searchbox").fill("DOCS card-7");
    await expect.poll(() => rowNames(page)).toEqual(["wb-7"]);
    await page.getByRole("searchbox").fill("running");
    await expect.poll(() => rowNames(page)).toEqual(["cart"]);
    await page.getByRole("searchbox").fill(basename(world.dir));
    await button(page, "Show all worktrees").click();
    await page.getByRole("radio", { name: "Needs attention" }).check();
    await expect.poll(() => rowNames(page)).toEqual(["gone"]);
    await page.getByRole("radio", { name: "Restorable" }).check();
    await expect.poll(() => rowNames(page)).toEqual(["old-idea"]);
    await page.getByRole("radio", { name: "Active" }).check();
    await page.getByLabel("Owner", { exact: true }).selectOption("Session");
    await expect.poll(() => rowNames(page)).toEqual(["cart"]);

    run.setExitCode(2);
    await run.release();
    await shows(row(page, "cart"), "Failed (exit 2)");
  });

  test("counts once the data that checkouts share", async ({ world, page, visit }) => {
    const shop = await world.repository("shop");
    const [a, b] = [await world.create(shop, "a"), await world.create(shop, "b")];
    await writeFiles(a.path, { "store.bin": Buffer.alloc(4 * 1024 * 1024, 1) });
    await link(join(a.path, "store.bin"), join(b.path, "store.bin"));
    await visit();

    await shows(page.getByRole("form", { name: "Cleanup" }), "4.0 MiB");
    for (const name of ["a", "b"]) await shows(row(page, name), "1 changed", "2.0 MiB");
  });

  test("follows the CLI without a reload", async ({ world, page, visit }) => {
    const shop = await world.repository("shop");
    await visit();
    await shows(page.getByRole("main"), "No worktrees yet");
    await expectAccessible(page);

    await world.cli("create", shop, "--name", "from-cli");
    await shows(row(page, "from-cli"), "Idle");
    await world.cli("remove", "from-cli");
    await shows(row(page, "from-cli"), "30 days left");
    await world.cli("restore", "from-cli");
    await shows(row(page, "from-cli"), "Idle");
  });

  test("asks for details of the rows in view only, and draws more rows on scrolling", async ({
    world,
    page,
    visit,
  }) => {
    const shop = await world.repository("shop");
    for (let index = 0; index < 32; index++) await world.create(shop, `task-${index}`);
    const batches: string[][] = [];
    page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => {
        const { method, params } = JSON.parse(String(payload));
        if (method === "worktrees.details") batches.push(params.ids);
      }),
    );
    await visit();

    await shows(row(page, "task-24"), "Clean");
    expect(await rowNames(page)).toHaveLength(30);
    expect(new Set(batches.flat()).size).toBeLessThan(15);
    expect(Math.max(...batches.map((ids) => ids.length))).toBeLessThanOrEqual(4);

    await page.keyboard.press("End");
    await row(page, "task-0").scrollIntoViewIfNeeded();
    await shows(row(page, "task-0"), "Clean");

    // A notice is one key away from the far end of the list, and never lies over the focus.
    await button(page, "Remove task-0").press("Enter");
    await button(page, "Save and remove").click();
    await expect.poll(() => hasFocus(button(page, "Undo"))).toBe(true);
    await page.keyboard.press("Tab");
    const last = button(page, "Restore task-0");
    await last.focus();
    await last.evaluate((element) => element.scrollIntoView({ block: "end" }));
    await page.keyboard.press("Tab");
    await expect
      .poll(async () => {
        const [notice, focused] = await Promise.all(
          [toast(page), page.locator(":focus")].map((it) => it.boundingBox()),
        );
        return notice.y > focused.y + focused.height || notice.y + notice.height < focused.y;
      })
      .toBe(true);
    await page.keyboard.press("F8");
    expect(await hasFocus(button(page, "Undo"))).toBe(true);
    await button(page, "Dismiss").press("Enter");
    await expect.poll(() => row(page, "task-0").evaluate((it) => it.matches(":focus-within"))).toBe(true);

    await world.stop();
    await shows(page.getByRole("main"), "Reconnecting");
    await row(page, "task-14").scrollIntoViewIfNeeded();
    await page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 100))),
    );
    expect(await page.locator(".ocw-notice, .ocw-row-below").count()).toBe(1);
  });

  test("folds a repository's older snapshots away until they are asked for", async ({
    world,
    page,
    visit,
  }) => {
    const shop = await world.repository("shop");
    const admin = await world.create(await world.repository("shop-admin"), "admin");
    for (const name of ["a", "b", "c", "d", "e"]) await world.library.remove(await world.create(shop, name));
    const stale = await world.earlier(5 * DAY, () => world.create(shop, "stale"));
    await visit();

    await expect.poll(() => rowNames(page)).toEqual(["admin", "stale", "e", "d", "c"]);
    await button(page, "Show 2 more restorable").click();
    await expect.poll(() => rowNames(page)).toEqual(["admin", "stale", "e", "d", "c", "b", "a"]);
    await button(page, "Hide 2 older restorable").click();

    // Nothing moves, and what has just been removed is not folded away.
    await world.library.remove(stale);
    await world.library.remove(admin);
    await world.create(shop, "new");
    await shows(row(page, "admin"), "Restorable");
    await expect.poll(() => rowNames(page)).toEqual(["admin", "new", "stale", "e", "d", "c"]);
  });

  test("shows markup as text, and fits 380 px", async ({ world, page, visit }) => {
    const markup = `<img src=x onerror=document.title=1>${"-long".repeat(12)}`;
    const repo = await world.repository(markup);
    await world.git(repo, "branch", "<b>bold</b>");
    const worktree = await world.create(repo, "a".repeat(64), { baseRef: "<b>bold</b>" });
    await writeFiles(worktree.path, { [`${markup}.html`]: "<script>document.title=1</script>\n" });
    await world.library.checkpoint({ id: worktree.id, message: markup });
    const removed = await world.create(repo, "b".repeat(64));
    await world.library.remove(removed);
    await page.setViewportSize({ width: 380, height: 700 });
    await visit();
    const dialog = page.getByRole("dialog");

    async function expectTextThatFits() {
      expect(await page.locator("main :is(img, b, script)").count()).toBe(0);
      const overflowing = await page
        .locator(
          "html, .ocw-backdrop, .ocw-dialog, .ocw-file, .ocw-file code, .ocw-patch, .ocw-entries, .ocw-row, .ocw-row code, .ocw-row-owner, .ocw-cleanup",
        )
        .evaluateAll((boxes) =>
          boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className),
        );
      expect(overflowing).toEqual([]);
    }

    await shows(page.getByRole("main"), markup, "<b>bold</b>", "1 changed");
    await expectTextThatFits();
    for (const [opener, ...texts] of [
      [`View changes in ${worktree.name}`, `${markup}.html`, "+<script>document.title=1</script>"],
      [`Checkpoints of ${worktree.name}`, markup],
      [`Land ${worktree.name}`, "<b>bold</b>", "1 file is not committed"],
      [`Remove ${worktree.name}`, `${markup}.html`],
      [`Purge ${removed.name}`, "outside the repository"],
      ["New worktree", "This is a git repository"],
      ["Clean up now", "No worktree or snapshot is due"],
    ]) {
      await button(page, opener).click();
      await shows(dialog, ...texts);
      await expectTextThatFits();
      await button(dialog, "Close").click();
    }
    expect(await page.title()).toBe("Worktrees");
  });
});
