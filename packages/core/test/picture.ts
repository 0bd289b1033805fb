import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { below } from "../src/system/byte-path.ts";

/** Every entry below a directory but its own `.git`: type, mode, and bytes or link target. Names are bytes. */
export function pictureOf(root: string): Record<string, string> {
  const picture: Record<string, string> = {};
  const at = (path: string): Buffer => below(root, path.slice(1));
  function visit(path: string): void {
    const stats = lstatSync(at(path));
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isSymbolicLink()) picture[path] = `link ${readlinkSync(at(path), "latin1")}`;
    else if (stats.isFile())
      picture[path] = `file ${mode} ${createHash("sha1")
        .update(readFileSync(at(path)))
        .digest("hex")}`;
    else if (stats.isDirectory()) {
      picture[path] = `directory ${mode}`;
      for (const name of readdirSync(at(path), "latin1"))
        if (`${path}/${name}` !== "/.git") visit(`${path}/${name}`);
    }
  }
  visit("");
  return picture;
}
