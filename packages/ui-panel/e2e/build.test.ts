import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";

const dist = new URL("../dist/", import.meta.url);
const read = (path: string) => readFileSync(new URL(path, dist), "utf8");

test("the first load is under 150 kB gzipped", () => {
  const html = read("page/index.html");
  const files = Array.from(html.matchAll(/(?:src|href)="\.\/(.+?)"/g), (match) => `page/${match[1]}`);
  const scripts = files.filter((path) => path.endsWith(".js"));
  expect(scripts).not.toEqual([]);
  const imported = scripts.flatMap((path) =>
    Array.from(
      read(path).matchAll(/(?:from|import) ?"\.\/(.+?\.js)"/g),
      (match) => `page/assets/${match[1]}`,
    ),
  );
  const texts = [html, ...[...new Set([...files, ...imported])].map(read)];
  expect(texts.reduce((sum, text) => sum + gzipSync(text).length, 0)).toBeLessThan(150_000);
});

test("the library leaves React to the host, and takes only the protocol from core", () => {
  const imports = Array.from(read("index.js").matchAll(/^import .* from "(.+)";$/gm), (match) => match[1]);
  expect(imports).toContain("react");
  expect(imports.filter((name) => /^(@openclaw|node:)/.test(name))).toEqual([
    "@openclaw/worktrees-core/protocol",
  ]);
});

test("no style can match anything outside the components", () => {
  const css = read("styles.css")
    .replace(/@keyframes ocw-[\s\S]*?\n}/g, "")
    .replace(/\(.*?\)/g, "");
  const selectors = Array.from(css.matchAll(/^ *([^@\s].*) \{$/gm), (match) => match[1].split(", ")).flat();
  expect(selectors.length).toBeGreaterThan(100);
  expect(selectors.filter((selector) => !selector.startsWith(".ocw"))).toEqual([]);
});
