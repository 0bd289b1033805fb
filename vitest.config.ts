import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // The tests mostly wait for git, so with only a worker for each core the cores would often stand idle.
    maxWorkers: availableParallelism() + 1,
    projects: ["packages/*/vitest.config.ts", "examples/*/vitest.config.ts"],
  },
});
