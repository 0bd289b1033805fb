import { expect } from "vitest";
import {
  button,
  expectAccessible,
  inBrowser,
  itemsUnder,
  pick,
  row,
  shows,
  test,
  toast,
} from "./support/fixtures.ts";
import { writeFiles } from "./support/world.ts";

inBrowser("selection", () => {
  test("removes, restores and purges many at once, and only as they were shown", async ({
    world,
    page,
    visit,
  }) => {
    const shop = await world.repository("shop");
    const [a, , changing, busy] = await Promise.all(
      ["a", "b", "changing", "busy", "unpicked"].map((name) => world.create(shop, name)),
    );
    await writeFiles(a.path, { "draft.txt": "only copy\n" });
    const occupant = await world.occupy(busy.path);
    await visit();
    const names = async (status: string) =>
      (await world.library.list()).flatMap((it) => (it.status === status ? it.name : [])).sort();

    await pick(page, "all").check();
    await pick(page, "unpicked").uncheck();
    await button(page, "Remove 4").click();
    await expect
      .poll(async () => (await itemsUnder(page, "Saved, then removed")).sort())
      .toEqual([
        "a in shop: saves draft.txt",
        "b in shop: nothing to save",
        "changing in shop: nothing to save",
      ]);
    expect(await itemsUnder(page, "Staying")).toEqual([expect.stringContaining(occupant.name)]);
    await expectAccessible(page);
    await writeFiles(changing.path, { "late.txt": "written after the preview\n" });
    await button(page, "Save and remove 3 worktrees").click();
    await shows(toast(page), "Removed 2 worktrees", "changing has changed");
    expect(await names("removed")).toEqual(["a", "b"]);

    await button(page, "Undo").click();
    await shows(toast(page), "Restored 2 worktrees");
    await shows(row(page, "a"), "1 changed");
    expect(await names("removed")).toEqual([]);

    await button(page, "Clear").click();
    for (const id of ["a", "b"]) await world.library.remove({ id });
    await page.getByRole("radio", { name: "Restorable 2" }).check();
    await row(page, "busy").waitFor({ state: "detached" });
    await pick(page, "all").check();
    await button(page, "Purge 2").click();
    await button(page, "Purge for good").click();
    await shows(toast(page), "Purged 2 worktrees");
    expect([await names("removed"), await names("active")]).toEqual([[], ["busy", "changing", "unpicked"]]);
  });

  test("Remove merged takes only those whose commits the base has", async ({ world, page, visit }) => {
    const shop = await world.repository("shop");
    for (const name of ["done", "open"])
      await world.commit((await world.create(shop, name)).path, { [`${name}.ts`]: "1\n" });
    await world.create(shop, "fresh");
    await world.git(shop, "merge", "-q", "openclaw/done");
    await visit();

    await shows(row(page, "done"), "Merged");
    await button(page, "Remove merged").click();
    await button(page, "Save and remove 1 worktree").click();
    await shows(toast(page), "Removed done");
    expect((await world.library.list()).filter(({ removedAt }) => removedAt)).toMatchObject([
      { name: "done" },
    ]);
  });
});
