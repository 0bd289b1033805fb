import { once } from "node:events";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { findProgram } from "@openclaw/worktrees-core";
import spawn from "cross-spawn";

/**
 * Runs a program on our own stdin, stdout and stderr, and gives its exit status as a shell would.
 * Rejects when it cannot be started.
 */
export async function runAttached(
  program: string,
  args: string[],
  options: { cwd: string; env: NodeJS.ProcessEnv },
): Promise<number> {
  // Windows would take a program of that name from the working directory, where anyone may have committed one.
  const path =
    process.platform === "win32" ? findProgram(program, options.env, { withScripts: true }) : program;
  const child = spawn(path, args, { ...options, stdio: "inherit" });
  // A terminal sends Ctrl-C and Ctrl-\ to the child as well as to us. To an agent, a second one means "quit".
  const fromKeyboard: NodeJS.Signals[] = [0, 1, 2].some(isatty) ? ["SIGINT", "SIGQUIT"] : [];
  const passOn = (signal: NodeJS.Signals) => fromKeyboard.includes(signal) || child.kill(signal);
  const signals = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP"] as const;
  for (const signal of signals) process.on(signal, passOn);
  try {
    const [status, signal] = (await once(child, "exit")) as [number, NodeJS.Signals | null];
    return signal ? 128 + constants.signals[signal] : status;
  } finally {
    for (const signal of signals) process.off(signal, passOn);
  }
}
