import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openWorktrees } from "@openclaw/worktrees-core";
import { onTestFinished } from "vitest";
import { TEST_ENV } from "../../core/test/repository.ts";
import { openScene } from "../../core/test/scene.ts";
import { startServer } from "../src/serve/server.ts";

/** A server over a real repository, which is the workspace of the agent `main`. */
export async function openServer(files = {}) {
  const scene = openScene(files);
  // The server uses the built core, which would not know the errors of a library that is made from the source.
  const worktrees = openWorktrees({ stateDir: scene.worktrees.stateDir, env: TEST_ENV });
  onTestFinished(() => worktrees.close());
  const pageDirectory = join(scene.dir, "page");
  mkdirSync(pageDirectory);
  writeFileSync(join(pageDirectory, "index.html"), "<title>Worktrees</title>");
  const options = {
    worktrees,
    pageDirectory,
    workspaces: () => [{ agentId: "main", path: scene.repo }],
  };
  const server = await startServer(options);
  onTestFinished(server.close);
  return { ...scene, worktrees, server, options };
}
