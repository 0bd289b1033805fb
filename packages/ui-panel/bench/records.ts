import { cpus } from "node:os";
import { parseArgs } from "node:util";
import type { Browser, Page } from "playwright-core";
import { launch } from "../e2e/support/browser.ts";
import { createWorld, type World, writeFiles } from "../e2e/support/world.ts";

const { values } = parseArgs({
  options: {
    records: { type: "string", default: "1000" },
    files: { type: "string", default: "1500" },
    runs: { type: "string", default: "7" },
  },
});
const [records, files, runs] = [Number(values.records), Number(values.files), Number(values.runs)];
if (![records, files, runs].every((value) => Number.isInteger(value) && value > 0)) {
  throw new Error("--records, --files and --runs must be whole numbers above 0.");
}

/** Real worktrees in five repositories. A tenth stay live, as the default count limit would leave it. */
async function populate(world: World): Promise<void> {
  const lanes = ["api", "web", "docs", "infra", "mobile"];
  await Promise.all(
    lanes.map(async (name, lane) => {
      const repository = await world.repository(name);
      for (let index = lane; index < records; index += lanes.length) {
        const worktree = await world.create(repository, `task-${index}`);
        if (index < records * 0.9) await world.library.remove(worktree);
      }
    }),
  );
  await world.library.settle();
}

/** A worktree that changes every file of its repository, half of them in a commit. */
async function changeManyFiles(world: World): Promise<void> {
  const version = (word: string, count: number): Record<string, string> =>
    Object.fromEntries(
      Array.from({ length: count }, (_, index) => [
        `src/part-${index % 30}/file-${index}.ts`,
        `export const ${word} = ${index};\n${`// A line of file ${index} that stays.\n`.repeat(40)}`,
      ]),
    );
  const { path } = await world.create(await world.repository("large", version("before", files)), "sweep");
  await world.commit(path, version("after", files >> 1));
  await writeFiles(path, version("after", files));
  await world.library.settle();
}

/** Runs in the page. A timer set in a frame's callback fires once that frame is drawn. */
const PROBE = `
  const afterPaint = (record) => requestAnimationFrame(() => setTimeout(() => record(performance.now())));
  window.figures = { keys: [] };
  for (const [figure, selector] of [["rows", ".ocw-row"], ["details", "[data-status=active] .ocw-badge"], ["files", ".ocw-file"], ["lines", ".ocw-line"]]) {
    new MutationObserver((_, observer) => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      afterPaint((time) => (figures[figure] = time));
    }).observe(document, { childList: true, subtree: true });
  }
  addEventListener("click", (event) => (figures.click = event.timeStamp));
  addEventListener("keydown", (event) => afterPaint((time) => figures.keys.push(time - event.timeStamp)));
`;

interface Figures {
  rows: number;
  details: number;
  click: number;
  files: number;
  lines: number;
  keys: number[];
}

async function search(page: Page): Promise<void> {
  const text = `task-${records - 1}`;
  await page.getByRole("searchbox").pressSequentially(text, { delay: 80 });
  await page.locator(".ocw-row").nth(1).waitFor({ state: "detached" });
  for (const _ of text) await page.keyboard.press("Backspace", { delay: 80 });
}

/** A new context each time, so nothing is cached. */
async function measure(browser: Browser, link: string): Promise<Figures> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.addInitScript(PROBE);
  await page.goto(link);
  await page.waitForFunction(() => (window as { figures?: Figures }).figures?.details);
  await search(page);
  await page.getByRole("button", { name: "View changes in sweep" }).click();
  await page.waitForFunction(() => (window as { figures?: Figures }).figures?.lines);
  const figures = await page.evaluate<Figures>("figures");
  await page.close();
  return figures;
}

function summarise(samples: number[]): { "median ms": number; "worst ms": number } {
  const sorted = samples.map(Math.round).sort((a, b) => a - b);
  return { "median ms": sorted[sorted.length >> 1] ?? 0, "worst ms": sorted.at(-1) ?? 0 };
}

const browser = await launch();
const world = await createWorld();
try {
  const { url, token } = await world.serve();
  console.error(`Making ${records} worktrees…`);
  await populate(world);
  await changeManyFiles(world);

  const results: Figures[] = [];
  for (let run = 0; run < runs; run++) results.push(await measure(browser, `${url}#token=${token}`));
  const listed = (await world.library.list()).length;
  console.log(
    `${listed} records, ${runs} loads, Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0]?.model}`,
  );
  console.table({
    "navigation to rows drawn": summarise(results.map(({ rows }) => rows)),
    "navigation to first details": summarise(results.map(({ details }) => details)),
    "keystroke to next frame": summarise(results.flatMap(({ keys }) => keys)),
    [`click to a list of ${files} changed files`]: summarise(results.map((it) => it.files - it.click)),
    "click to the first file's lines": summarise(results.map((it) => it.lines - it.click)),
  });
} finally {
  await browser.close();
  await world.dispose();
}
