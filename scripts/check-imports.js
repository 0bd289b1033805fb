// Fails for an import that goes up the layers of core, or that breaks one of the rules below. Tests are exempt.
import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix, relative, sep } from "node:path";
import ts from "typescript";
import { root } from "./lib/tools.js";

/** The entries of core/src, from the top down. Each may import from its own row and from the rows below it. */
const LAYERS = [
  ["index.ts"],
  ["host/", "gateway/"],
  ["lifecycle/"],
  ["inspect/"],
  ["pool/", "checkout/", "snapshot/", "provision/", "capacity/"],
  ["api.ts", "context.ts", "directories.ts"],
  ["registry/", "git/"],
  ["config/", "system/"],
  ["protocol/", "errors.ts"],
];

/**
 * A file that matches `from` may not import what matches `to`. Files are named by their path under packages/,
 * Node's own modules with `node:`, and packages as they are written.
 */
const RULES = [
  { from: /^core\//, to: /^@openclaw\/worktrees-core/, why: "Inside core, import by relative path." },
  {
    from: /^core\/src\/(?!registry\/)/,
    to: /^(#sqlite|core\/src\/registry\/sqlite)/,
    why: "Only registry/ speaks SQL.",
  },
  { from: /^core\//, to: /^better-sqlite3/, why: "It crashes Node 20. Use registry/sqlite.ts." },
  { from: /^core\/src\/(?!system\/)/, to: /^node:child_process$/, why: "Only system/ starts processes." },
  {
    from: /^core\/src\/protocol\//,
    to: /^(node:|core\/(?!src\/protocol\/)|(@openclaw\/worktrees-)?native-clone)/,
    why: "protocol/ must stay safe in a browser.",
  },
  { from: /^core\/src\/errors\.ts$/, to: /^core\//, why: "errors.ts imports nothing else of core." },
  {
    from: /^ui-panel\/src\//,
    to: /^(node:|core\/|@openclaw\/(?!worktrees-core\/protocol$))/,
    why: "The panel imports only core/protocol.",
  },
  // sqlite-binding.cjs is exempt because it only tells the bundled SQLite where its binary is.
  {
    from: /^(cli|workboard-adapter|openclaw-plugin)\/src\/(?!sqlite-binding\.cjs$)/,
    to: /^(better-sqlite3|simple-git|@openclaw\/worktrees-native-clone|core\/src\/)/,
    why: "Go through core's public interface.",
  },
];

const packages = join(root, "packages");

/** @param {string} path */
function layerOf(path) {
  const entry = /^core\/src\/([^/]+\/?)/.exec(path)?.[1] ?? "";
  return LAYERS.findIndex((row) => row.includes(entry));
}

/**
 * What a file imports, re-exports or requires, named as in `RULES`.
 * @param {string} file
 */
function importsOf(file) {
  const source = ts.createSourceFile(
    file,
    readFileSync(join(packages, file), "utf8"),
    ts.ScriptTarget.Latest,
  );
  /** @type {string[]} */
  const names = [];
  ts.forEachChild(source, function visit(node) {
    const loads = ts.isCallExpression(node) && /^(import|require)$/.test(node.expression.getText(source));
    const name = loads
      ? node.arguments[0]
      : ts.isImportTypeNode(node)
        ? node.argument.literal
        : node.moduleSpecifier;
    if (name && ts.isStringLiteralLike(name)) names.push(name.text);
    ts.forEachChild(node, visit);
  });
  return names.map((name) => {
    // TypeScript lets an import name a .ts file as .js.
    if (name.startsWith(".")) return posix.join(file, "..", name).replace(/\.js$/, ".ts");
    return isBuiltin(name) ? name.replace(/^(node:)?/, "node:") : name;
  });
}

/** The methods of core's `Git` that take arguments for git. The registry has a `run` of its own, for SQL. */
const GIT_CALL = /\.(run|text|lines|fields|eachField)\(/;

/** @param {string} file */
function buildsGitArguments(file) {
  return (
    /^core\/src\/(?!git\/|registry\/)/.test(file) && GIT_CALL.test(readFileSync(join(packages, file), "utf8"))
  );
}

/** @param {string} file */
function problemsIn(file) {
  const layer = layerOf(file);
  if (file.startsWith("core/") && layer < 0)
    return ["is in no layer. Add it to LAYERS in scripts/check-imports.js."];
  if (!/\.[cm]?[jt]sx?$/.test(file)) return [];
  if (buildsGitArguments(file)) return ["passes arguments to git. Call a named function in git/ instead."];
  return importsOf(file).flatMap((target) => {
    const goesUp = layerOf(target) >= 0 && layerOf(target) < layer;
    const why = goesUp
      ? "Imports go down the layers, never up."
      : RULES.find(({ from, to }) => from.test(file) && to.test(target))?.why;
    return why ? [`imports ${target}. ${why}`] : [];
  });
}

const files = ["core", "ui-panel", "cli", "workboard-adapter", "openclaw-plugin"]
  .flatMap((name) => readdirSync(join(packages, name, "src"), { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile() && !/^\.|\.test\.ts$/.test(entry.name))
  .map((entry) => relative(packages, join(entry.parentPath, entry.name)).replaceAll(sep, "/"));

for (const file of files) {
  for (const problem of problemsIn(file)) {
    console.error(`packages/${file} ${problem}`);
    process.exitCode = 1;
  }
}
