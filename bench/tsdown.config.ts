import { defineConfig } from "tsdown";

export default defineConfig({
  entry: ["src/main.ts"],
  dts: false,
  fixedExtension: false,
  // SQLite cannot be bundled, and a process must use the same copy of it as core does.
  deps: { neverBundle: ["#sqlite"] },
  outputOptions: { paths: { "#sqlite": "../../packages/core/sqlite/libraries.cjs" } },
});
