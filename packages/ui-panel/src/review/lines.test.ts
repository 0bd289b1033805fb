import { expect, test } from "vitest";
import { readLines } from "./lines.ts";

const HEAD = "diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n";
const texts = (body: string) =>
  readLines(HEAD + body)
    .map(({ text }) => text)
    .slice(1);

test("a line that looks like a header is content", () => {
  expect(readLines(`${HEAD} same\n--- a/b\n+++ b/b\n`).slice(1)).toEqual([
    { kind: "normal", before: 1, after: 1, text: "same" },
    { kind: "del", before: 2, text: "-- a/b" },
    { kind: "add", after: 2, text: "++ b/b" },
  ]);
});

test("a CRLF file reads as a clean one, and a change of line ends shows", () => {
  expect(texts(" same\r\n-old\r\n+new\r\n")).toEqual(["same", "old", "new"]);
  expect(texts(" same\n-line\n+line\r\n")).toEqual(["same", "line", "line␍"]);
  expect(texts(" same\r\n-line\r\n+line\n")).toEqual(["same␍", "line␍", "line"]);
});

test("codes that hide or reorder text are spelled out", () => {
  expect(texts(" \ttab\n-a\u202eb\n+\u001b[2K\n")).toEqual(["\ttab", "a<U+202E>b", "<U+001B>[2K"]);
});
