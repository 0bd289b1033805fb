import { chmodSync, truncateSync } from "node:fs";
import { expect } from "vitest";
import { type Files, write } from "../../test/repository.ts";
import { type Checkout, testStates } from "../../test/round-trip.ts";
import { MiB } from "../protocol/bytes.ts";

function writeSized(w: Checkout, sizes: Record<string, number>): void {
  for (const [name, size] of Object.entries(sizes)) {
    write(w.path, { [name]: name });
    truncateSync(w.at(name), size);
  }
}

function emptyFiles(directory: string, count: number): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [`${directory}/${n % 3}/${n}`, ""]));
}

testStates("what git does not hold", {
  "provisioned files, edited or deleted, whose source has changed or gone": {
    files: { ".worktreeinclude": ".env\n*.log\nbuild/\n" },
    prepare: (source) =>
      write(source.path, {
        ".env": { content: "source\n", mode: 0o600 },
        "deleted.log": "d",
        "same.log": "s",
        "build/provided": "p",
      }),
    work(w) {
      write(w.path, { ".env": "edited\n", ".gitignore": "build/\n" });
      writeSized(w, { "same.log": 9 * MiB, "build/output": 9 * MiB });
      w.remove("deleted.log");
      w.source.remove("build");
      write(w.source.path, { ".env": "changed\n" });
    },
    setAside: ["build/", "same.log"],
    whileRemoved: (w) =>
      expect(w.source.git("ls-tree", "--name-only", `refs/openclaw/snapshots/${w.id}`, ".env")).toBe(""),
  },
  "ignored directories of any size, and ignored files at the limit of size": {
    files: { ".gitignore": ".env\n*.log\n*.d/\n" },
    work(w) {
      write(w.path, { ".env": "secret\n", ...emptyFiles("many.d", 600), "small.d/1": "1" });
      writeSized(w, { "at.log": MiB, "over.log": MiB + 1, "large.d/1": 20 * MiB });
    },
    likeAddAll: true,
    setAside: ["large.d/", "many.d/", "over.log", "small.d/"],
  },
  "ignored files past 4 MiB in all, the largest of which are set aside": {
    work: (w) =>
      writeSized(w, { "0.log": MiB, "1.log": MiB - 1, "2.log": MiB - 1, "3.log": MiB - 1, ".env": 8 }),
    setAside: ["0.log"],
  },
  "a directory whose contents are ignored, by a rule above it or in it": {
    files: { ".gitignore": "data/*\n__pycache__/\n" },
    work: (w) =>
      write(w.path, {
        ...emptyFiles("data", 9),
        "own/.gitignore": "*\n",
        "own/a/b": "",
        "gone/__pycache__/c": "",
      }),
    likeAddAll: true,
    setAside: ["data/", "own/"],
    caches: ["gone/__pycache__/"],
  },
  "the journal of a database": {
    files: { ".gitignore": "*.db*\n" },
    work: (w) => write(w.path, { "dev.db": "d", "dev.db-wal": "w" }),
    setAside: ["dev.db-wal"],
  },
  "a file added by force inside an ignored directory": {
    work(w) {
      writeSized(w, { "build/big": 9 * MiB, "build/forced": 20 });
      w.git("add", "-f", "build/forced");
    },
    setAside: ["build/big"],
    stillStaged: ["build/forced"],
  },
  "a large ignored directory in the place of a tracked file": {
    files: { ".gitignore": "b.txt/\n" },
    work(w) {
      w.remove("b.txt");
      writeSized(w, { "b.txt/big": 9 * MiB });
    },
    likeAddAll: true,
    setAside: ["b.txt/"],
  },
  "ignore rules that changed": {
    work: (w) => write(w.path, { ".gitignore": "a.txt\nnotes\n", "a.txt": "edit", notes: "n", "x.log": "x" }),
    likeAddAll: true,
  },
  "untracked files past 128 MiB in all, the largest of which are set aside": {
    work: (w) => writeSized(w, { small: 10, "out/1": 30 * MiB, "out/2": 99 * MiB, "out/3": 99 * MiB + 1 }),
    setAside: ["out/2", "out/3"],
    whileRemoved: (w) =>
      expect(w.source.git("diff", "--name-only", "main", `refs/openclaw/snapshots/${w.id}`)).toBe(
        "out/1\nsmall",
      ),
  },
  "an untracked file over 100 MiB": {
    work(w) {
      writeSized(w, { "data/huge": 100 * MiB + 1 });
      chmodSync(w.at("data/huge"), 0o640);
    },
    setAside: ["data/huge"],
    afterwards(w) {
      const sizes = w.git("cat-file", "--batch-all-objects", "--batch-check=%(objectsize)").split("\n");
      expect(Math.max(...sizes.map(Number))).toBeLessThan(MiB);
    },
  },
});
