import { defineConfig } from "vite";

/** The Control UI loads one script and one stylesheet, and shares no framework with them. */
export default defineConfig({
  define: { "process.env.NODE_ENV": '"production"' },
  build: {
    outDir: "dist/control-ui",
    lib: { entry: "page/index.tsx", formats: ["es"], fileName: "index", cssFileName: "index" },
    license: { fileName: "THIRD-PARTY-NOTICES.md" },
    rolldownOptions: {
      checks: { moduleLevelDirective: false },
      output: { codeSplitting: false, minify: true },
    },
    // The first versions with light-dark(), which the panel's theme is built on.
    target: ["chrome123", "firefox120", "safari17.5"],
  },
});
