import assert from "node:assert/strict";
import { join } from "node:path";
import { chromium } from "playwright-core";
import which from "which";
import { PLUGIN_ID } from "../src/names.ts";
import { type Stock, TIME_LIMIT_MS, until } from "./stock.ts";

export async function checkPage({ admin, folder, repoRoot, token, url }: Stock): Promise<void> {
  const browser = await chromium.launch({ executablePath: await which("chromium"), args: ["--disable-gpu"] });
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
  const screenshot = join(folder, "page.png");
  page.setDefaultTimeout(TIME_LIMIT_MS / 3);
  try {
    await page.goto(`${url}/plugin?plugin=${PLUGIN_ID}&id=worktrees#token=${token}`);
    const panel = page.locator(".ocw").first();
    await panel.getByText("ours-live", { exact: true }).waitFor();
    assert.equal(await panel.evaluate((element) => getComputedStyle(element).fontSize), "14px");
    console.log(`ok  the page renders in the Control UI: ${screenshot}`);

    await admin.managed("worktrees.create", { repoRoot, name: "made-elsewhere" });
    await panel.getByText("made-elsewhere", { exact: true }).waitFor();
    console.log("ok  another client's create appears on it, with no reload");

    await panel.getByRole("button", { name: "New worktree" }).click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Name").fill("made-here");
    await page.screenshot({ path: join(folder, "dialog.png") });
    await dialog.getByRole("button", { name: /^Create/ }).click();
    await until("the page's create is done", async () =>
      (await admin.managed("worktrees.list")).worktrees.some(({ name }) => name === "made-here"),
    );
    console.log("ok  it creates a worktree");
  } finally {
    await page.screenshot({ path: screenshot });
    await browser.close();
  }
}
