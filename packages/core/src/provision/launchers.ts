// Package managers write a project's absolute path into virtual environments and launchers, and people write it into
// their `.env`. This finds those files, and puts the checkout's path in the place of the source's. Other files are
// users' data, and stay as they are.
// Texts here are byte strings, as paths are.

import { realpathSync } from "node:fs";
import { errnoOf } from "../errors.ts";
import { MiB } from "../protocol/bytes.ts";
import { type BytePath, bufferOf, childOf, nameOf, parentOf, toBytes } from "../system/byte-path.ts";
import type { EntryKind } from "../system/listing.ts";
import { withForwardSlashes } from "../system/platform.ts";
import { type Meaning, type Mention, meaningOf } from "./mention.ts";

export const MAX_LAUNCHER_BYTES = 4 * MiB;
/** Linux before 5.1 cuts a script's first line here. */
const MAX_SHEBANG_LENGTH = 127;
/** This much of the text after the source's path is enough to see where the path leads. */
const MAX_REST_LENGTH = 1024;

const KNOWN_FILES = new RegExp(
  `(^|/)(${[
    // Launchers, and a virtual environment's scripts for each shell
    String.raw`(\.bin|Scripts)/[^/]+|bin/(de)?activate[^/]*`,
    // Python's environments and editable installs, as pip, uv, setuptools, hatch, meson and scikit-build write them
    String.raw`pyvenv\.cfg|[^/]+\.(pth|egg-link)|direct_url\.json|_[^/]*editable[^/]*\.py`,
    // The state of pnpm, Yarn, Bundler and Dart
    String.raw`\.modules\.yaml|\.pnpm-workspace-state[^/]*\.json|\.pnp\.(c?js|data\.json)|\.bundle/config|package_config\.json`,
    // A nested repository's work tree, and the linked worktrees that it knows
    String.raw`\.git/(modules/.+/)?(config|worktrees/[^/]+/gitdir)`,
  ].join("|")})$`,
);

/** A PYTHONPATH or a database's file may be named in full in these. */
export function isLocalSettings(path: BytePath): boolean {
  return /(^|\/)(\.env(\.[^/]+)?|[^/]+\.env|\.envrc|\.dev\.vars)$/.test(path);
}

export function isKnownFile(path: BytePath): boolean {
  return KNOWN_FILES.test(path) || isLocalSettings(path);
}

/** A virtual environment on Windows has a small program for each command, with the path of its Python inside. */
export function isWindowsLauncher(path: BytePath): boolean {
  return /(^|\/)Scripts\/[^/]+\.exe$/.test(path);
}

/** pip joins a program, this line and a zip archive. The program finds both from its end, so the line may grow. */
const PIP_INTERPRETER_LINE = new RegExp(String.raw`#![^\0\r\n]+(?=[\r\n]+${"PK\x03\x04"})`);

/** uv's launchers end in one of these marks, and the later ones have a resource of this name instead. */
const UV_LAUNCHER_MARK = /UV(UV|SC)$|U\0V\0_\0P\0Y\0T\0H\0O\0N\0_\0P\0A\0T\0H/;

/** An executable that has no known name counts only if it proves to be a script. */
export function mayBeLauncher(path: BytePath, kind: EntryKind): boolean {
  return kind === "executable" || (kind === "file" && isKnownFile(path));
}

/** What stands before or after a path, and is no part of it. */
const PATH_START = String.raw`(?<![\w.~})\x80-\xff-])`;
const PATH_END = String.raw`(?![^\s/\\"'\x60:;,)\]}])`;
const ANY_PATH = new RegExp(String.raw`${PATH_START}(/[^\s/\\"'\x60:;,()[\]{}$*<>|]+)+`, "g");

function asPattern(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}

function asUrlPath(path: BytePath): string {
  const encode = (byte: string): string =>
    `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  return withForwardSlashes(path).replace(/[^\w/.~:-]/g, encode);
}

/** The quote that is open at the end of the start of a line. */
function openQuote(start: string): string {
  return start.replace(/\\.|"(\\.|[^"\\])*"|'[^']*'/g, "").match(/["']/)?.[0] ?? "";
}

/** Writes a path so that it stays one piece of text, after `start` in a line of this file. */
function quoteFor(file: { name: BytePath; isShell: boolean }, start: string, path: BytePath): string {
  if (start.endsWith("file://")) return asUrlPath(path);
  if (start.startsWith("#!") || /\.(pth|egg-link|cfg|bat|ps1)$/.test(file.name)) return path;
  const quote = openQuote(start);
  if (!file.isShell) return quote ? path.replace(new RegExp(`[\\\\${quote}]`, "g"), "\\$&") : path;
  if (quote === "'") return path.replaceAll("'", "'\\''");
  return path.replace(quote ? /["$\\`]/g : /[^\w/.,:@%+=\x80-\xff-]/g, "\\$&");
}

/** A first line cannot name an interpreter whose path has a space or is long, so another program starts that one. */
function mendShebang(text: string, checkout: BytePath): string {
  const line = text.match(/^#! ?(.*)/)?.[1] ?? "";
  if (!line.startsWith(`${checkout}/`)) return text;
  const [, inCheckout = "", options = ""] = line.slice(checkout.length).match(/^(\S*)(.*)/) ?? [];
  const isPython = /^(python|pypy)/.test(nameOf(inCheckout));
  if (!/\s/.test(checkout) && (line.length + 2 <= MAX_SHEBANG_LENGTH || !isPython)) return text;
  const command = `"${(checkout + inCheckout).replace(/["$\\`]/g, "\\$&")}"${options}`;
  // To the shell the second line is a command, and to Python it is a string.
  const start = isPython ? `#!/bin/sh\n'''exec' ${command} "$0" "$@"\n' '''` : `#!/usr/bin/env -S ${command}`;
  return text.replace(/^.*/, () => start);
}

