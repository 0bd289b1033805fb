import { existsSync, readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { commit, type Files, git, script, TEST_ENV, write } from "../../test/repository.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld } from "../../test/world.ts";
import { WINDOWS } from "../system/platform.ts";

const SETUP = ".openclaw/worktree-setup.sh";
const read = (...path: string[]) => readFileSync(join(...path), "utf8");
const IGNORED = "node_modules/\n.env*\n!.env.example\n/vendor/\n.pnp.*\n*.log\n";

function project(tracked: Files, untracked: Files = {}) {
  const world = makeWorld({ files: { ".gitignore": IGNORED, ...tracked } });
  write(world.repoRoot, untracked);
  return { ...world, init: (dryRun = false) => world.worktrees.init({ repoRoot: world.repoRoot, dryRun }) };
}

test("what init writes gives a checkout its dependencies, and installs only where a lockfile differs", async () => {
  const web = WINDOWS ? "it's web [$x]" : `it's "web" [$x]`;
  const { repoRoot, directory, open, init } = project(
    { "package-lock.json": "1", [`${web}/pnpm-lock.yaml`]: "1" },
    { ".env": "K=1", "node_modules/a": "a", [`${web}/node_modules/b`]: "b" },
  );
  const noting = script('echo "$(basename "$0") $1" >> installed.log; [ ! -e fail ]');
  write(directory, { "bin/npm": noting, "bin/pnpm": noting });
  const worktrees = open({ env: { ...TEST_ENV, PATH: join(directory, "bin") + delimiter + TEST_ENV.PATH } });
  const create = async (baseRef: string) =>
    (await worktrees.create({ repoRoot, baseRef, runSetup: true })).path;
  const installs = (path: string) =>
    [".", web].map((at) => existsSync(join(path, at, "installed.log")) && read(path, at, "installed.log"));

  expect((await init(true)).files.map(({ outcome }) => outcome)).toEqual(["planned", "planned"]);
  expect(git(repoRoot, "status", "--porcelain")).toBe("");
  expect(await init()).toMatchObject({
    files: [{ outcome: "written" }, { outcome: "written" }],
    warnings: [],
  });
  const same = await create("main");
  expect([read(same, ".env"), read(same, "node_modules/a"), read(same, web, "node_modules/b")]).toEqual([
    "K=1",
    "a",
    "b",
  ]);
  expect(installs(same)).toEqual([false, false]);

  commit(repoRoot, { [`${web}/pnpm-lock.yaml`]: "2", "new/yarn.lock": "" });
  expect(installs(await create("main~"))).toEqual([false, "pnpm install\n"]);
  rmSync(join(repoRoot, "node_modules"), { recursive: true });
  expect(installs(await create("main"))).toEqual(["npm ci\n", false]);
  commit(repoRoot, { fail: "" });
  await expect(create("main")).rejects.toMatchObject({ code: "setup-failed" });
});

const npmPackages = (packages: object) => JSON.stringify({ packages });
const npmPackage = (version: number) => ({ "node_modules/a": { version: `${version}.0.0` } });
const yarnAddress = (version: number) => `"https://example.com/a-${version}.tgz#hash"`;

test.each<[string, string, (version: number) => string, ((version: number) => string)?]>([
  [
    "package-lock.json",
    "node_modules/.package-lock.json",
    (version) => npmPackages({ "": {}, ...npmPackage(version), "node_modules/mac": { optional: true } }),
    (version) => npmPackages(npmPackage(version)),
  ],
  ["pnpm-lock.yaml", "node_modules/.pnpm/lock.yaml", String, String],
  [
    "yarn.lock",
    "node_modules/.yarn-integrity",
    (version) => `a@*:\r\n  resolved ${yarnAddress(version)}\r\n`,
    (version) => `{\n  "lockfileEntries": {\n    "a@*": ${yarnAddress(version)}\n  }\n}`,
  ],
  ["uv.lock", ".venv/lib/python3.12/site-packages/a-1.dist-info/INSTALLER", String],
  ["requirements.txt", ".venv/Lib/site-packages/a-1.dist-info/INSTALLER", String],
])("init's script installs if the source has not installed its %s", async (name, record, lock, recorded) => {
  const [lockfile, made] = [`my app/${name}`, `my app/${record}`];
  const { repoRoot, directory, open, init } = project(
    { [lockfile]: lock(1) },
    {
      [made]: recorded?.(1) ?? "uv",
      "my app/.venv/.gitignore": "*\n",
      "my app/.venv/pyvenv.cfg": "uv = 1\n",
    },
  );
  const noting = script("echo >> installed.log");
  write(directory, { "bin/npm": noting, "bin/pnpm": noting, "bin/yarn": noting, "bin/uv": noting });
  const worktrees = open({ env: { ...TEST_ENV, PATH: join(directory, "bin") + delimiter + TEST_ENV.PATH } });
  const create = () => worktrees.create({ repoRoot, baseRef: "main", runSetup: true });
  const hasInstalled = ({ path }: { path: string }) => existsSync(join(path, "my app/installed.log"));
  await init();
  const first = await create();
  expect(hasInstalled(first)).toBe(false);

  // A switch to another branch and back leaves the same lockfile, with a later time.
  utimesSync(join(repoRoot, made), 1, 1);
  expect(hasInstalled(await create())).toBe(!recorded);
  commit(repoRoot, { [lockfile]: lock(2) });
  expect(hasInstalled(await create())).toBe(true);

  // The source installs, and an older worktree gets the new lockfile.
  write(repoRoot, { [made]: recorded?.(2) ?? "pip" });
  expect(hasInstalled(await create())).toBe(false);
  write(first.path, { [lockfile]: lock(2) });
  expect(hasInstalled(await worktrees.setup({ id: first.id }))).toBe(true);
});

const venv = { ".venv/.gitignore": "*\n", ".venv/pyvenv.cfg": "" };

test.each<[string, Files, Files, string[], string[]]>([
  [
    "a pnpm workspace with a fixture",
    { "pnpm-lock.yaml": "", "p/a/package.json": "", "p/b/package.json": "", "test/x/package-lock.json": "" },
    { "node_modules/x": "", "p/a/node_modules/x": "", "p/b/node_modules/x": "", "p/a/.env.local": "" },
    ["/p/a/.env.local", "/node_modules", "/p/*/node_modules"],
    ["pnpm install"],
  ],
  [
    "two lockfiles",
    { "yarn.lock": "", "package-lock.json": "", ".env.example": "" },
    { "node_modules/.package-lock.json": "", ".env.bak": "", "x.log": "" },
    ["/node_modules"],
    ["npm ci"],
  ],
  ["a fresh clone", { "yarn.lock": "" }, {}, ["/node_modules"], ["yarn install"]],
  [
    "Plug'n'Play, not yet committed",
    {},
    { "yarn.lock": "", ".pnp.cjs": "" },
    ["/.pnp.cjs"],
    ["yarn install"],
  ],
  ["no lockfile", { "package.json": "" }, { "node_modules/x": "" }, ["/node_modules"], ["npm install"]],
  ["uv", { "uv.lock": "", "requirements.txt": "" }, venv, ["/.venv"], ["uv sync"]],
  ["a virtual environment alone", {}, { ...venv, "config/.env": "" }, ["/config/.env", "/.venv"], []],
  [
    "a version module that its install wrote",
    { "src/p/__init__.py": "", "src/.gitignore": "_version.py\n" },
    { ...venv, "src/p/_version.py": "", "src/scratch/_version.py": "" },
    ["/.venv", "/src/p/_version.py"],
    [],
  ],
  [
    "PHP and Go",
    { "composer.lock": "", "go.sum": "" },
    { "vendor/x": "" },
    ["/vendor"],
    ["composer install", "go mod"],
  ],
  ["nothing to do", {}, {}, [], []],
])("init reads a project with %s", async (_, tracked, untracked, patterns, commands) => {
  const { files, warnings } = await project(tracked, untracked).init(true);
  const text = files.map(({ content }) => content).join("");
  expect([text.match(/^\/.*/gm) ?? [], text.match(/(?<=; then\n +)\w+ \w+/g) ?? []]).toEqual([
    patterns,
    commands,
  ]);
  expect([files.length, warnings]).toEqual([Math.sign(patterns.length) + Math.sign(commands.length), []]);
});

test("init overwrites nothing, follows no link, and names what a checkout would lack", async () => {
  needsPosix("names with a line break");
  const { repoRoot, directory, init } = project(
    { "package-lock.json": "", "mix.lock": "", ".worktreeinclude": "/node_modules/*\r\n" },
    { ".env": "", ".env.a\nb": "", "node_modules/a": "", "deps/a": "", [SETUP]: { link: "../../elsewhere" } },
  );
  const { files, warnings } = await init();
  expect(files.map(({ outcome }) => outcome)).toEqual(["exists", "exists"]);
  expect(read(repoRoot, ".worktreeinclude")).toBe("/node_modules/*\r\n");
  expect(readdirSync(directory)).not.toContain("elsewhere");
  expect(warnings).toEqual(
    [/line break/, /does not name \.env\. /, /not ignore deps,/].map((one) => expect.stringMatching(one)),
  );
});

test("init refuses a bare repository, and a file in the place of its folder", async () => {
  const { repoRoot, directory, worktrees, init } = project({ "package-lock.json": "", ".openclaw": "" });
  await expect(init()).rejects.toThrow(/\.openclaw is not a folder/);
  expect(git(repoRoot, "status", "--porcelain")).toBe("");
  git(directory, "clone", "--bare", "repo", "bare.git");
  await expect(worktrees.init({ repoRoot: join(directory, "bare.git") })).rejects.toThrow(/bare repository/);
});
