// What it means when a text has the source's path in it. The same characters can start the path of a folder beside
// the source, and a short path such as `/app` also reads as a host, a route or the name of a database.

import { existsSync } from "node:fs";
import { posix } from "node:path";
import { type BytePath, bufferOf } from "../system/byte-path.ts";

export interface Mention {
  /** The source's path, as the text spells it. */
  spelling: BytePath;
  /** Its line, up to there. */
  before: string;
  /** The start of the text that follows. */
  after: string;
}

export type Meaning = "source" | "other" | "unclear";

/** `user@host:/srv/app` and `http://[::1]/srv/app` are on a server. */
const ON_A_SERVER = /(\w@[\w.-]+:|:\/\/\[[\w:]+\])$/;
const SEARCH_PATH = /\b(PYTHON|NODE_)?PATH\s*=/;

/** The path that goes on from the source's, with forward slashes. It is `.` for the source itself. */
export function pathBelow({ after }: Mention): BytePath {
  const rest = after.match(/^[/\\][^ \t\r\n"'`:;,?)\]}]*/)?.[0] ?? "";
  return posix.normalize(`.${rest.replaceAll("\\", "/")}`);
}

/** `app/../shared` leads out again, and `app copy` is another folder. */
function namesNeighbour(mention: Mention): boolean {
  const root = posix.normalize(mention.spelling.replaceAll("\\", "/"));
  if (!`${posix.join(root, pathBelow(mention))}/`.startsWith(`${root}/`)) return true;
  const restOfName = mention.after.match(/^(\\ |[^/\\"'\r\n])*/)?.[0] ?? "";
  const suffix = restOfName.replaceAll("\\ ", " ").replace(/[ \t]+$/, "");
  return suffix !== "" && existsSync(bufferOf(mention.spelling + suffix));
}

/** A package manager writes only paths, but a person's settings (`isAuthored`) can hold anything. */
export function meaningOf(mention: Mention, isAuthored: boolean): Meaning {
  const { spelling, before } = mention;
  if (namesNeighbour(mention) || (isAuthored && ON_A_SERVER.test(before))) return "other";
  if (!/^\/[^/]+$/.test(spelling)) return "source";
  // This is the host in `http://app:3000`.
  if (before.endsWith(":/")) return "other";
  if (!isAuthored || SEARCH_PATH.test(before)) return "source";
  const [name] = pathBelow(mention).split("/");
  return name !== "." && existsSync(bufferOf(`${spelling}/${name}`)) ? "source" : "unclear";
}
