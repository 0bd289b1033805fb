import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { commit, git, setIdentity } from "../../../core/test/repository.ts";
import { needsPosix, suiteIf } from "../../../core/test/suites.ts";
import { sandbox } from "../../test/sandbox.ts";

const SHELLS = {
  bash: { init: 'set -u; eval "$(openclaw-worktrees shell-init bash)"', status: "$?", bare: "--norc" },
  zsh: { init: 'set -u; eval "$(openclaw-worktrees shell-init zsh)"', status: "$?", bare: "-f" },
  fish: { init: "openclaw-worktrees shell-init fish | source", status: "$status", bare: "--no-config" },
};

function isInstalled(program) {
  return !spawnSync(program, [program === "tmux" ? "-V" : "--version"]).error;
}

/** An interactive shell on a tmux server of its own. */
async function openTerminal({ cli, folder }, ...command) {
  const server = ["-S", join(folder, "tmux"), "-f", "/dev/null"];
  const tmux = (...args) => execFileSync("tmux", [...server, ...args], { encoding: "utf8" });
  await cli([...server, "new-session", "-d", "-x", "100", "-y", "40", ...command], { program: "tmux" });
  onTestFinished(() => void tmux("kill-server"));
  return {
    press: (...keys) => tmux("send-keys", ...keys),
    shows: (pattern) =>
      vi.waitFor(() => expect(tmux("capture-pane", "-p", "-J")).toMatch(pattern), {
        timeout: 30_000,
        interval: 200,
      }),
  };
}

for (const [shell, { init, status, bare }] of Object.entries(SHELLS)) {
  suiteIf(isInstalled(shell), `it needs ${shell}`, `the function in ${shell}`, () => {
    test("switches, keeps a path as text, and leaves a worktree that goes", async () => {
      needsPosix("way to remove the folder of a shell");
      const { cli, json, repo, folder } = sandbox();
      setIdentity(repo);
      const odd = join(folder, `it's $(date>ran) "é" * \\n `);
      git(repo, "worktree", "add", "-q", "-b", "odd", odd);
      await json("adopt", odd);
      const { path } = await json("create", "--name", "task");
      commit(path, { "new.txt": "new\n" });
      const TMPDIR = join(folder, "temporary");
      mkdirSync(TMPDIR);
      const steps = [
        "switch odd",
        "switch typo",
        "switch main",
        "switch task",
        "land .",
        "switch odd",
        "rm .",
        "path task",
      ];
      const script = steps.map(
        (step) => `openclaw-worktrees ${step} >&2; printf '%s %s\\n' ${status} "$PWD"`,
      );

      const { stdout, stderr } = await cli(["-c", [init, ...script].join("\n")], {
        program: shell,
        env: { TMPDIR },
      });
      const places = [
        `0 ${odd}`,
        `1 ${odd}`,
        `0 ${repo}`,
        `0 ${path}`,
        `0 ${repo}`,
        `0 ${odd}`,
        `0 ${repo}`,
        `1 ${repo}`,
      ];
      expect(stdout, stderr).toBe(`${places.join("\n")}\n`);
      expect(stderr).toContain(`Changing to ${repo}.`);
      expect(existsSync(join(repo, "ran"))).toBe(false);
      expect(readdirSync(TMPDIR).filter((name) => name.startsWith("tmp."))).toEqual([]);
    });

    test("leaves a folder that a rewind deletes", async () => {
      needsPosix("way to remove the folder of a shell");
      const { cli, json } = sandbox();
      const { id, path } = await json("create");
      await json("checkpoint", id);
      commit(path, { "new/file": "new\n" });
      const script = `${init}; openclaw-worktrees rewind 1 >&2; echo "$PWD"`;
      expect((await cli(["-c", script], { program: shell, cwd: join(path, "new") })).stdout).toBe(
        `${path}\n`,
      );
    });

    test("in a pipeline, says that it changes the directory only if it does", async () => {
      needsPosix("way to remove the folder of a shell");
      const { cli, json, repo } = sandbox();
      setIdentity(repo);
      const { path } = await json("create");
      commit(path, { "new.txt": "new\n" });
      const script = `${init}; openclaw-worktrees land | cat; echo "$PWD"`;
      const { stdout, stderr } = await cli(["-c", script], { program: shell, cwd: path });
      expect(stdout).toMatch(/^Landed 1 commit/);
      expect(stdout.split("\n").at(-2)).toBe(shell === "fish" ? repo : path);
      expect(stderr).toContain(shell === "fish" ? "Changing to" : "Leave it with cd");
    });
  });

  suiteIf(
    isInstalled(shell) && isInstalled("tmux"),
    `it needs ${shell} and tmux`,
    `${shell} in a terminal`,
    () => {
      test("has a picker that searches and can be cancelled, and completes names", async () => {
        const box = sandbox();
        for (const name of ["alpha", "beta"]) await box.json("create", "--name", name);
        const { press, shows } = await openTerminal(box, shell, bare, "-i");
        const report = `echo "[${status} $PWD]"`;
        const pick = async () => {
          press(`clear; openclaw-worktrees switch; ${report}`, "Enter");
          await shows(
            /Search:.*\n.* beta +idle +openclaw\/beta.*\n.* alpha .*\n.* repo +main checkout +main/,
          );
        };
        press(init.replace("set -u; ", ""), "Enter");

        await pick();
        press("alpx", "Enter");
        await shows("Change the search");
        press("BSpace", "Enter");
        await shows(/\[0 .*\/alpha\]/);

        await pick();
        press("Escape");
        await shows(/\[130 .*\/alpha\]/);

        press("openclaw-worktrees switch be", "Tab");
        await shows("switch beta");
        press(`; ${report}`, "Enter");
        await shows(/\[0 .*\/beta\]/);
      });
    },
  );
}

test("switch fails where it cannot move the shell, or cannot ask", async () => {
  const { cli, json } = sandbox();
  await json("create", "--name", "task");
  expect(await cli(["switch", "task"])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining('eval "$(openclaw-worktrees shell-init bash)"'),
  });
  expect(
    await cli(["-c", `${SHELLS.bash.init}; openclaw-worktrees switch`], { program: "bash" }),
  ).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("There is no terminal"),
  });
});
