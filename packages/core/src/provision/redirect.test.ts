import { execFileSync } from "node:child_process";
import {
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join, normalize, relative } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { pictureOf } from "../../test/picture.ts";
import { type Files, git, makeRepository, script, write } from "../../test/repository.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld } from "../../test/world.ts";
import { WINDOWS, withForwardSlashes } from "../system/platform.ts";
import { SourceMentions } from "./launchers.ts";

const read = (...parts: string[]) => readFileSync(join(...parts), "utf8");
const run = (program: string, ...args: string[]) => execFileSync(program, args, { encoding: "utf8" }).trim();

function including(patterns: string, files: Files = {}, root?: string) {
  const world = makeWorld({
    files: { ".gitignore": patterns, ".worktreeinclude": patterns, a: "one\n", ...files },
  });
  if (root)
    write(world.stateDir, {
      "worktrees.json": JSON.stringify({ worktreeRoot: join(world.directory, root) }),
    });
  return { ...world, create: () => world.worktrees.create({ repoRoot: world.repoRoot, baseRef: "main" }) };
}

test("a link leads to the checkout's own file if it led into the source, and otherwise to the same place", async () => {
  needsPosix("such links");
  const { directory, repoRoot, create } = including("/data/\n/.env\n");
  write(directory, { "shared.env": "K=1\n", alias: { link: "repo" }, back: { link: `${repoRoot}/a` } });
  write(repoRoot, {
    ".env": { link: "../shared.env" },
    "data/absolute": { link: `${repoRoot}/a` },
    "data/root": { link: repoRoot },
    "data/missing": { link: `${repoRoot}/not/there` },
    "data/by-alias": { link: `${directory}/alias/a` },
    "data/out-and-in": { link: "../../repo/a" },
    "data/by-outside-link": { link: `${directory}/back` },
    "data/plain": { link: "../a" },
    "data/to-link": { link: "absolute" },
    "data/elsewhere": { link: "/usr/bin/env" },
    "data/git": { link: "../.git/HEAD" },
    "data/loop": { link: `${repoRoot}/data/loop` },
  });
  const { path, warnings } = await create();
  const names = readdirSync(join(path, "data"));
  expect(Object.fromEntries(names.map((name) => [name, readlinkSync(join(path, "data", name))]))).toEqual({
    absolute: "../a",
    root: "..",
    missing: "../not/there",
    "by-alias": "../a",
    "out-and-in": "../a",
    "by-outside-link": "../a",
    plain: "../a",
    "to-link": "absolute",
    elsewhere: "/usr/bin/env",
    git: `${repoRoot}/.git/HEAD`,
    loop: "loop",
  });
  expect([read(path, ".env"), warnings]).toEqual(["K=1\n", []]);
});

test("any chain of links ends where the original does, or at the checkout's own file", async () => {
  needsPosix("such links");
  const { directory, repoRoot, create } = including("/data/\n", { "lib/deep/b": "b" });
  write(directory, { "outside/sub/c": "c" });
  write(repoRoot, { "data/sub/d": "d" });
  const homes = [join(repoRoot, "data"), join(repoRoot, "data/sub"), join(directory, "outside")];
  const targets = [`${repoRoot}/a`, `${repoRoot}/lib/deep`, repoRoot, `${directory}/outside/sub`, ...homes];
  const steps = fc.tuple(
    fc.constantFrom(...homes),
    fc.nat(),
    fc.boolean(),
    fc.constantFrom("", "", "/.", "/.."),
  );
  const links: string[] = [];
  for (const [home, choice, isAbsolute, end] of fc.sample(steps, { seed: 13, numRuns: 200 })) {
    const [link, target] = [join(home, `link-${links.length}`), targets[choice % targets.length]];
    const tail = statSync(target).isDirectory() ? end : "";
    symlinkSync((isAbsolute ? target : relative(home, target) || ".") + tail, link);
    links.push(link);
    targets.push(link);
  }
  const { path } = await create();
  const inCheckout = (place: string) =>
    `${place}/`.startsWith(`${repoRoot}/`) ? place.replace(repoRoot, path) : place;
  for (const link of links.filter((link) => link.startsWith(repoRoot)))
    expect(realpathSync.native(inCheckout(link)), readlinkSync(link)).toBe(
      inCheckout(realpathSync.native(link)),
    );
});

