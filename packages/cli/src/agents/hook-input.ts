import { addAbortSignal } from "node:stream";
import { json } from "node:stream/consumers";
import { WorktreeError } from "@openclaw/worktrees-core";
import { formatBytes, MiB } from "@openclaw/worktrees-core/protocol";
import * as z from "zod/mini";

const MAX_INPUT_BYTES = MiB;

async function* limited(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_INPUT_BYTES) throw new RangeError(`it is over ${formatBytes(MAX_INPUT_BYTES)}`);
    yield chunk;
  }
}

/** Reads a JSON object from stdin that has text for each of `keys`. Other keys are not checked. */
export async function readHookInput<Key extends string>(
  keys: Key[],
  signal: AbortSignal,
): Promise<Record<Key, string> & Record<string, unknown>> {
  const shape = keys.map((key) => `"${key}": "…"`).join(", ");
  const refuse = (cause: string) =>
    new WorktreeError(
      "invalid-argument",
      `The hook's input ${cause}.`,
      `Send UTF-8 JSON on stdin: {${shape}}`,
    );
  if (process.stdin.isTTY) throw refuse("is a terminal");

  const input = await json(limited(addAbortSignal(signal, process.stdin))).catch((error: Error) => {
    throw signal.aborted ? error : refuse(`cannot be read as JSON: ${error.message}`);
  });
  const text = z.string().check(z.minLength(1));
  const parsed = z.looseObject(Object.fromEntries(keys.map((key) => [key, text]))).safeParse(input);
  if (parsed.success) return parsed.data as Record<Key, string>;
  const key = parsed.error.issues[0]?.path[0];
  throw refuse(key ? `has no text for "${String(key)}"` : "is not an object");
}
