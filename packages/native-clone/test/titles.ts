// These give the title of a test that only some systems run. Elsewhere it holds the cause, which the run ends with.

import { linux, posix } from "./volumes.ts";

export function linuxTitle(title: string): string {
  return linux ? title : `${title} (NOT RUN: it needs Linux)`;
}

export function posixTitle(title: string): string {
  return posix ? title : `${title} (NOT RUN: it needs Linux or macOS)`;
}