function mentionAt(text: string, offset: number, spelling: BytePath): Mention {
  const [before, end] = [text.slice(text.lastIndexOf("\n", offset) + 1, offset), offset + spelling.length];
  return { spelling, before, after: text.slice(end, end + MAX_REST_LENGTH) };
}

/** Finds the source's path in texts, also where it is spelled through a link. */
export class SourceMentions {
  readonly #root: BytePath;
  /** Some programs on Windows, such as VS Code, spell a drive's letter in lowercase. */
  readonly #spellings: BytePath[];
  readonly #realPaths = new Map<BytePath, BytePath | undefined>();

  constructor(sourceRoot: string) {
    this.#root = toBytes(sourceRoot);
    this.#spellings = [this.#root, this.#root.replace(/^[A-Z]:/, (drive) => drive.toLowerCase())];
  }

  #realPathOf(path: BytePath): BytePath | undefined {
    if (!this.#realPaths.has(path)) {
      try {
        this.#realPaths.set(path, realpathSync.native(bufferOf(path), "latin1"));
      } catch (error) {
        if (!errnoOf(error)) throw error;
        this.#realPaths.set(path, undefined);
      }
    }
    return this.#realPaths.get(path);
  }

  /** The start of the path that is the source, if there is one. */
  #findAlias(path: BytePath): BytePath | undefined {
    let start = "";
    for (const name of path.split("/").slice(1)) {
      start += `/${name}`;
      const real = this.#realPathOf(start);
      if (real === undefined) break;
      // Each process has a /proc/self/cwd of its own.
      if (real === this.#root) return start.startsWith("/proc/") ? undefined : start;
    }
    return undefined;
  }

  /** A path into the source's `.git` is left out, since a checkout has only a file there. */
  #patternFor(text: string): RegExp {
    const spellings = new Set(
      this.#spellings.flatMap((root) => [
        root,
        withForwardSlashes(root),
        root.replaceAll("\\", "\\\\"),
        asUrlPath(root),
      ]),
    );
    for (const [path] of text.matchAll(ANY_PATH)) spellings.add(this.#findAlias(path) ?? this.#root);
    const any = [...spellings].map(asPattern).join("|");
    return new RegExp(`${PATH_START}(?:${any})${PATH_END}(?!/\\.git${PATH_END})`, "g");
  }

  areIn(text: string): boolean {
    return this.#patternFor(text).test(text);
  }

  /** Each place where the text of the file at `path` has the source's path. */
  find(path: BytePath, text: string): (Mention & { meaning: Meaning })[] {
    return [...text.matchAll(this.#patternFor(text))].map(({ 0: spelling, index }) => {
      const mention = mentionAt(text, index, spelling);
      return { ...mention, meaning: meaningOf(mention, isLocalSettings(path)) };
    });
  }

  /** A program's other bytes can look like paths, so only the source's own spelling is looked for. */
  areInProgram(bytes: string): boolean {
    return this.#spellings.some((root) => bytes.includes(`${root}/`) || bytes.includes(`${root}\\`));
  }

  /**
   * uv's launcher keeps the length of its Python's path, which therefore cannot grow. But it takes a path that starts
   * at its own folder, and Windows reads a row of backslashes as one. The `#!` line in its archive is only a comment.
   */
  #replaceInUvLauncher(path: BytePath, bytes: string): string {
    const folder = withForwardSlashes(childOf(this.#root, parentOf(path)))
      .split("/")
      .map(asPattern);
    const python = new RegExp(
      String.raw`(?<!#!"?)(?:\\\\\?\\)?${[...folder, "(pythonw?\\.exe)"].join("[\\\\/]")}`,
      "gi",
    );
    return bytes.replace(
      python,
      (whole, name: string) => ".".padEnd(whole.length - name.length, "\\") + name,
    );
  }

  /** The bytes of a launcher of pip's or uv's, for a checkout at `checkoutPath`. Any other program stays as it is. */
  replaceInProgram(path: BytePath, bytes: string, checkoutPath: string): string {
    if (UV_LAUNCHER_MARK.test(bytes)) return this.#replaceInUvLauncher(path, bytes);
    // The checkout's path may have a space where the source's has none.
    return bytes.replace(PIP_INTERPRETER_LINE, (line) =>
      this.areInProgram(line)
        ? this.replace(path, line.replace(/^#!([^"\s]+)/, '#!"$1"'), checkoutPath)
        : line,
    );
  }

  /** The text of the file at `path`, for a checkout at `checkoutPath`. */
  replace(path: BytePath, text: string, checkoutPath: string): string {
    const [name, isAuthored] = [nameOf(path), isLocalSettings(path)];
    // The readers of a `.env` do not agree on what a backslash means, and Windows takes either slash.
    const checkout = toBytes(isAuthored ? withForwardSlashes(checkoutPath) : checkoutPath);
    const isShell =
      /^#!.*\b(ba|da|k|z)?sh\b/.test(text) || /^((de)?activate(\.(c?sh|fish))?|\.envrc)$/.test(name);
    const replaced = text.replace(this.#patternFor(text), (spelling, offset: number) => {
      const mention = mentionAt(text, offset, spelling);
      const isSource = meaningOf(mention, isAuthored) === "source";
      return isSource ? quoteFor({ name, isShell }, mention.before, checkout) : spelling;
    });
    return mendShebang(replaced, checkout);
  }
}
