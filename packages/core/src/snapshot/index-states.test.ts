import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { TEST_ENV, write } from "../../test/repository.ts";
import { testStates } from "../../test/round-trip.ts";
import { needsPosix } from "../../test/suites.ts";

testStates("the index", {
  "staged and unstaged edits, deletions, renames and intent-to-add": {
    work(w) {
      write(w.path, { "a.txt": "staged\n", "b.txt": "unstaged\n", intended: "i\n", empty: "", loose: "l\n" });
      w.git("add", "a.txt", "empty");
      w.git("add", "-N", "intended");
      w.git("mv", "left/f", "moved");
      w.git("rm", "-q", "right/f");
      w.remove("run.sh");
    },
    likeAddAll: true,
    stillStaged: [],
  },
  "a staged version that only the index has, and an ignored file added by force": {
    work(w) {
      write(w.path, {
        "a.txt": "middle\n",
        gone: "only staged\n",
        "build/forced": "f\n",
        "b.txt": "plain\n",
      });
      w.git("add", "-f", "a.txt", "b.txt", "gone", "build/forced");
      w.git("update-index", "--chmod=+x", "left/f");
      write(w.path, { "a.txt": "last\n", "build/other": "ignored\n" });
      w.remove("gone");
    },
    likeAddAll: true,
    stillStaged: ["a.txt", "build/forced", "gone", "left/f"],
    afterwards: (w) => expect(w.git("show", ":a.txt", ":gone")).toBe("middle\nonly staged"),
  },
  "edits and deletions hidden by assume-unchanged and skip-worktree": {
    work(w) {
      w.git("update-index", "--assume-unchanged", "a.txt", "left/f", "run.sh");
      w.git("update-index", "--skip-worktree", "b.txt", "right/f", "run.sh");
      write(w.path, { "a.txt": "hidden\n", "b.txt": "hidden too\n" });
      w.remove("left/f");
      w.remove("right/f");
    },
    afterwards: (w) =>
      expect(w.git("ls-files", "-v", "a.txt", "b.txt", "run.sh")).toBe("h a.txt\nS b.txt\ns run.sh"),
  },
  "intent-to-add of a link, an executable, a deleted file and a file that HEAD has": {
    work(w) {
      needsPosix("such names");
      write(w.path, { l: { link: "nowhere" }, x: { content: "x", mode: 0o755 }, ":gone*": "g" });
      w.git("rm", "-q", "--cached", "a.txt");
      w.git("add", "-N", ".");
      w.remove(":gone*");
    },
    stillStaged: [],
  },
  "git rm --cached, of files that are then ignored or not": {
    work(w) {
      w.git("rm", "-qr", "--cached", "a.txt", "b.txt", "left");
      write(w.path, { ".gitignore": "b.txt\nleft/\n", "b.txt": "now private\n", "left/new": "n\n" });
    },
    likeAddAll: true,
    stillStaged: ["b.txt", "left/deep/g", "left/f"],
  },
  "a file and a directory that have changed places in the index only": {
    work(w) {
      w.git("rm", "-qr", "a.txt", "left");
      write(w.path, { "a.txt/inner": "i\n", left: "file\n" });
      w.git("add", "-A");
      w.remove("a.txt");
      w.remove("left");
      write(w.path, { "a.txt": "a\n", "left/f": "left\n" });
    },
    likeAddAll: true,
  },
  "commits undone by a soft reset": {
    work(w) {
      w.commit({ "a.txt": "one\n", c: "c\n" });
      w.git("reset", "-q", "--soft", "HEAD~");
    },
    stillStaged: [],
    afterwards: (w) => expect(w.git("show", "ORIG_HEAD:c")).toBe("c"),
  },
  "an index that a tool wrote into, instead of replacing it": {
    aged: true,
    work(w) {
      const [index, scratch] = [join(w.gitDir, "index"), join(w.world.directory, "index")];
      w.overwrite("left/f", "edit\n");
      execFileSync("git", ["add", "-A"], { cwd: w.path, env: { ...TEST_ENV, GIT_INDEX_FILE: scratch } });
      writeFileSync(index, readFileSync(scratch));
      w.git("reset", "-q");
    },
  },
  "a checkout that was made sparse after its create": {
    work(w) {
      w.git("sparse-checkout", "set", "--sparse-index", "left");
      write(w.path, { "left/f": "edited\n" });
    },
    afterwards(w) {
      w.git("sparse-checkout", "disable");
      expect(w.git("status", "--porcelain")).toBe(" M left/f");
    },
  },
  "a file that is CRLF in git under text=auto": {
    files: { "dos.txt": "one\r\ntwo\r\n" },
    prepare(source) {
      write(source.path, { ".gitattributes": "* text=auto\n" });
      source.git("add", ".gitattributes");
      source.git("commit", "-qm", "attributes");
    },
    work(w) {
      write(w.path, { "dos.txt": "one\r\ntwo\r\nthree\r\n" });
      w.git("add", "dos.txt");
    },
    likeAddAll: true,
    stillStaged: [],
  },
  "modes that git is told not to trust": {
    prepare: (source) => source.git("config", "core.fileMode", "false"),
    work(w) {
      w.overwrite("run.sh", "#!/bin/xx\n");
      w.git("add", "run.sh");
      chmodSync(w.at("a.txt"), 0o755);
    },
    likeAddAll: true,
    stillStaged: [],
  },
});
