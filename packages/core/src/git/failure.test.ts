import { expect, test } from "vitest";
import { describeFailure } from "./failure.ts";

test.each([
  [
    "error: unable to write file .git/objects/ab/cd: No such file or directory",
    "git-failed",
    /^git add failed/,
  ],
  ["error: unable to write file large.bin", "git-failed", /^git add failed/],
  ["remote: fatal: write error: No space left on device", "git-failed", /^git add failed/],
  ["fatal: pathspec 'No space left on device' did not match any files", "git-failed", /^git add failed/],
  ["fatal: write error: No space left on device", "no-space", /^The disk is full/],
  ["fatal: write error: Disk quota exceeded", "no-space", /^Your disk quota/],
])("on a disk with room, %j is %s", async (said, code, message) => {
  const failure = { args: ["add"], exit: { code: 128 }, stderr: `${said}\n`, limitMs: 0, folder: "." };
  expect(await describeFailure(failure)).toMatchObject({ code, message: expect.stringMatching(message) });
});
