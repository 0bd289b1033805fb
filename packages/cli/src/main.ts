import { canLoadSqlite } from "@openclaw/worktrees-core";
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { runInOtherNode } from "./other-node.ts";
import { mountCommands } from "./program.ts";
import { takeDirectoryFile } from "./shell/directory.ts";
import { EXECUTABLE } from "./terminal/text.ts";

export { canLoadSqlite };

/** A reader that left (`| head`) or a closed terminal is no failure. */
function reportLostOutput({ code, message }: NodeJS.ErrnoException): void {
  if (code === "EPIPE" || code === "EIO") return;
  process.exitCode = 1;
  process.stderr.write(`error: The output could not be written: ${message}\n`);
}

/** `invokedAs` is what the user types to start us, for help and hints. */
export async function main(invokedAs: string = EXECUTABLE): Promise<void> {
  // If no Node can load SQLite, we go on, so that help works and the other commands report the cause.
  process.exitCode = canLoadSqlite() ? undefined : await runInOtherNode();
  if (process.exitCode !== undefined) return;
  takeDirectoryFile();
  // Output that cannot be written must not end a removal halfway.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  process.stdout.once("error", reportLostOutput);
  const program = new Command(invokedAs).version(manifest.version).enablePositionalOptions();
  await mountCommands(program, {}, { firstWord: process.argv[2] }).parseAsync();
}
