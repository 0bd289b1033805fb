import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { withForwardSlashes } from "../src/system/platform.ts";
import { findProgram } from "../src/system/programs.ts";

/** Path to content. An object gives a mode, or makes a symbolic link. */
export type Files = Record<string, string | Buffer | { content: string; mode: number } | { link: string }>;

/** An environment in which git reads none of the machine's configuration. */
export const TEST_ENV: NodeJS.ProcessEnv = {
  PATH: process.env.PATH,
  HOME: "/nonexistent",
  GIT_CONFIG_NOSYSTEM: "1",
};

/** git as a user would run it. The product itself gets no identity from this. */
export function git(cwd: string, ...args: string[]): string {
  const identity = [
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "-c",
    "protocol.file.allow=always",
  ];
  const env = { ...TEST_ENV, GIT_EDITOR: "true" };
  const options = { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 } as const;
  return execFileSync(findProgram("git", env), [...identity, ...args], options).trimEnd();
}

export function write(root: string, files: Files): void {
  for (const [name, value] of Object.entries(files)) {
    const path = join(root, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof value === "string" || Buffer.isBuffer(value)) writeFileSync(path, value);
    else if ("link" in value) symlinkSync(value.link, path);
    else writeFileSync(path, value.content, { mode: value.mode });
  }
}

/** Writes the files and commits everything that is not ignored. Returns the commit. */
export function commit(root: string, files: Files, message = "change"): string {
  write(root, files);
  git(root, "add", "-A");
  git(root, "commit", "-q", "--allow-empty", "-m", message);
  return git(root, "rev-parse", "HEAD");
}

export function makeRepository(
  path: string,
  files: Files = { "a.txt": "a\n" },
  ...initOptions: string[]
): string {
  mkdirSync(path, { recursive: true });
  git(path, "init", "-q", "-b", "main", ...initOptions);
  commit(path, files, "start");
  return path;
}

/** With a URL, a clone can be shallow or partial. Git for Windows takes no slash before the drive's letter. */
export function urlOf(repository: string): string {
  return `file://${withForwardSlashes(repository)}`;
}

/** Gives a repository the identity that a landing commits with. */
export function setIdentity(repo: string): void {
  git(repo, "config", "user.name", "Lander");
  git(repo, "config", "user.email", "lander@example.com");
}

/** Enough files for a spare to be kept. */
export function manyFiles(count = 220): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [`d${n % 10}/f${n}.txt`, `file ${n}\n`]));
}

export function script(body: string): { content: string; mode: number } {
  return { content: `#!/bin/sh\n${body}\n`, mode: 0o755 };
}

/** A ref in the way of every snapshot ref, which stops root too. */
export function breakSnapshots(repo: string): void {
  git(repo, "update-ref", "refs/openclaw/snapshots", "HEAD");
}
