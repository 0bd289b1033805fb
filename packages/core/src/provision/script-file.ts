// Finding the setup and teardown scripts, and saying why one cannot run. They are never taken from the checkout.

import { statSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { KiB } from "../protocol/bytes.ts";
import { exists, isExecutableFile } from "../system/files.ts";
import { WINDOWS } from "../system/platform.ts";

const INSPECTED_BYTES = 4 * KiB;

export type ScriptKind = "setup" | "teardown";

export function scriptPath(sourceRoot: string, kind: ScriptKind): string {
  return join(sourceRoot, ".openclaw", `worktree-${kind}.sh`);
}

export function scriptFailure(kind: ScriptKind, script: string, what: string, hint: string): WorktreeError {
  return new WorktreeError("setup-failed", `The ${kind} script ${script} ${what}`, hint);
}

/** The script's path, if the source has it and it is executable. */
export function findScript(sourceRoot: string, kind: ScriptKind): string | undefined {
  const path = scriptPath(sourceRoot, kind);
  return isExecutableFile(path) ? path : undefined;
}

/** Says why the script cannot run, if the source has something at its path that `findScript` passes over. */
export function findUnusableScript(sourceRoot: string, kind: ScriptKind): WorktreeError | undefined {
  const path = scriptPath(sourceRoot, kind);
  if (!exists(path) || findScript(sourceRoot, kind)) return undefined;
  return statSync(path, { throwIfNoEntry: false })?.isFile()
    ? scriptFailure(kind, path, "did not run, because it is not executable.", "Allow that with chmod +x.")
    : scriptFailure(
        kind,
        path,
        "did not run, because it is not a file.",
        "Put a script there, or delete it.",
      );
}

/** Returns whether there was anything to warn of. */
export function warnOfUnusableScript(ctx: Context, sourceRoot: string, kind: ScriptKind): boolean {
  const fault = findUnusableScript(sourceRoot, kind);
  if (fault) ctx.warnings.push(`${fault.message} ${fault.hint}`);
  return fault !== undefined;
}

/** Returns the first line. Fails if the script was saved in a way that the system or a shell would misread. */
export async function inspectScript(kind: ScriptKind, script: string): Promise<string> {
  const file = await open(script);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(INSPECTED_BYTES)).finally(() => file.close());
  const [first = "", ...rest] = buffer.toString("utf8", 0, bytesRead).replace(/\n$/, "").split("\n");
  if (/^(\ufeff|\ufffd\ufffd)/.test(first))
    throw scriptFailure(
      kind,
      script,
      "starts with a byte order mark (BOM).",
      "Save it as UTF-8 without a BOM.",
    );
  const hasCrlf = first.endsWith("\r") || rest.filter((line) => line.endsWith("\r")).length > rest.length / 2;
  // Git for Windows checks scripts out with CRLF by default, and its shell reads them as they are.
  if (hasCrlf && !WINDOWS)
    throw scriptFailure(kind, script, "has CRLF line endings.", "Save it with LF line endings.");
  return first;
}
