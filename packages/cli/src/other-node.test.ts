import { writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { TEST_ENV } from "../../core/test/repository.ts";
import { suiteIf } from "../../core/test/suites.ts";
import { sandbox } from "../test/sandbox.ts";

const OTHER = process.env.WORKTREES_TEST_OTHER_NODE ?? "";
const pathWith = (folder: string, ...nodes: string[]) =>
  [join(folder, "bin"), ...nodes, TEST_ENV.PATH].join(delimiter);

/** Makes SQLite's binary refuse to load, as it does when it was compiled for another Node. */
function withoutSqlite(folder: string, condition: string): string {
  const preload = join(folder, "no-sqlite.cjs");
  writeFileSync(
    preload,
    `const { dlopen } = process;
    process.dlopen = (module, file) => {
      if (file.includes("better-sqlite3") && ${condition}) throw new Error("wrong NODE_MODULE_VERSION");
      return dlopen(module, file);
    };`,
  );
  return `--require=${preload}`;
}

suiteIf(OTHER !== "", "set WORKTREES_TEST_OTHER_NODE to a folder with Node 24", "another Node", () => {
  test("restores what this Node removed", async () => {
    const { cli, json, folder } = sandbox();
    const { id, path } = await json("create");
    writeFileSync(join(path, "notes.log"), "ignored, so it is kept in SQLite");
    await json("remove", id);
    expect(await cli(["restore", id], { env: { PATH: pathWith(folder, OTHER) } })).toMatchObject({
      status: 0,
    });
    expect((await cli(["notes.log"], { program: "cat", cwd: path })).stdout).toContain("kept in SQLite");
  });

  test("takes over from one that cannot load SQLite, while the agent keeps the project's Node", async () => {
    const { cli, folder } = sandbox();
    const env = {
      PATH: pathWith(folder, dirname(process.execPath), OTHER),
      NODE_OPTIONS: withoutSqlite(folder, `process.execPath === ${JSON.stringify(process.execPath)}`),
    };
    const agent = "process.stdin.pipe(process.stdout); console.log(process.version); process.exitCode = 7";
    expect(await cli(["run", "--", "node", "-e", agent], { env, input: "typed" })).toMatchObject({
      status: 7,
      stdout: `${process.version}\ntyped`,
    });
    const { path } = JSON.parse((await cli(["create", "--name", "task", "--json"])).stdout);
    const script = 'eval "$(openclaw-worktrees shell-init bash)"; openclaw-worktrees switch task; pwd';
    expect((await cli(["-c", script], { env, program: "bash" })).stdout).toBe(`${path}\n`);
  });
});

test("with no Node that loads SQLite, help works and a command says what to do", async () => {
  const { cli, folder } = sandbox();
  const env = { NODE_OPTIONS: withoutSqlite(folder, "true") };
  expect((await cli(["--help"], { env })).status).toBe(0);
  const { status, stderr } = await cli(["list"], { env });
  expect(status).toBe(1);
  expect(stderr).toMatch(/SQLite does not load in Node.*wrong NODE_MODULE_VERSION.*Use Node 22.14/s);
});
