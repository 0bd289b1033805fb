// Where each of our sessions runs. OpenClaw's own row has only the folder, and loses even that at a `/new`. The
// registry forgets a worktree once its snapshot expires. So the plugin keeps a small file for each session.

import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod/mini";
import { PLUGIN_ID } from "./names.ts";

const recordSchema = z.object({
  key: z.string(),
  /** The `createdAt` of OpenClaw's row. */
  createdAt: z.optional(z.number()),
  workspace: z.string(),
  cwd: z.string(),
  worktree: z.optional(z.object({ id: z.string(), branch: z.string(), repoRoot: z.string() })),
  worktreeSource: z.optional(z.literal("empty")),
});
export type SessionRecord = z.infer<typeof recordSchema>;

async function readRecord(path: string): Promise<SessionRecord> {
  try {
    return recordSchema.parse(JSON.parse((await readFile(path, "utf8")).trim()));
  } catch (cause) {
    throw new Error(`${path} is not a readable session record. Repair or delete it.`, { cause });
  }
}

export class SessionRecords {
  private readonly folder: string;

  constructor(stateDir: string) {
    this.folder = join(stateDir, PLUGIN_ID, "sessions");
  }

  has(key: string): boolean {
    return existsSync(this.pathOf(key));
  }

  async read(key: string): Promise<SessionRecord | undefined> {
    return this.has(key) ? readRecord(this.pathOf(key)) : undefined;
  }

  async write(record: SessionRecord): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const draft = join(this.folder, `${randomUUID()}.tmp`);
    await writeFile(draft, JSON.stringify(recordSchema.parse(record)), { flush: true });
    await rename(draft, this.pathOf(record.key));
  }

  delete(key: string): Promise<void> {
    return rm(this.pathOf(key), { force: true });
  }

  /** A record that cannot be read is left out here. Its session's next turn reports it. */
  async *keys(): AsyncGenerator<string> {
    for (const name of existsSync(this.folder) ? await readdir(this.folder) : []) {
      const record = await readRecord(join(this.folder, name)).catch(() => undefined);
      if (record) yield record.key;
    }
  }

  private pathOf(key: string): string {
    return join(this.folder, `${createHash("sha256").update(key).digest("hex")}.json`);
  }
}
