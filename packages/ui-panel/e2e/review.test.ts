import { chmod, readFile, rm, symlink } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "playwright-core";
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
import { writeFiles } from "./support/world.ts";

const files = (page: Page) =>
  page.getByRole("radiogroup", { name: "Files" }).locator("label").allTextContents();
const lines = (page: Page) => page.getByRole("region", { name: "Lines" });

async function view(page: Page, path: string, ...texts: string[]) {
  await page.getByRole("radio", { name: path }).check();
  await shows(lines(page), ...texts);
}

inBrowser("review", () => {
  test("marks each file, keeps commits apart from uncommitted work, and loads a file on its own", async ({
    world,
    page,
    visit,
  }) => {
    const shop = await world.repository("shop", {
      "a-link": "was a file\n",
      "b-old.txt": "-- moved\n",
      "gone.txt": "bye\n",
      run: "true\n",
    });
    const { path } = await world.create(shop, "cart");
    await world.git(path, "mv", "b-old.txt", "b-new.txt");
    await world.commit(path, { "src/cart.ts": '/* two\n lines */\nexport const name = "cart";\n' });
    for (const name of ["a-link", "gone.txt"]) await rm(join(path, name));
    await symlink("README.md", join(path, "a-link"));
    await chmod(join(path, "run"), 0o755);
    await writeFiles(path, {
      "c.bin": Buffer.from([0, 1, 2]),
      "package-lock.json": Array.from(
        { length: 60_000 },
        (_, index) => `"package-${index + 1}": "1.0.0",\n`,
      ).join(""),
      '日本語 "quoted".txt': "こんにちは",
    });
    const scripts: string[] = [];
    page.on("request", (request) => request.url().endsWith(".js") && scripts.push(request.url()));
    await visit();
    await shows(row(page, "cart"), "changed");
    expect(scripts.join()).not.toContain("highlight");

    await button(page, "View changes in cart").click();
    await expect
      .poll(() => files(page))
      .toEqual([
        "a-linkmode 644 → link+1−1",
        "b-new.txtrenamed",
        "c.binnewbinary",
        "gone.txtdeleted−1",
        "package-lock.jsonnew+60000",
        "runmode 644 → 755",
        "src/cart.tsnew+3",
        '日本語 "quoted".txtnew+1',
      ]);
    expect(await itemsUnder(page, "Commits")).toEqual([expect.stringMatching(/^\w{7}ChangeTest, just now$/)]);
    await shows(lines(page), "-was a file", "+README.md");
    await view(page, "b-new.txt", "No lines changed");
    await shows(page.getByRole("dialog"), "b-old.txt → b-new.txt");
    await page.keyboard.press("ArrowDown");
    await shows(lines(page), "A binary file");
    await view(page, "package-lock.json", "Only the start", '+"package-1"');
    expect(await lines(page).textContent()).not.toContain('"package-400"');
    await lines(page).getByRole("button").click();
    await shows(lines(page), '"package-400"');
    await view(page, "src/cart.ts", "+export const");
    const tokens = (kind: string) => lines(page).locator(`[data-token=${kind}]`).allTextContents();
    await expect.poll(() => tokens("keyword")).toEqual(["export", "const"]);
    expect(await tokens("comment")).toEqual(["/* two", " lines */"]);
    await expectAccessible(page);
    await button(page, "Next file").click();
    await shows(lines(page), "+こんにちは");

    await page.getByRole("radio", { name: "Commits 1" }).check();
    await expect.poll(() => files(page)).toEqual(["b-new.txtrenamed", "src/cart.tsnew+3"]);
    await page.getByRole("radio", { name: "Uncommitted 6" }).check();
    await page.getByLabel("Find a file").fill("CART");
    await shows(page.getByRole("dialog"), "No file's path");
    await writeFiles(path, { "src/cart.ts": "later\n" });
    await button(page, "Refresh").click();
    await shows(lines(page), "-export const", "+later");
  });

  test("shows what a snapshot set aside and its nested repository, then restores it", async ({
    world,
    page,
    visit,
  }) => {
    const worktree = await world.create(await world.repository("shop"), "cart");
    await writeFiles(worktree.path, { "model.bin": Buffer.alloc(101 * 1024 * 1024) });
    await world.git(worktree.path, "init", "-q", "vendor");
    await world.commit(join(worktree.path, "vendor"), { "lib.c": "int nested;\n" });
    await world.library.remove(worktree);
    await visit();
    const dialog = page.getByRole("dialog", { name: "Snapshot of cart" });

    await button(page, "View changes in cart").click();
    await expect.poll(() => files(page)).toContainEqual(expect.stringMatching(/^model\.bin.*set aside/));
    await view(page, "vendor/lib.c", "+int nested;");
    await button(dialog, "Restore").click();
    await shows(row(page, "cart"), "Idle");
    expect(await readFile(join(worktree.path, "vendor/lib.c"), "utf8")).toBe("int nested;\n");
  });

  test("lands from the review, and only the commits that it showed", async ({ world, page, visit }) => {
    const shop = await world.repository("shop");
    const [cart, clash] = [await world.create(shop, "cart"), await world.create(shop, "clash")];
    await world.commit(cart.path, { "README.md": "cart\n" });
    await world.commit(clash.path, { "README.md": "clash\n" });
    await visit();
    const dialog = page.getByRole("dialog", { name: /^Land/ });
    const into = dialog.getByRole("combobox", { name: "Land on" });

    await button(page, "View changes in cart").click();
    await button(page, "Land…").click();
    await expect.poll(() => dialog.evaluate((element) => element.matches(":focus-within"))).toBe(true);
    // Enter does nothing until the commits have loaded and the button is enabled.
    await button(dialog, "Land").click({ trial: true });
    await into.fill("nowhere");
    await into.press("Enter");
    await shows(dialog.getByRole("alert"), 'There is no local branch "nowhere"', "in the field Land on");
    expect(await dialog.textContent()).not.toContain("--into");
    await into.fill("");
    await dialog.getByRole("alert").waitFor({ state: "detached" });
    await into.press("Escape");
    await dialog.getByLabel("Squash into one commit").check();
    await dialog.getByLabel("Commit message").fill("Add the cart");
    await expectAccessible(page);
    await world.commit(cart.path, { "late.ts": "1\n" });
    await button(dialog, "Land").click();
    await shows(dialog.getByRole("alert"), "The commits of cart have changed");
    await expect.poll(() => itemsUnder(page, "Commits")).toHaveLength(2);
    await button(dialog, "Land").click();
    await shows(toast(page), "Landed 1 commit of cart on main");
    await shows(row(page, "cart"), "Restorable");
    expect(await world.git(shop, "log", "--format=%s", "origin/main..main")).toBe("Add the cart");

    await button(page, "Land clash").click();
    await button(dialog, "Land").click();
    await shows(toast(page), "clash conflicts with main, so nothing has landed", "README.md");
    await shows(row(page, "clash"), "In conflict");
    await writeFiles(clash.path, { "README.md": "both\n" });
    await world.git(clash.path, "add", "README.md");
    await button(page, "Land clash").click();
    await button(dialog, "Land").click();
    await shows(toast(page), "Landed 1 commit of clash on main");
    expect(await readFile(join(shop, "README.md"), "utf8")).toBe("both\n");
  });
});
