import { symlink } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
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
import { gatedSetup, writeFiles } from "./support/world.ts";

inBrowser("create", () => {
  test("works by keyboard alone, with the name checked and the base searched", async ({
    world,
    page,
    visit,
  }) => {
    const shop = await world.repository("shop");
    await world.git(shop, "branch", "release/1");
    await world.git(shop, "push", "-q", "origin", "main:refs/heads/feature-a");
    await world.create(shop, "taken");
    await visit();
    await row(page, "taken").waitFor();
    const dialog = page.getByRole("dialog");
    const { keyboard } = page;

    await keyboard.press("Tab");
    await keyboard.press("Enter");
    await shows(dialog, "This is a git repository");
    expect(await dialog.getByRole("combobox", { name: "Repository" }).inputValue()).toBe(shop);
    await keyboard.press("Tab");
    await keyboard.type("Fix Login!");
    await shows(dialog, "Use 1 to 64 lowercase letters", "Try “fix-login”");
    await keyboard.press("Enter");
    expect(await button(dialog, "Create").isDisabled()).toBe(true);
    await keyboard.press("ControlOrMeta+a");
    await keyboard.type("taken");
    await shows(dialog, "already has a worktree of that name");
    await keyboard.press("ControlOrMeta+a");
    await keyboard.type("fix-login");

    await keyboard.press("Tab");
    await keyboard.press("ArrowDown");
    await shows(dialog.getByRole("listbox", { name: "Base branch" }), "release/1");
    await expectAccessible(page);
    // Escape closes the list, and leaves the dialog.
    await keyboard.press("Escape");
    await keyboard.type("FEAT");
    await expect.poll(() => dialog.getByRole("option").allTextContents()).toEqual(["origin/feature-aremote"]);
    await keyboard.press("ArrowDown");
    await keyboard.press("Enter");
    await keyboard.press("Enter");

    await shows(row(page, "fix-login"), "openclaw/fix-login ← origin/feature-a", "Manual");
    await expect.poll(() => hasFocus(row(page, "fix-login"))).toBe(true);
    expect(await world.library.list()).toHaveLength(2);
  });

  test("checks the folder, takes any ref, and defaults the name and the base", async ({
    world,
    page,
    visit,
  }) => {
    const shop = await world.repository("shop");
    const first = await world.git(shop, "rev-parse", "HEAD");
    await world.commit(shop, { "later.txt": "later\n" });
    await visit();
    const dialog = page.getByRole("dialog");
    const folder = dialog.getByRole("combobox", { name: "Repository" });
    const base = dialog.getByRole("combobox", { name: "Base branch" });

    await button(page, "Create the first one").click();
    await folder.fill(world.dir);
    await shows(dialog, "not in a git repository");
    await folder.fill(join(world.dir, "nowhere"));
    await shows(dialog, "This folder is missing");
    await folder.fill(shop);
    await base.fill("no-such-ref");
    await button(dialog, "Create").click();
    await shows(dialog.getByRole("alert"), "Could not create the worktree", "no-such-ref");
    await base.fill("main~1");
    await base.press("Enter");
    await shows(page.getByRole("main"), "It starts from main~1.");
    const [made] = await world.library.list();
    expect(made.name).toMatch(/^[a-z]+-[a-z]+$/);
    expect(await world.git(made.path, "rev-parse", "HEAD")).toBe(first);

    await button(page, "Add a worktree to shop").click();
    await button(dialog, "Create").click();
    await shows(page.getByRole("main"), "It starts from origin/main.");
  });

  test("offers the default base first, with tags and without our own branches", async ({
    world,
    page,
    visit,
  }) => {
    const shop = await world.repository("shop");
    await world.git(shop, "tag", "v1.0");
    await world.create(shop, "ours");
    // The remote has moved on, and neither `main` nor `origin/main` knows of it.
    const origin = join(world.dir, "origins", "shop");
    const newest = await world.git(origin, "commit-tree", "-m", "Newer", "-p", "main", "main^{tree}");
    await world.git(origin, "update-ref", "refs/heads/main", newest);
    await world.library.updateSettings({ "worktrees.branchPrefix": "bot/" });
    await visit();
    const dialog = page.getByRole("dialog");

    await button(page, "New worktree").click();
    await dialog.getByLabel("Name", { exact: true }).fill("cart");
    await shows(dialog, "Its branch will be bot/cart.");
    await dialog.getByRole("combobox", { name: "Base branch" }).click();
    await expect
      .poll(() => dialog.getByRole("option").allTextContents())
      .toEqual(["origin/maindefault", "mainchecked out", "v1.0tag"]);
    await dialog.getByRole("option").first().click();
    await button(dialog, "Create").click();
    await shows(toast(page), "cart is ready");
    expect(await world.git(shop, "rev-parse", "bot/cart")).toBe(newest);
  });

  test("refuses a name in use however the folder is written, and keeps what was typed", async ({
    world,
    page,
    visit,
  }) => {
    const shop = await world.repository("shop", { "src/a.ts": "1\n" });
    await symlink(shop, join(world.dir, "link"));
    const run = await world.library.beginRun(await world.create(shop, "b-local"));
    await visit();
    const dialog = page.getByRole("dialog");
    const folder = dialog.getByRole("combobox", { name: "Repository" });

    await button(page, "New worktree").click();
    await dialog.getByLabel("Name", { exact: true }).fill("b-local");
    for (const path of [`${shop}/`, "~/shop", join(world.dir, "link"), join(shop, "src")]) {
      await folder.fill(path);
      await dialog.getByRole("alert").waitFor({ state: "detached" });
      await button(dialog, "Create").click();
      await shows(dialog.getByRole("alert"), "Could not create the worktree", "The name b-local is in use");
    }
    await folder.fill("shop");
    await button(dialog, "Create").click();
    await shows(dialog.getByRole("alert"), "not an absolute path");
    expect(await dialog.textContent()).not.toContain("repoRoot");

    await page.mouse.click(5, 5);
    expect(await folder.inputValue()).toBe("shop");
    await folder.fill(shop);
    await dialog.getByRole("combobox", { name: "Base branch" }).click();
    await dialog.getByRole("option").first().waitFor();
    const [list, create] = await Promise.all(
      [dialog.getByRole("listbox", { name: "Base branch" }), button(dialog, "Create")].map((it) =>
        it.boundingBox(),
      ),
    );
    expect(list.y + list.height).toBeLessThan(create.y);
    expect(await toast(page).count()).toBe(0);
    await run.release();
  });

  test("does not wait for a remote that wants credentials, and says what it used instead", async ({
    world,
    page,
    visit,
  }) => {
    const remote = createServer((_, response) =>
      response.writeHead(401, { "WWW-Authenticate": 'Basic realm="git"' }).end(),
    ).listen(0, "127.0.0.1");
    onTestFinished(() => void remote.close());
    const shop = await world.repository("shop");
    await world.git(
      shop,
      "remote",
      "set-url",
      "origin",
      `http://127.0.0.1:${remote.address().port}/shop.git`,
    );
    await visit();

    await button(page, "Create the first one").click();
    await page.getByRole("combobox", { name: "Repository" }).fill(shop);
    await page.getByLabel("Name", { exact: true }).fill("cart");
    await button(page, "Create").click();
    await shows(row(page, "Creating cart"), "Created cart in shop, with warnings", "origin", "Username");
    await shows(row(page, "cart"), "Clean");
    await button(page, "Dismiss cart").click();
    await row(page, "Creating cart").waitFor({ state: "detached" });
  });

  test("is a row from the start, which survives a reload, can be cancelled, and keeps its failure", async ({
    world,
    page,
    visit,
  }) => {
    const before = `printf '10%%\\r55%%\\r\\033[K\\033[32mdone\\033[0m <packages>\\n'; seq 40`;
    const shop = await world.repository("shop", gatedSetup(before, "echo waiting"));
    await visit();
    async function create(name: string) {
      await button(page, "New worktree").click();
      await page.getByRole("combobox", { name: "Repository" }).fill(shop);
      await page.getByLabel("Name", { exact: true }).fill(name);
      await button(page, "Create").click();
      await shows(row(page, `Creating ${name}`).getByRole("log"), "waiting");
    }

    await create("unwanted");
    await button(page, "Cancel unwanted").click();
    await shows(page.getByRole("main"), "No worktrees yet");
    expect(await world.git(shop, "branch", "--list", "openclaw/*")).toBe("");

    await create("cart");
    await page.reload();
    const creating = row(page, "Creating cart");
    const log = creating.getByRole("log");
    await expect.poll(() => log.textContent()).toMatch(/^done <packages>\n1\n2\n/);
    expect(await creating.textContent()).toMatch(/setup/i);
    expect(await log.locator("[data-colour='2']").textContent()).toBe("done");
    await expect.poll(() => log.evaluate((box) => box.scrollTop)).toBeGreaterThan(0);
    await log.evaluate((box) => {
      box.scrollTo(0, 0);
      return new Promise((resolve) => box.addEventListener("scroll", resolve));
    });
    const { length } = await log.textContent();
    await expect.poll(async () => (await log.textContent()).length).toBeGreaterThan(length + 30);
    expect(await log.evaluate((box) => box.scrollTop)).toBe(0);

    await writeFiles(shop, { status: "3" });
    await shows(creating, "Could not create cart in shop", "status 3", "last words");
    await page.reload();
    await shows(creating, "Could not create cart in shop");
    await expectAccessible(page);
    expect(await world.library.list()).toEqual([]);
    await button(creating, "Try again").click();
    expect(await page.getByLabel("Name", { exact: true }).inputValue()).toBe("cart");
    await page.keyboard.press("Escape");
    await button(page, "Dismiss cart").press("Enter");
    await creating.waitFor({ state: "detached" });
    await expect.poll(() => hasFocus(button(page, "New worktree"))).toBe(true);
  });

  test("a setup that the server's death cut short can be run again", async ({ world, page, visit }) => {
    const shop = await world.repository("shop", gatedSetup());
    const address = await visit();
    await button(page, "New worktree").click();
    await page.getByRole("combobox", { name: "Repository" }).fill(shop);
    await page.getByLabel("Name", { exact: true }).fill("cart");
    await button(page, "Create").click();
    await shows(page.getByRole("log"), "installing");

    world.signal("SIGKILL");
    await shows(page.getByRole("main"), "Reconnecting");
    await world.serve(address);
    await shows(row(page, "cart"), "Setup unfinished");
    await button(page, "Run again in cart").click();
    await shows(toast(page), "installing");
    // This call would end with the connection, so the browser asks before it lets the page go.
    const asked = page.waitForEvent("dialog");
    await page.close({ runBeforeUnload: true });
    await (await asked).dismiss();
    await writeFiles(shop, { status: "0" });
    await shows(toast(page), "cart is set up");
    await shows(row(page, "cart"), "Idle");
  });
});