test.for(["root", `it's a "root" $HOME`])(
  "a virtual environment runs the checkout's code, in %s",
  async (root) => {
    needsPosix("bin folder in a virtual environment");
    const code = { "lib/app.py": "where = 'source'", "src/tool.py": "" };
    const { directory, repoRoot, worktrees, create } = including("/.venv/\n", code, root);
    run("python3", "-m", "venv", "--without-pip", join(repoRoot, ".venv"));
    const site = join(".venv/lib", readdirSync(join(repoRoot, ".venv/lib"))[0], "site-packages");
    write(directory, { alias: { link: "repo" } });
    write(repoRoot, {
      [`${site}/app.pth`]: `${directory}/alias/lib\n`,
      [`${site}/__editable__.tool.pth`]: "import __editable___tool_finder\n",
      [`${site}/__editable___tool_finder.py`]: `import sys\nsys.path.append('${repoRoot}/src')\n`,
      [`${site}/tool-1.dist-info/direct_url.json`]: JSON.stringify({ url: `file://${repoRoot}` }),
      ".venv/bin/tool": {
        content: `#!${repoRoot}/.venv/bin/python\nimport app, sys, tool\nprint(app.where, sys.prefix, tool.__file__)\n`,
        mode: 0o755,
      },
    });
    // This leaves compiled modules behind.
    expect(run(join(repoRoot, ".venv/bin/tool"))).toMatch(/^source/);
    const before = pictureOf(repoRoot);

    const { id, path } = await create();
    write(path, { "lib/app.py": "where = 'worktree'" });
    const expected = `worktree ${path}/.venv ${path}/src/tool.py`;
    expect(run(join(path, ".venv/bin/tool"))).toBe(expected);
    expect(run("bash", "-c", '. "$0/.venv/bin/activate" && tool', path)).toBe(expected);
    const { url } = JSON.parse(read(path, site, "tool-1.dist-info/direct_url.json"));
    expect(decodeURIComponent(url)).toBe(`file://${path}`);
    expect(read(path, ".venv/pyvenv.cfg")).not.toContain(repoRoot);
    await worktrees.remove({ id });
    await worktrees.restore({ id });
    expect(run(join(path, ".venv/bin/tool"))).toBe(expected);
    expect(pictureOf(repoRoot)).toEqual(before);
  },
);

test("launchers and a package manager's state name the checkout, and other files stay as they are", async () => {
  needsPosix("kernel that reads the #! line");
  const { repoRoot, create } = including("node_modules/\n/.env\n/run-local\n");
  const others = `${repoRoot}-other /mnt${repoRoot}/x ${repoRoot}/.git/hooks`;
  const data = {
    "node_modules/p/log.txt": repoRoot,
    "node_modules/.bin/compiled": { content: `\0${repoRoot}/x`, mode: 0o755 },
  };
  write(repoRoot, {
    ...data,
    "run-local": script(`echo ${repoRoot}/.gitignore ${others}`),
    "node_modules/.pnpm/p@1/node_modules/.bin/p": script(
      `NODE_PATH="${repoRoot}/a:${repoRoot}/b"\necho $NODE_PATH`,
    ),
    "node_modules/.modules.yaml": `virtualStoreDir: ${repoRoot}/node_modules/.pnpm\r\n`,
    "node_modules/.pnpm-workspace-state-v1.json": JSON.stringify({ projects: { [repoRoot]: {} } }),
  });
  const { path } = await create();
  expect(run(join(path, "run-local"))).toBe(`${path}/.gitignore ${others}`);
  expect(run(join(path, "node_modules/.pnpm/p@1/node_modules/.bin/p"))).toBe(`${path}/a:${path}/b`);
  expect(read(path, "node_modules/.modules.yaml")).toBe(`virtualStoreDir: ${path}/node_modules/.pnpm\r\n`);
  expect(JSON.parse(read(path, "node_modules/.pnpm-workspace-state-v1.json"))).toEqual({
    projects: { [path]: {} },
  });
  for (const file of Object.keys(data)) expect(read(path, file)).toBe(read(repoRoot, file));
});

