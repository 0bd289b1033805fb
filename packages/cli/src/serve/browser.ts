import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import open from "open";

/**
 * Every user of the machine can read a command line, and the browser keeps its own for as long as it runs. So it
 * gets a private file that leads on to the link, not the link. Returns a function that deletes that file.
 */
export async function openInBrowser(
  link: string,
  warn: (message: string) => void,
): Promise<() => Promise<void>> {
  const directory = await mkdtemp(join(tmpdir(), "openclaw-worktrees-"));
  const file = join(directory, "open.html");
  await writeFile(file, `<!doctype html><meta http-equiv="refresh" content="0;url=${link}">`, {
    mode: 0o600,
  });
  const failed = () => warn("No browser could be opened. Open the link yourself.");
  await open(pathToFileURL(file).href).then(
    (child) => child.on("error", failed).on("exit", (status) => status && failed()),
    failed,
  );
  return () => rm(directory, { recursive: true, force: true });
}
