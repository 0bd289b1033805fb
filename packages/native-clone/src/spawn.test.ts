import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { afterAll, describe, expect, test } from "vitest";
import { linuxTitle } from "../test/titles.ts";
import { linux } from "../test/volumes.ts";
import { canSpawn, deleteTree, spawnSession } from "./index.ts";

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "native-clone-")));
afterAll(() => deleteTree(scratch));
const env = { PATH: process.env.PATH };

async function run(command, args, options = {}, input?) {
  const child = await spawnSession(command, args, { env, ...options });
  child.stdin.end(input);
  const [stdout, stderr, ending] = await Promise.all([buffer(child.stdout), text(child.stderr), child.ended]);
  return { pid: child.pid, stdout, said: stdout.toString(), stderr, ...ending };
}

function program(folder, content, mode = 0o755) {
  fs.mkdirSync(join(scratch, folder));
  fs.writeFileSync(join(scratch, folder, "tool"), content, { mode });
  return join(scratch, folder);
}

test("only Linux starts processes through the addon", () => {
  expect(canSpawn()).toBe(process.platform === "linux");
});

describe.runIf(linux)(linuxTitle("spawnSession"), () => {
  test("passes on arguments, environment and folder, and gives back output and status", async () => {
    const script = 'printf "%s|" "$PWD" "$A" "$(printenv B || echo unset)" "$@"; echo oops >&2; exit 3';
    const options = { cwd: scratch, env: { ...env, A: "é =\n", B: undefined } };
    expect(await run("sh", ["-c", script, "sh", "", "$(a) b"], options)).toMatchObject({
      said: `${scratch}|é =\n|unset||$(a) b|`,
      stderr: "oops\n",
      code: 3,
      signal: null,
    });
  });

  test("carries more than a pipe holds, both ways at once", async () => {
    const input = randomBytes(3_000_000);
    expect((await run("cat", [], {}, input)).stdout.equals(input)).toBe(true);
  });

  test("the child leads a session, with no signal blocked or ignored and no descriptor of another child", async () => {
    const { pid, said } = await run("cat", ["/proc/self/status"]);
    expect(said).toMatch(new RegExp(`^NSsid:.*\\s${pid}$`, "m"));
    expect(said).toMatch(/^SigBlk:\s0+\nSigIgn:\s0+$/m);
    const listings = await Promise.all(Array.from({ length: 20 }, () => run("ls", ["/proc/self/fd"])));
    expect(new Set(listings.map((listing) => listing.said))).toEqual(
      new Set([execFileSync("ls", ["/proc/self/fd"]).toString()]),
    );
  });

  test("names the signal that ended it", async () => {
    expect(await run("sh", ["-c", "kill -TERM $$"])).toMatchObject({ code: null, signal: "SIGTERM" });
  });

  test("takes the first program that it may run on the given PATH", async () => {
    const closed = program("closed", "#!/bin/sh\necho closed\n", 0o644);
    program("open", "#!/bin/sh\necho open\n");
    const options = { cwd: scratch, env: { PATH: `/missing:${closed}:open` } };
    expect((await run("tool", [], options)).said).toBe("open\n");
    await expect(run("tool", [], { env: { PATH: closed } })).rejects.toMatchObject({ code: "EACCES" });
  });

  test("gives a script without a #! line to the shell, as Node does", async () => {
    const options = { env: { PATH: `/missing:${program("bare", 'printf "%s|" "$0" "$@"')}` } };
    const { said } = await run("tool", ["a b", ""], options);
    expect(said).toBe(`${scratch}/bare/tool|a b||`);
    expect(said).toBe(execFileSync("tool", ["a b", ""], options).toString());
  });

  test("a start that fails says why, and leaves no descriptor and no child", async () => {
    const descriptors = () => fs.readdirSync("/proc/self/fd").length;
    const before = descriptors();
    await expect(run("absent", [], { env: { PATH: scratch } })).rejects.toMatchObject({ code: "ENOENT" });
    await expect(run("true", [], { cwd: join(scratch, "missing") })).rejects.toMatchObject({
      code: "ENOENT",
    });
    await expect(run("echo", ["a\0b"])).rejects.toMatchObject({ code: "ERR_INVALID_ARG_VALUE" });
    expect(descriptors()).toBe(before);
    expect(await run("grep", ["-ls", `^PPid:\\s${process.pid}$`, ...statuses()])).toMatchObject({ said: "" });
  });
});

function statuses() {
  return fs.readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? `/proc/${name}/status` : []));
}