test("local settings name the checkout, and those of a fork name the fork", async () => {
  const { repoRoot, worktrees, create } = including(".env*\n", {}, "two words");
  const settings = (root: string) =>
    `\ufeffPYTHONPATH=${root}/src\r\nDB="sqlite:///${root}/dev.db"\r\nK=$1\r\n`;
  write(repoRoot, { ".env": settings(repoRoot), ".envrc": `echo ${repoRoot}/bin\n` });
  const { id, path } = await create();
  expect(read(path, ".env")).toBe(settings(withForwardSlashes(path)));
  expect(run("sh", "-c", 'echo() { printf %s "$1"; }; . "$0"', join(path, ".envrc"))).toBe(`${path}/bin`);
  const [fork] = (await worktrees.fork({ source: id })).worktrees;
  expect(read(fork.path, ".env")).toBe(settings(withForwardSlashes(fork.path)));
  expect(read(repoRoot, ".env")).toBe(settings(repoRoot));
});

test("a setting that names another place stays, and one whose file the checkout lacks is told of", async () => {
  const { directory, repoRoot, create } = including("/.env\n");
  write(directory, { "repo copy/db": "", "shared/db": "" });
  const others = [
    `A=${repoRoot}/../shared/db`,
    `B="${repoRoot} copy/db"`,
    `C=${repoRoot}\\ copy/db`,
    `D=deploy@example.com:${repoRoot}`,
  ];
  const settings = (root: string) =>
    [...others, `E=${root}/keys/a.pem # ours`, `F=${root}/keys/../a`, `G=${root}/new.db`].join("\r\n");
  write(repoRoot, { ".env": settings(repoRoot), "keys/a.pem": "" });
  const { path, warnings } = await create();
  expect(read(path, ".env")).toBe(settings(withForwardSlashes(path)));
  expect(warnings).toEqual([expect.stringMatching(/^\.env .* lacks .*: keys\/a\.pem\. Unless/)]);
});

// Containers often have the project in a folder such as /app. Here /usr stands for that, since it is always there.
test.skipIf(WINDOWS).each([
  ["API=http://usr:3000/usr", "other"],
  ["DB=postgres://usr:secret@db/usr", "other"],
  ["DB=postgres:///usr", "unclear"],
  ["BASE_PATH=/usr", "unclear"],
  ["AFTER_LOGIN=/usr/dashboard", "unclear"],
  ["TOOL=/usr/bin/new", "source"],
  ["export PYTHONPATH=/usr", "source"],
])("with the source in a top folder, %s has the meaning %s", (line, meaning) => {
  const mentions = new SourceMentions("/usr");
  expect(mentions.find(".env", line)).toMatchObject([{ meaning }]);
  const wanted = meaning === "source" ? line.replace("/usr", "/task") : line;
  expect(mentions.replace(".env", line, "/task")).toBe(wanted);
});

test("pip's and uv's launchers for Windows start the checkout's Python", async () => {
  const { repoRoot, create } = including("/.venv/\n", {}, "two words");
  const launcher = (python: string) => `MZ\0#!\0#!${python}\n\r\nPK\x03\x04\0archive`;
  const python = join(".venv", "Scripts", "python.exe");
  const archive = `PK\x03\x04#!${join(repoRoot, python)}\nimport sys`;
  const resourceName = [..."UV_PYTHON_PATH"].join("\0");
  const fromUv = (python: string) => ({
    ".venv/Scripts/earlier.exe": `MZ\0${archive}${python}\x40\0\0\0UVSC`,
    ".venv/Scripts/later.exe": `MZ\0${resourceName}\0${python}\0${archive}`,
  });
  write(repoRoot, {
    ".venv/Scripts/pytest.exe": launcher(join(repoRoot, python)),
    ".venv/Scripts/global.exe": launcher("C:\\Python\\python.exe"),
    ...fromUv(join(repoRoot, python)),
  });
  const { path, warnings } = await create();
  expect(read(path, ".venv/Scripts/pytest.exe")).toBe(launcher(`"${join(path, python)}"`));
  expect(read(path, ".venv/Scripts/global.exe")).toBe(launcher("C:\\Python\\python.exe"));
  const beside = `.${"\\".repeat(join(repoRoot, ".venv", "Scripts").length)}python.exe`;
  for (const [file, bytes] of Object.entries(fromUv(beside))) expect(read(path, file)).toBe(bytes);
  expect(warnings).toEqual([]);
});

