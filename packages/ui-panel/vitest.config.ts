import { defineProject } from "vitest/config";

export default defineProject({
  test: {
    name: "ui-panel",
    // The files of one worker share its browser.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
