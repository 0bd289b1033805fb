import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import license from "rollup-plugin-license";
import { defineConfig, type Rolldown } from "tsdown";

const BINARY = /\.node$/;

function pathOf(relative: string): string {
  return fileURLToPath(new URL(relative, import.meta.url));
}

/** better-sqlite3 13 looks for its binaries beside its own code, which in the bundle is somewhere else. */
const sqliteFolder = {
  name: "sqlite-folder",
  transform: {
    filter: { id: /better-sqlite3[\\/]lib[\\/]binding\.js$/ },
    handler: (code: string) =>
      code.replaceAll("__dirname", 'path.dirname(require.resolve("better-sqlite3"))'),
  },
};

const MCP_COPY = "?mcp";

/**
 * The MCP server gets its own copy of zod. A module goes into one chunk with all that any command uses of it, so
 * otherwise every command would load the parts that only the SDK needs.
 */
const zodForMcp: Rolldown.Plugin = {
  name: "zod-for-mcp",
  async resolveId(source, importer = "", options) {
    const isForMcp =
      importer.endsWith(MCP_COPY) || /[\\/](@modelcontextprotocol|src[\\/]mcp)[\\/]/.test(importer);
    if (!isForMcp) return null;
    const found = await this.resolve(source, importer.replace(MCP_COPY, ""), { kind: options.kind });
    return found && /node_modules[\\/]zod[\\/]/.test(found.id)
      ? { ...found, id: found.id + MCP_COPY }
      : found;
  },
  load: {
    filter: { id: /\?mcp$/ },
    handler: (id) => ({ code: readFileSync(id.replace(MCP_COPY, ""), "utf8"), moduleType: "js" }),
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
    // The bundler's own stand-in calls `require`, which fails where a dependency has a variable of that name.
    define: { "import.meta.url": "bundleUrl" },
    outputOptions: {
      intro: 'const bundleUrl = require("node:url").pathToFileURL(__filename).href;',
      // What every command loads goes into one file. The helper's entry stays out, since loading it runs it.
      codeSplitting: {
        groups: [{ name: "start", tags: ["$initial"], test: (id) => !/settle\.ts$/.test(id) }],
      },
    },
    checks: { legacyCjs: false },
    alias: {
      bindings: pathOf("src/sqlite-binding.cjs"),
      // From core's source, each file can go into the chunk of the commands that use it.
      "@openclaw/worktrees-core/protocol": pathOf("../core/src/protocol/index.ts"),
      "@openclaw/worktrees-core/gateway": pathOf("../core/src/gateway/index.ts"),
      "@openclaw/worktrees-core": pathOf("../core/src/index.ts"),
    },
    deps: { alwaysBundle: (id) => !BINARY.test(id), neverBundle: [BINARY], onlyBundle: false },
    // The page brings the notices for its own bundle.
    plugins: [sqliteFolder, zodForMcp, license({ thirdParty: { output: "dist/THIRD-PARTY-NOTICES.txt" } })],
    copy: { from: "../ui-panel/dist/page", to: "dist" },
  },
]);