test("a drive's letter may be in lowercase", () => {
  const mentions = new SourceMentions("C:\\app");
  expect(mentions.replace("a.pth", "c:\\app\\src", "D:\\task")).toBe("D:\\task\\src");
});

test("a directory comes whole, with its repositories and empty directories, and shares no file", async () => {
  const { directory, repoRoot, create } = including("/vendor/\n");
  const dependency = makeRepository(join(repoRoot, "vendor/dependency"));
  git(dependency, "submodule", "add", "-q", makeRepository(join(directory, "inner")), "inner");
  git(dependency, "commit", "-qm", "Add a submodule");
  mkdirSync(join(repoRoot, "vendor/empty/too"), { recursive: true });
  linkSync(join(repoRoot, "a"), join(repoRoot, "vendor/linked"));
  const { path, warnings } = await create();
  expect([pictureOf(join(path, "vendor")), warnings]).toEqual([pictureOf(join(repoRoot, "vendor")), []]);
  expect(statSync(join(path, "vendor/linked")).nlink).toBe(1);
  expect(normalize(git(join(path, "vendor/dependency/inner"), "rev-parse", "--absolute-git-dir"))).toBe(
    join(path, "vendor/dependency/.git/modules/inner"),
  );
});

test("another checkout's git directory is never shared, and the repository's own worktrees are left out", async () => {
  const { directory, repoRoot, create } = including("/.tools/\n", {}, "repo/.tools/ours");
  git(repoRoot, "worktree", "add", "-q", "--detach", ".tools/worktrees/theirs");
  git(makeRepository(join(directory, "library")), "worktree", "add", "-q", join(repoRoot, ".tools/library"));
  write(repoRoot, { ".tools/settings": "s" });
  await create();
  const { path, warnings } = await create();
  expect(Object.keys(pictureOf(join(path, ".tools"))).sort()).toEqual([
    "",
    "/library",
    "/library/a.txt",
    "/settings",
  ]);
  expect(warnings).toEqual([expect.stringMatching(/without their \.git files.*\.tools\/library/)]);
});

test("a restore that copies from the source again redirects too", async () => {
  const { repoRoot, worktrees, clock, create } = including("/data/\n");
  const { id, path } = await create();
  write(path, { "node_modules/.gitignore": "*" });
  await worktrees.remove({ id });
  clock.now += 10 * 24 * 3600_000;
  await worktrees.gc();
  write(repoRoot, { "data/link": { link: join(repoRoot, "a") } });
  await worktrees.restore({ id });
  expect(realpathSync(join(path, "data/link"))).toBe(join(path, "a"));
});

test("Yarn's Plug'n'Play finds the same packages outside the source, and the checkout's own inside it", async () => {
  const { repoRoot, create } = including("/.pnp.cjs\n", {}, "deep/root");
  const pnp = (...locations: string[]) => locations.map((one) => `"packageLocation": "${one}",\\\n`).join("");
  const inside = ["./", "./packages/a/", "./.yarn/__virtual__/a-1/1/packages/a/"];
  write(repoRoot, {
    ".pnp.cjs": pnp(...inside, "../cache/b.zip/b/", "./.yarn/__virtual__/b-1/2/cache/b.zip/b/"),
  });
  expect(read((await create()).path, ".pnp.cjs")).toBe(
    pnp(...inside, "../../../../cache/b.zip/b/", "./.yarn/__virtual__/b-1/5/cache/b.zip/b/"),
  );
});

test("an included link is named if what it leads to was not included", async () => {
  const { repoRoot, create } = including("/.env\n/dead\n/fine\n");
  write(repoRoot, {
    ".env": { link: "local" },
    local: "K=1",
    dead: { link: "nowhere" },
    fine: { link: "a" },
  });
  expect((await create()).warnings).toEqual([expect.stringContaining("the checkout lacks: .env. ")]);
});
