import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addCompletion } from "./commands/completion.ts";
import { mountCommands } from "./program.ts";
import { EXECUTABLE } from "./terminal/text.ts";

/** A reader that left (`| head`) or a closed terminal is no failure. */
function reportLostOutput({ code, message }: NodeJS.ErrnoException): void {
  if (code === "EPIPE" || code === "EIO") return;
  process.exitCode = 1;
  process.stderr.write(`error: The output could not be written: ${message}\n`);
}

/** `invokedAs` is what the user types to start us, for help and hints. */
export async function main(invokedAs: string = EXECUTABLE): Promise<void> {
  // Output that cannot be written must not end a removal halfway.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  process.stdout.once("error", reportLostOutput);
  const program = new Command(invokedAs).version(manifest.version).enablePositionalOptions();
  // Completion is for the executable alone: a host completes its own command line.
  await mountCommands(program, {}, [addCompletion]).parseAsync();
}
