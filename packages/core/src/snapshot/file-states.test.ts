import {
  chmodSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { expect } from "vitest";
import { write } from "../../test/repository.ts";
import { type Checkout, testStates } from "../../test/round-trip.ts";
import { HAS_BYTE_NAMES, makePipe, needsLinks } from "../../test/suites.ts";
import { GIT_SEES_EVERY_CHANGE } from "../system/platform.ts";

function editUnnoticed(w: Checkout): void {
  const { atime, mtime } = statSync(w.at("left/deep/g"));
  w.overwrite("left/deep/g", "9\n");
  utimesSync(w.at("left/deep/g"), atime, mtime);
  w.overwrite("a.txt", "z\n");
  chmodSync(w.at("right/deep/g"), 0o600);
}

testStates("files", {
  "CRLF and mixed line ends under text=auto": {
    files: { ".gitattributes": "* text=auto\n*.bat eol=crlf\n", "x.bat": "one\n" },
    prepare: (source) => source.git("config", "core.safecrlf", "true"),
    work(w) {
      write(w.path, { "a.txt": "a\r\n", mixed: "1\r\n2\n", "x.bat": "one\n", "b.txt": "committed\r\n" });
      w.git("-c", "core.safecrlf=false", "commit", "-qm", "crlf", "b.txt");
    },
  },
  "attributes that changed after the checkout": {
    files: { ".gitattributes": "a.txt eol=crlf\n", "id.c": "$Id$\n" },
    work(w) {
      write(w.path, {
        ".gitattributes": "a.txt text\nb.txt eol=crlf\n*.c ident\n",
        "new.c": "$Id: mine $\n",
      });
      w.git("commit", "-qm", "attributes", ".gitattributes");
    },
  },
  "unchanged files that were checked out again under other attributes": {
    files: { ".gitattributes": "a.txt eol=crlf\n" },
    work(w) {
      w.commit({ ".gitattributes": "a.txt eol=lf\nb.txt eol=crlf\n" });
      for (const name of ["a.txt", "b.txt"]) w.remove(name);
      w.git("checkout", ".");
    },
    afterwards: (w) => expect(w.git("status", "--porcelain")).toBe(""),
  },
  "modes, links and empty directories": {
    lacksOnWindows: "modes",
    work(w) {
      write(w.path, {
        dangling: { link: "no/where" },
        outside: { link: "/" },
        "locked/in": "i",
        setuid: "s",
      });
      for (const name of ["empty/inner", "left/empty", "build"]) mkdirSync(w.at(name), { recursive: true });
      w.remove("right/deep/g");
      const modes = { "a.txt": 0o600, "b.txt": 0o755, "run.sh": 0o644, setuid: 0o4755, locked: 0o555 };
      for (const [name, mode] of Object.entries({ ...modes, "left/deep": 0o700, empty: 0o1777, ".": 0o750 }))
        chmodSync(w.at(name), mode);
    },
    likeAddAll: true,
    setAside: ["build/"],
  },
  "awkward names": {
    lacksOnWindows: "such names",
    files: { "old\nline": "o", "-old": "o" },
    work(w) {
      const names = [
        "new\nline",
        "-rf",
        "*",
        "[a].txt",
        "日本語/メモ",
        ':(top)"q"\\',
        " ",
        "old\nline",
        "tab\t.log",
      ];
      write(w.path, Object.fromEntries([...names, "n".repeat(255)].map((name) => [name, name])));
      const encoding = HAS_BYTE_NAMES ? "latin1" : "utf8";
      const raw = (name: string): Buffer => Buffer.concat([Buffer.from(w.path), Buffer.from(name, encoding)]);
      mkdirSync(raw("/\xff"));
      for (const name of ["/\xff/\xfe", "/\xe9.log"]) writeFileSync(raw(name), "bytes");
      w.git("add", "-A");
      writeFileSync(raw("/\xe9"), "untracked");
      w.remove("-old");
    },
    likeAddAll: true,
    stillStaged: [],
  },
  "names that git refuses to hold": {
    lacksOnWindows: "such names",
    work(w) {
      write(w.path, { "git~1": "y", "left/.gitmodules": { link: "f" } });
      // On a volume that ignores case, this name is taken.
      if (!existsSync(w.at(".GIT"))) write(w.path, { ".GIT/x": "x" });
    },
  },
  "files, directories and links in each other's places": {
    work(w) {
      needsLinks();
      for (const name of ["a.txt", "b.txt", "link", "left", "right/deep"]) w.remove(name);
      write(w.path, {
        "a.txt/inner": "i\n",
        "a.txt/debug.log": "ignored\n",
        "b.txt": { link: "right" },
        "link/f": "f\n",
        left: { link: "right" },
        "right/deep": "file\n",
        untracked: "u\n",
      });
    },
    likeAddAll: true,
  },
  "directories swapped and renamed": {
    aged: true,
    work(w) {
      w.move("left", "between");
      w.move("right", "left");
      w.move("between", "right");
      w.move("d1", "renamed");
    },
    // Git for Windows misses the swap, so its tree is no measure there.
    likeAddAll: GIT_SEES_EVERY_CHANGE,
  },
  "same-size edits in the second of the create": { work: editUnnoticed },
  "same-size edits to an older checkout": { aged: true, work: editUnnoticed },
  "the times of changed files, and the content of hard links": {
    work(w) {
      write(w.path, { ".env": "e", new: "n" });
      linkSync(w.at("a.txt"), w.at("twin"));
      for (const name of [".env", "new"]) utimesSync(w.at(name), 1e9, 1e9);
    },
    afterwards: (w) =>
      expect([".env", "new"].map((name) => statSync(w.at(name)).mtimeMs)).toEqual([1e12, 1e12]),
  },
  "a pipe is dropped by name": {
    work: (w) => makePipe(w.at("left/pipe")),
    discarded: ["left/pipe"],
  },
  "nothing left but .git": {
    work(w) {
      for (const name of readdirSync(w.path)) if (name !== ".git") w.remove(name);
    },
    likeAddAll: true,
  },
});
