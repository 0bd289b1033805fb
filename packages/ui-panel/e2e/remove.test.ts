import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import {
  button,
  expectAccessible,
  hasFocus,
  inBrowser,
  itemsUnder,
  row,
  shows,
  test,
  toast,
} from "./support/fixtures.ts";
import { DAY, writeFiles } from "./support/world.ts";

inBrowser("remove and restore", () => {
  test("previews what is saved and dropped, and Undo brings it back", async ({ world, page, visit }) => {
    const { path } = await world.create(await world.repository("shop"), "cart");
    await world.commit(path, { "cart.ts": "1\n", ".gitignore": "node_modules/\n.env\ndata/\n*.bin\n" });
    await writeFiles(path, {
      "README.md": "edited\n",
      ".env": "SECRET=1\n",
      "data/notes.txt": "only copy\n",
      "model.bin": Buffer.alloc(9 * 1024 * 1024),
      "node_modules/left-pad/index.js": "1\n",
    });
    await writeFile(join(path, "key.pem"), "private\n", { mode: 0o600 });
    execFileSync("mkfifo", [join(path, "dev.pipe")]);
    await world.git(path, "add", "README.md");
    await visit();
    const dialog = page.getByRole("dialog");

    await button(page, "Remove cart").click();
    await shows(dialog, "The snapshot keeps 1 unpushed commit");
    expect(await itemsUnder(page, "Saved")).toEqual(["README.md"]);
    expect(await itemsUnder(page, "Kept outside git")).toEqual([".env", "key.pem"]);
    expect(await itemsUnder(page, "Set aside")).toEqual(["data/", "model.bin"]);
    expect(await itemsUnder(page, "Caches")).toEqual(["node_modules/"]);
    expect(await itemsUnder(page, "Dropped")).toEqual(["dev.pipe"]);
    await shows(dialog, "up to 7 days", "3 latest removals");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await expect.poll(() => hasFocus(button(page, "Remove cart"))).toBe(true);
    expect(existsSync(path)).toBe(true);

    await page.keyboard.press("Enter");
    await button(dialog, "Save and remove").click();
    await shows(row(page, "cart"), "Restorable");
    await shows(toast(page), "Removed cart", "Dropped: dev.pipe.");
    expect(existsSync(path)).toBe(false);

    await expect.poll(() => hasFocus(button(page, "Undo"))).toBe(true);
    await page.keyboard.press("Enter");
    await shows(page.getByRole("main"), "Restored cart");
    await shows(row(page, "cart"), "2 changed", "1 unpushed");
    expect(await readFile(join(path, "README.md"), "utf8")).toBe("edited\n");
    expect(await readFile(join(path, ".env"), "utf8")).toBe("SECRET=1\n");
    expect(await world.git(path, "diff", "--cached", "--name-only")).toContain("README.md");
    for (const file of ["key.pem", "data/notes.txt", "model.bin", "node_modules/left-pad/index.js"])
      expect(existsSync(join(path, file)), file).toBe(true);
  });

  test("names a lock or a process that is in the way, and asks again after a change", async ({
    world,
    page,
    visit,
  }) => {
    const { path } = await world.create(await world.repository("shop"), "cart");
    const early = await world.occupy(path);
    await visit();
    const dialog = page.getByRole("dialog");
    const confirm = button(dialog, "Save and remove");

    await button(page, "Remove cart").click();
    await shows(dialog, "It cannot be removed yet", `cart is in use by ${early.name}`);
    expect(await confirm.isDisabled()).toBe(true);
    await expectAccessible(page);

    await early.end();
    await world.git(path, "worktree", "lock", "--reason", "on a USB disk", path);
    await button(dialog, "Check again").click();
    await shows(dialog, "cart is locked: on a USB disk");
    await world.git(path, "worktree", "unlock", path);
    await button(dialog, "Check again").click();
    await expect.poll(() => confirm.isEnabled()).toBe(true);

    const late = await world.occupy(path);
    await confirm.click();
    await shows(dialog.getByRole("alert"), "Could not remove cart", late.name, "or end it yourself");
    expect(existsSync(path)).toBe(true);
    await shows(dialog, "It cannot be removed yet");
    await late.end();
    await button(dialog, "Check again").click();
    await expect.poll(() => confirm.isEnabled()).toBe(true);

    await writeFiles(path, { "late.txt": "written after the preview\n" });
    await confirm.click();
    await shows(dialog.getByRole("alert"), "has changed since its removal was previewed");
    await expect.poll(() => itemsUnder(page, "Saved")).toEqual(["late.txt"]);
    await confirm.click();
    await shows(row(page, "cart"), "Restorable");
  });

  test("a failed snapshot gives its reason, and a forced retry says what is lost", async ({
    world,
    page,
    visit,
  }) => {
    const shop = await world.repository("shop", { ".openclaw/worktree-teardown.sh": "#!/bin/sh\nexit 3\n" });
    const worktree = await world.create(shop, "cart");
    const { path } = worktree;
    await world.git(path, "switch", "-q", "--detach");
    await world.commit(path, { "cart.ts": "1\n" });
    const tip = await world.git(path, "rev-parse", "HEAD");
    await writeFiles(path, { "draft.txt": "only copy\n", "node_modules/a.js": "1\n" });
    await world.breakSnapshot(worktree);
    await visit();
    const dialog = page.getByRole("dialog");

    await button(page, "Remove cart").click();
    await button(dialog, "Save and remove").click();
    await shows(dialog.getByRole("alert"), "The snapshot failed", "in-the-way", "exited with status 3");
    await shows(dialog, "Nothing was removed", "permanently deletes", "there is no Undo");
    await expect.poll(() => itemsUnder(page, "Lost for good")).toEqual(["draft.txt", "node_modules/"]);
    expect(await dialog.textContent()).not.toContain(worktree.branch);
    expect(await hasFocus(button(dialog, "Try again"))).toBe(true);
    expect(existsSync(join(path, "draft.txt"))).toBe(true);
    await expectAccessible(page);

    await button(dialog, "Remove without a snapshot").click();
    await shows(toast(page), "Removed cart without a snapshot", "Dropped: draft.txt, node_modules/.");
    const holder = await world.git(shop, "for-each-ref", "--format=%(refname)", "--contains", tip);
    expect(holder).toMatch(/^refs\/openclaw\/kept\//);
    await shows(toast(page), "Its commits are kept under", holder);
    expect(await toast(page).textContent()).not.toMatch(/saved|commits are on/i);
    expect(await button(page, "Undo").count()).toBe(0);
    expect(existsSync(path)).toBe(false);
    expect(await world.git(shop, "branch", "--list", "openclaw/cart")).toContain("openclaw/cart");
  });

  test("offers a way out when the repository is gone, and names the branch that is checked out", async ({
    world,
    page,
    visit,
  }) => {
    const [shop, docs] = [await world.repository("shop"), await world.repository("docs")];
    const orphan = await world.create(shop, "orphan");
    await writeFiles(orphan.path, { "draft.txt": "only copy\n" });
    await rm(shop, { recursive: true });
    const switched = await world.create(docs, "switched");
    await world.git(switched.path, "switch", "-qc", "elsewhere");
    await world.breakSnapshot(switched);
    await visit();
    const dialog = page.getByRole("dialog");

    await button(page, "Remove orphan").click();
    await shows(dialog, "orphan could not be saved", "may be the only copy");
    expect(await itemsUnder(page, "Lost for good")).toContain("draft.txt");
    await button(dialog, "Remove without a snapshot").click();
    await shows(toast(page), "Removed orphan without a snapshot");
    expect(existsSync(orphan.path)).toBe(false);

    await button(page, "Remove switched").click();
    await button(dialog, "Save and remove").click();
    await shows(dialog, "Its commits stay on the branch elsewhere.");
  });

  test("Undo brings back the content of Git LFS files", async ({ world, page, visit }) => {
    await world.git(world.dir, "lfs", "install", "--skip-repo");
    const attributes = "*.psd filter=lfs diff=lfs merge=lfs -text\n";
    const shop = await world.repository("shop", {
      ".gitattributes": attributes,
      "a.psd": "one\n",
      "b.psd": "two\n",
    });
    expect(await world.git(shop, "show", "HEAD:a.psd")).toContain("git-lfs");
    const { path } = await world.create(shop, "art");
    await writeFiles(path, { "a.psd": "repainted\n" });
    await visit();

    await shows(row(page, "art"), "1 changed");
    await button(page, "Remove art").click();
    await expect.poll(() => itemsUnder(page, "Saved")).toEqual(["a.psd"]);
    await button(page, "Save and remove").click();
    await button(page, "Undo").click();
    await shows(toast(page), "Restored art");
    expect(await readFile(join(path, "a.psd"), "utf8")).toBe("repainted\n");
    expect(await readFile(join(path, "b.psd"), "utf8")).toBe("two\n");
  });

  test("a restore shows the setup script as it rebuilds the caches, and warns if it fails", async ({
    world,
    page,
    visit,
  }) => {
    const script = '#!/bin/sh\necho installing\nuntil [ -e "$HOME/go" ]; do sleep 0.1; done\nexit 7\n';
    const shop = await world.repository("shop");
    const worktree = await world.create(shop, "cart");
    await writeFiles(shop, { ".openclaw/worktree-setup.sh": script });
    await writeFiles(worktree.path, { "node_modules/a.js": "1\n" });
    await world.earlier(8 * DAY, () => world.library.remove(worktree));
    await world.library.gc();
    await visit();

    await button(page, "Restore cart").click();
    await shows(toast(page), "Restoring cart", "worktree-setup.sh");
    await shows(toast(page).getByRole("log"), "installing");
    await expectAccessible(page);
    await writeFiles(world.dir, { go: "" });
    await shows(toast(page), "Restored cart", "exited with status 7", "were not rebuilt: node_modules/");
    await shows(row(page, "cart"), "Setup unfinished");
  });

  test("a restore that is refused says why, and can be tried again from its row", async ({
    world,
    page,
    visit,
  }) => {
    const worktree = await world.create(await world.repository("shop"), "cart");
    await world.library.remove(worktree);
    await writeFiles(worktree.path, { "other.txt": "someone else's\n" });
    await visit();

    await button(page, "Restore cart").click();
    await shows(page.getByRole("alert"), "Could not restore cart", worktree.path);
    await rm(worktree.path, { recursive: true });
    await button(page, "Restore cart").click();
    await shows(row(page, "cart"), "Clean");
  });
});
