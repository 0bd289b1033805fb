import { fileURLToPath } from "node:url";
import { createSessionGateway, type SessionEntry } from "@openclaw/worktrees-core/gateway";
import type { Page } from "playwright-core";
import { build } from "vite";
import { expect } from "vitest";
import { button, expectAccessible, hasFocus, inBrowser, row, shows, test } from "./support/fixtures.ts";
import type { World } from "./support/world.ts";

let site: ReturnType<typeof build> | undefined;

/** The host's script and styles stand in for the page's. The document, its CSP and the socket are the server's. */
async function visitHost(world: World, page: Page) {
  const entry = fileURLToPath(new URL("support/host-app.tsx", import.meta.url));
  site ??= build({
    configFile: false,
    logLevel: "error",
    define: { "process.env.NODE_ENV": '"development"' },
    build: {
      write: false,
      target: "chrome123",
      minify: false,
      lib: { entry, formats: ["es"], fileName: () => "host.js", cssFileName: "host" },
    },
  });
  const [{ output }] = await site;
  const { url, token } = await world.serve();
  await page.route(`${url}assets/*.{js,css}`, (route) => {
    const name = route
      .request()
      .url()
      .replace(/^.*assets\//, "")
      .replace(/^index-.*\./, "host.");
    const { code, source } = output.find(({ fileName }) => fileName === name);
    return route.fulfill({ body: code ?? source, contentType: code ? "text/javascript" : "text/css" });
  });
  await page.goto(`${url}#${token}`);
}

inBrowser("in another application", () => {
  test("the built library links sessions, takes the host's theme, and offers a worktree only in git", async ({
    world,
    page,
  }) => {
    const shop = await world.repository("shop");
    await world.create(shop, "cart", { owner: { kind: "session", id: "agent:main:a&b" } });
    const socket = page.waitForEvent("websocket", { timeout: 0 });
    await visitHost(world, page);

    await shows(row(page, "cart"), "Clean");
    expect(await row(page, "cart").getByRole("link").getAttribute("href")).toBe(
      "/chat?session=agent%3Amain%3Aa%26b",
    );
    const colours = await button(page, "New worktree").evaluate((element) => ({
      accent: getComputedStyle(element).backgroundColor,
      text: getComputedStyle(element.parentElement as Element).color,
    }));
    expect(colours).toEqual({ accent: "rgb(250, 200, 100)", text: "rgb(242, 238, 234)" });

    const choice = async () => JSON.parse((await page.locator("output").textContent()) ?? "");
    const offer = page.getByRole("checkbox", { name: "Worktree" });
    expect(await offer.count()).toBe(0);
    await page.getByLabel("Folder").fill(shop);
    await offer.check();
    await expect.poll(choice).toEqual([{ worktree: true }, true]);
    await page.getByRole("combobox", { name: "Base branch" }).click();
    await page.getByRole("option", { name: /^main/ }).click();
    await page.getByLabel("Name", { exact: true }).fill("Bad Name");
    await expect.poll(async () => (await choice())[1]).toBe(false);
    await page.getByLabel("Name", { exact: true }).fill("good");
    await expect
      .poll(choice)
      .toEqual([{ worktree: true, worktreeBaseRef: "main", worktreeName: "good" }, true]);

    const answered = (await socket).waitForEvent("framereceived", ({ payload }) =>
      String(payload).includes("not_git"),
    );
    await page.getByLabel("Folder").fill(world.dir);
    await answered;
    await expect.poll(choice).toEqual([{}, true]);
    expect(await offer.count()).toBe(0);
  });

  test("a suggestion is started in a worktree, tried again after a failure, or dismissed", async ({
    world,
    page,
  }) => {
    const shop = await world.repository("shop");
    const sessions = new Map<string, SessionEntry>();
    const prompts: string[] = [];
    let isModelDown = true;
    const gateway = createSessionGateway({
      worktrees: world.library,
      workspaces: () => [{ agentId: "main", path: shop }],
      host: {
        get: async (key) => sessions.get(key),
        create: async (entry) => void sessions.set(entry.key, entry),
        move: async () => {},
        async send(_, prompt) {
          if (isModelDown) throw new Error("The model is down.");
          prompts.push(prompt);
        },
        async delete(key) {
          sessions.delete(key);
          return [];
        },
      },
    });
    const call = (method: string, params: unknown) =>
      gateway.call(method, params, { scopes: ["operator.admin"] });
    const suggest = (title: string, cwd: string, sessionKey = "chat") =>
      call("taskSuggestions.create", {
        title,
        tldr: "<b>Why</b>",
        prompt: `Do: ${title}`,
        cwd,
        sessionKey,
        agentId: "main",
      });
    await page.exposeFunction("callGateway", (method: string, params: unknown) =>
      call(method, params).then(
        (result) => ({ result }),
        (error) => ({ error: error.toJSON() }),
      ),
    );
    await suggest("Fix login", world.dir);
    await suggest("Another chat's", shop, "other");
    await visitHost(world, page);
    const chip = page.getByRole("form", { name: "Fix login" });
    await shows(chip, "<b>Why</b>", "Do: Fix login");
    const stop = gateway.subscribe((detail) => {
      if (detail.event === "task.suggestion")
        void page
          .evaluate((detail) => dispatchEvent(new CustomEvent("gateway", { detail })), detail)
          .catch(() => {});
    });

    await suggest("Unwanted", shop);
    await page.getByLabel("Folder").focus();
    await button(page.getByRole("form", { name: "Unwanted" }), "Dismiss").press("Enter");
    await expect.poll(() => page.locator(".ocw-chip").count()).toBe(1);
    expect(await hasFocus(chip)).toBe(true);

    await button(chip, "Start in a worktree").click();
    await shows(chip.getByRole("alert"), "Could not start it", "Give the path of a git repository");
    await chip.getByLabel("Repository").fill(shop);
    await expectAccessible(page, ".ocw-chip");
    await button(chip, "Try again").click();
    await shows(chip.getByRole("alert"), "The model is down");
    isModelDown = false;
    await button(chip, "Try again").dblclick();
    await chip.waitFor({ state: "detached" });
    expect(await hasFocus(page.getByLabel("Folder"))).toBe(true);

    const [{ key, worktree }] = sessions.values();
    await shows(page.locator("output"), key);
    expect(prompts).toEqual(["Do: Fix login"]);
    expect(await world.library.list()).toContainEqual(
      expect.objectContaining({ id: worktree.id, ownerId: key, status: "active" }),
    );
    expect(await call("taskSuggestions.list", {})).toMatchObject({ suggestions: [{ sessionKey: "other" }] });
    stop();
  });
});
