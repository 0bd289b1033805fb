import { defineProject } from "vitest/config";

export default defineProject({
  test: {
    name: "ui-panel",
    // A browser test can lose a race with the page on a busy machine. The report marks each one that was tried again.
    retry: process.env.CI ? 1 : 0,
    // The files of one worker share its browser.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
