import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { needsPosix } from "../../test/suites.ts";
import { endOrphans, parentMark } from "./orphans.ts";

/** Opens a lock file and forks. The parent dies, and the copy takes its time before it runs a marked program. */
const SLOW_START = `
  my ($lock, $mark, $late) = @ARGV;
  open(my $held, ">", $lock);
  exit if fork;
  setpgrp;
  select(undef, undef, undef, 0.2);
  exec "sh", "-c", 'sleep 5; touch "$2"', "-c", $mark, $late;
`;

test("a git that was still being started when its parent died is ended too", async () => {
  needsPosix("fork");
  const directory = mkdtempSync(join(tmpdir(), "orphans-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const [lockName, late] = [randomUUID(), join(directory, "late")];
  const holder = `1 ${lockName}`;
  const parent = spawn("perl", ["-e", SLOW_START, join(directory, lockName), parentMark(holder), late]);
  // The copy shares the parent's pipes, so they close only once it has ended.
  const closed = once(parent, "close");
  await once(parent, "exit");
  await endOrphans(holder);
  await closed;
  expect(existsSync(late)).toBe(false);
});
