import { defineConfig } from "tsdown";

export default defineConfig({
  entry: { index: "src/index.ts", protocol: "src/protocol/index.ts", gateway: "src/gateway/index.ts" },
  dts: true,
  deps: { neverBundle: ["#sqlite"] },
  fixedExtension: false,
});
