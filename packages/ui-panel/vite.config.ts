import { defineConfig } from "vite";

/** The stand-alone page. Nothing is inlined and every URL is relative, so it runs under a strict CSP at any path. */
export default defineConfig({
  root: "page",
  base: "./",
  build: {
    outDir: "../dist/page",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: "THIRD-PARTY-NOTICES.md" },
    modulePreload: false,
    // The libraries' "use client" marks mean nothing in a page that has no server rendering.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    // The first versions with light-dark(), which the theme is built on.
    target: ["chrome123", "firefox120", "safari17.5"],
  },
});
