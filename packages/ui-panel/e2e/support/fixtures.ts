import axe from "axe-core";
import type { Browser, Locator, Page } from "playwright-core";
import { test as base, describe, expect } from "vitest";
import { chromiumPath, launch, NO_CHROMIUM } from "./browser.ts";
import { type Address, createWorld, type World } from "./world.ts";

interface Fixtures {
  browser: Browser;
  world: World;
  page: Page;
  /** Starts `serve` and opens its link. */
  visit(fragment?: string): Promise<Address>;
}

export const test = base.extend<Fixtures>({
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern
    async ({}, use) => {
      const browser = await launch();
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: as above
  world: async ({}, use) => {
    const world = await createWorld();
    await use(world);
    await world.dispose();
  },
  page: async ({ browser }, use) => {
    const context = await browser.newContext({
      viewport: { width: 1200, height: 900 },
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
    });
    const page = await context.newPage();
    // A breach of the server's CSP shows up here too.
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(page);
    await context.close();
    expect(errors.filter((error) => !error.startsWith("WebSocket connection"))).toEqual([]);
  },
  visit: async ({ world, page }, use) => {
    await use(async (fragment = "") => {
      const address = await world.serve();
      await page.goto(`${address.url}#token=${address.token}${fragment}`);
      return address;
    });
  },
});

/** Skipped by name where there is no browser, except in CI on Linux, where that is a failure. */
export function inBrowser(name: string, suite: () => void) {
  const skip = !chromiumPath && !(process.env.CI === "true" && process.platform === "linux");
  describe.skipIf(skip)(`settings page: ${name}${skip ? ` (NOT RUN: ${NO_CHROMIUM})` : ""}`, suite);
}

export const row = (page: Page, name: string) => page.getByRole("listitem", { name, exact: true });
export const button = (scope: Page | Locator, name: string) =>
  scope.getByRole("button", { name, exact: true });
export const toast = (page: Page) => page.locator(".ocw-toast");
export const rowNames = (page: Page) => page.locator(".ocw-row-title").allTextContents();
export const itemsUnder = (page: Page, name: string) =>
  page.getByRole("list", { name, exact: true }).getByRole("listitem").allTextContents();
export const hasFocus = (locator: Locator) =>
  locator.evaluate((element) => element === document.activeElement);

export const pick = (page: Page, name: string) =>
  page.getByRole("checkbox", { name: `Select ${name}`, exact: true });

export async function shows(locator: Locator, ...texts: string[]) {
  for (const text of texts) await expect.poll(() => locator.textContent()).toContain(text);
}

/** Runs axe in light, then checks contrast again in dark. */
export async function expectAccessible(page: Page, within = "html") {
  await page.evaluate(axe.source);
  for (const [colorScheme, options] of [
    ["dark", { runOnly: ["color-contrast"] }],
    ["light", {}],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate<axe.AxeResults>(
      `axe.run("${within}", ${JSON.stringify({ ...options, resultTypes: ["violations"] })})`,
    );
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(
      serious.flatMap(({ nodes }) => nodes.map((node) => `${node.html}: ${node.failureSummary}`)),
    ).toEqual([]);
  }
}
