import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { leftovers } from "../../test/leftovers.ts";
import { pictureOf } from "../../test/picture.ts";
import { commit, type Files, git, write } from "../../test/repository.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { searchRoots } from "./select.ts";

const ignoredIn = (path: string) =>
  git(path, "-c", "core.quotePath=false", "ls-files", "-o").split("\n").filter(Boolean);

onVolumes("provisioning", ["plain", "btrfs"], (volume) => {
  async function provisioned(tracked: Files, untracked: Files) {
    const world = makeWorld({ volume, files: tracked });
    write(world.repoRoot, untracked);
    return { ...world, ...(await world.worktrees.create({ repoRoot: world.repoRoot, baseRef: "main" })) };
  }

  test("only files that match, are ignored and are untracked are copied, with their modes, and links as links", async () => {
    needsPosix("modes");
    const { path, repoRoot } = await provisioned(
      {
        ".gitignore": "*.env\nnode_modules/\n",
        ".worktreeinclude": "*.env\n*.txt\nnode_modules/\n",
        "a.txt": "a\n",
      },
      {
        "a.txt": "edited in the source\n",
        "visible.txt": "not ignored\n",
        "deep/er/x.env": { content: "secret\n", mode: 0o600 },
        ":(odd).env": "odd\n",
        "node_modules/p/cli.js": { content: "js", mode: 0o750 },
        "node_modules/.bin/p": { link: "../p/cli.js" },
      },
    );
    const copied = [":(odd).env", "deep/er/x.env", "node_modules/.bin/p", "node_modules/p/cli.js"];
    expect(ignoredIn(path)).toEqual(copied);
    for (const file of copied) expect(pictureOf(path)[`/${file}`]).toBe(pictureOf(repoRoot)[`/${file}`]);
    expect(git(path, "status", "--porcelain")).toBe("");
  });

  test.each([
    ["clean", (lines: string[]) => lines.join("\n")],
    ["with a BOM, CRLF and blank lines", (lines: string[]) => `\ufeff${lines.join(" \r\n\r\n")}\r\n`],
  ])("a manifest, %s", async (_, save) => {
    const { path } = await provisioned(
      { ".gitignore": "*.local\n" },
      {
        ".worktreeinclude": save(["/設定.local", "# a comment", "config/**/*.local", "!config/skip.local"]),
        ...Object.fromEntries(
          ["設定", "other", "config/a", "config/x/y/b", "config/skip"].map((name) => [`${name}.local`, "x"]),
        ),
      },
    );
    expect(ignoredIn(path)).toEqual(["config/a.local", "config/x/y/b.local", "設定.local"]);
  });

  test.for([
    ["is UTF-16", Buffer.from("\ufeff.env\r\n", "utf16le")],
    ["has CR line endings", ".env\r*.local\r"],
  ])("a manifest that %s is refused by name", async ([cause, manifest]) => {
    const world = makeWorld({ volume });
    write(world.repoRoot, { ".worktreeinclude": manifest });
    await expect(world.worktrees.create({ repoRoot: world.repoRoot })).rejects.toThrow(
      `.worktreeinclude ${cause}`,
    );
    expect(await leftovers(world)).toEqual([]);
  });

  test("nothing is overwritten, and no linked directory is followed on either side", async () => {
    const { worktrees, repoRoot, directory } = makeWorld({
      volume,
      files: { "kept.env": "tracked\n", out: { link: "../../../../outside" } },
    });
    write(directory, { "outside/far.env": "far\n" });
    git(repoRoot, "branch", "old");
    git(repoRoot, "rm", "-q", "kept.env", "out");
    commit(repoRoot, { ".gitignore": "*.env\n", ".worktreeinclude": "*.env\nin/far.env\n" });
    write(repoRoot, {
      ".git/info/exclude": "*.env\n",
      "kept.env": "local\n",
      "out/x.env": "x",
      in: { link: "../outside" },
    });
    const { path, warnings } = await worktrees.create({ repoRoot, baseRef: "old" });
    expect([readFileSync(join(path, "kept.env"), "utf8"), ignoredIn(path)]).toEqual(["tracked\n", []]);
    expect(existsSync(join(directory, "outside/x.env"))).toBe(false);
    expect(warnings).toEqual([expect.stringContaining("kept.env, out/x.env")]);
  });

  test("a file that the base does not ignore is skipped, with a warning", async () => {
    const { worktrees, repoRoot } = makeWorld({ volume });
    commit(repoRoot, { ".gitignore": ".env\n", ".worktreeinclude": ".env\nvenv/\n" });
    write(repoRoot, { "app/.env": "secret\n", "venv/.gitignore": "*\n", "venv/lib": "ignores itself\n" });
    const { path, warnings } = await worktrees.create({ repoRoot, baseRef: "main~1" });
    expect(warnings).toEqual([expect.stringMatching(/does not ignore.*app\/\.env/)]);
    expect([ignoredIn(path), existsSync(join(path, "app"))]).toEqual([
      ["venv/.gitignore", "venv/lib"],
      false,
    ]);
  });

  test("a file is skipped too when the only .gitignore that hid it is skipped", async () => {
    const { worktrees, repoRoot } = makeWorld({ volume });
    commit(repoRoot, { ".gitignore": "keys/\n", ".worktreeinclude": "keys/\n" });
    write(repoRoot, { "keys/.gitignore": "*.pem\n", "keys/deploy.pem": "secret\n" });
    const { path, warnings } = await worktrees.create({ repoRoot, baseRef: "main~1" });
    expect(git(path, "status", "--porcelain", "--ignored")).toBe("");
    expect(warnings).toEqual([expect.stringContaining("keys/.gitignore, keys/deploy.pem")]);
  });

  test("the record rules, whatever happens to the manifest, the ignore rules or the source", async () => {
    const big = "s".repeat(9 * 2 ** 20);
    const { worktrees, repoRoot, id, path } = await provisioned(
      { ".gitignore": ".env\n" },
      { ".worktreeinclude": ".env\n", ".env": big },
    );
    for (const file of [`${repoRoot}/.worktreeinclude`, `${repoRoot}/.env`, `${path}/.gitignore`])
      rmSync(file);
    const oid = git(path, "hash-object", ".env");
    await worktrees.remove({ id });
    expect(() => git(repoRoot, "cat-file", "-e", oid)).toThrow();
    await worktrees.restore({ id });
    expect(git(path, "hash-object", ".env")).toBe(oid);
  });
});

