import { fileURLToPath } from "node:url";
import license from "rollup-plugin-license";
import { defineConfig } from "tsdown";

const BINARY = /\.node$/;

/** better-sqlite3 13 looks for its binaries beside its own code, which in the bundle is somewhere else. */
const sqliteFolder = {
  name: "sqlite-folder",
  transform: {
    filter: { id: /better-sqlite3[\\/]lib[\\/]binding\.js$/ },
    handler: (code: string) =>
      code.replaceAll("__dirname", 'path.dirname(require.resolve("better-sqlite3"))'),
  },
};

// Both builds write flat into dist/, so `new URL("./page/", import.meta.url)` holds in every chunk.
export default defineConfig([
  // For hosts, which share one copy of core with these commands.
  { entry: { index: "src/index.ts" }, dts: true, fixedExtension: false },
  // For the executable, whose start-up every command pays: few files, little text, and no ES module loader.
  {
    entry: { main: "src/main.ts", settle: "src/settle.ts" },
    format: "cjs",
    dts: false,
    minify: true,
    // Lets go of the schemas that no command uses, which would otherwise be built at every start.
    treeshake: { manualPureFunctions: ["z"] },
    // The bundler's own stand-in calls `require`, which fails where a dependency has a variable of that name.
    define: { "import.meta.url": "bundleUrl" },
    outputOptions: { intro: 'const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
    checks: { legacyCjs: false },
    alias: { bindings: fileURLToPath(new URL("src/sqlite-binding.cjs", import.meta.url)) },
    deps: { alwaysBundle: (id) => !BINARY.test(id), neverBundle: [BINARY], onlyBundle: false },
    // The page brings the notices for its own bundle.
    plugins: [sqliteFolder, license({ thirdParty: { output: "dist/THIRD-PARTY-NOTICES.txt" } })],
    copy: { from: "../ui-panel/dist/page", to: "dist" },
  },
]);
