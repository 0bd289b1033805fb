import { defineConfig } from "tsdown";

// OpenClaw supplies its own SDK when it loads the plugin.
export default defineConfig({
  entry: "src/index.ts",
  dts: true,
  fixedExtension: false,
  deps: { neverBundle: [/^openclaw\//] },
});