test("anchored patterns limit the walk to their own trees", () => {
  expect(searchRoots("/.env\r\nconfig/*.json\n!x\n# y\n/node_modules/ \n")).toEqual([
    ".env",
    "config",
    "node_modules",
  ]);
  expect(searchRoots(".env\n**/a/b\nbuild/")).toEqual(["", "", ""]);
});

test("git matches nothing outside the search roots", () => {
  const paths = ["a/a/a", "a/b", "b/a/b", "b/b", "ab"];
  const { repoRoot } = makeWorld();
  write(repoRoot, Object.fromEntries(paths.map((path) => [path, ""])));
  const pattern = fc.string({
    unit: fc.constantFrom("a", "b", "a/", "b/", "/", "*", "**/", "?", "[ab]", "\\a", " "),
    maxLength: 4,
  });
  for (const manifest of fc.sample(pattern, { seed: 3, numRuns: 150 })) {
    write(repoRoot, { ".git/manifest": `${manifest}\n` });
    const roots = searchRoots(manifest);
    const matches = git(repoRoot, "ls-files", "-o", "-i", "--exclude-from=.git/manifest")
      .split("\n")
      .filter(Boolean);
    expect(
      matches.filter((path) => !roots.some((root) => root === "" || `${path}/`.startsWith(`${root}/`))),
      manifest,
    ).toEqual([]);
  }
});

test("whole directories hold just the files that git matches one by one", async () => {
  const { worktrees, repoRoot } = makeWorld({ files: { "b/tracked": "" } });
  const paths = ["a/a/a", "a/a/b", "a/b", "b/a/b", "b/b", "c/c/a", "ab"];
  write(repoRoot, Object.fromEntries(paths.map((path) => [path, ""])));
  const part = fc.constantFrom("a", "b", "c", "*", "**");
  const pattern = fc
    .tuple(
      fc.constantFrom("", "", "/", "!", "!/"),
      fc.array(part, { minLength: 1, maxLength: 3 }),
      fc.constantFrom("", "/"),
    )
    .map(([start, parts, end]) => start + parts.join("/") + end);
  const rules = fc.array(pattern, { minLength: 1, maxLength: 3 }).map((lines) => lines.join("\n"));
  const matching = (file: string) =>
    git(repoRoot, "ls-files", "-o", "-i", `--exclude-from=${file}`).split("\n").filter(Boolean);
  const random = fc.sample(fc.tuple(rules, fc.oneof(rules, fc.constant("*"))), { seed: 5, numRuns: 40 });
  const chosen = [
    ["/a/*\n!/a/b", "/a/"],
    ["/a/**\n!/a/a/b\n!/a/a/", "/a/"],
    ["/a/a/a\n/c/c", "/a/\n/c/"],
    ["/a/", "/a/*\n!/a/b"],
  ];
  for (const [manifest, ignored] of [...chosen, ...random]) {
    write(repoRoot, { ".worktreeinclude": manifest, ".git/info/exclude": ignored });
    const [included, hidden] = [matching(".worktreeinclude"), matching(".git/info/exclude")];
    const { path } = await worktrees.create({ repoRoot, baseRef: "main" });
    expect(ignoredIn(path), `${manifest}\n--\n${ignored}`).toEqual(
      included.filter((file) => hidden.includes(file)),
    );
  }
});
