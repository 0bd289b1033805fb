// Where a copied link must point, so that it leads to the checkout's own file if the original led into the source,
// and otherwise to the same place as the original. All paths here are byte paths.

import { readlinkSync } from "node:fs";
import { isAbsolute, posix } from "node:path";
import { errnoOf } from "../errors.ts";
import { type BytePath, bufferOf, parentOf } from "../system/byte-path.ts";

/** Linux gives up on a chain at this length. */
const MAX_LINKS = 40;

/** Follows paths as the system does, to see where they enter and leave the source. */
export class PathFollower {
  /** The source's real path. */
  readonly root: BytePath;
  readonly #targets = new Map<BytePath, BytePath | undefined>();

  constructor(root: BytePath) {
    this.root = root;
  }

  /** Undefined for anything but a link, a missing path included. */
  #targetOf(path: BytePath): BytePath | undefined {
    if (!this.#targets.has(path)) {
      try {
        this.#targets.set(path, readlinkSync(bufferOf(path), "latin1"));
      } catch (error) {
        if (!errnoOf(error)) throw error;
        this.#targets.set(path, undefined);
      }
    }
    return this.#targets.get(path);
  }

  /** The source's `.git` does not count, since a checkout has only a file there. */
  #isInside(path: BytePath): boolean {
    return `${path}/`.startsWith(`${this.root}/`) && !`${path}/`.startsWith(`${this.root}/.git/`);
  }

  /**
   * Follows `target` from a directory of the source. If the way there enters the source or steps out of it, returns
   * the rest of the way from its last crossing, as an absolute path. Otherwise the same target serves in a checkout.
   */
  #findLastCrossing(
    directory: BytePath,
    target: BytePath,
  ): { path: BytePath; isInside: boolean } | undefined {
    let at = target.startsWith("/") ? "/" : posix.join(this.root, directory);
    let [rest, links] = [target.split("/"), 0];
    let crossing: BytePath | undefined;
    for (let name = rest.shift(); name !== undefined; name = rest.shift()) {
      const next = posix.join(at, name);
      const hop = this.#targetOf(next);
      if (hop === undefined) {
        if (this.#isInside(next) !== this.#isInside(at)) crossing = joinLiterally(next, rest);
        at = next;
        continue;
      }
      if (++links > MAX_LINKS) break;
      rest = [...hop.split("/"), ...rest];
      if (!hop.startsWith("/")) continue;
      if (crossing && this.#isInside(at)) crossing = rest.join("/");
      at = "/";
    }
    return crossing === undefined ? undefined : { path: crossing, isInside: this.#isInside(at) };
  }

  /** The target for a copy of the link at `path`. One into the checkout is relative, and so survives a move. */
  retarget(path: BytePath, target: BytePath): BytePath {
    const crossing = this.#findLastCrossing(parentOf(path), target);
    if (!crossing) return target;
    if (!crossing.isInside) return crossing.path;
    const [directory, inRoot] = [parentOf(path), crossing.path.slice(this.root.length + 1)];
    if (!inRoot.split("/").includes("..")) return posix.relative(`/${directory}`, `/${inRoot}`) || ".";
    return posix.relative(`/${directory}`, "/").replace(/.$/, "$&/") + inRoot;
  }
}

/** A `..` that follows a name stays, since that name may be a link. */
function joinLiterally(directory: BytePath, names: BytePath[]): BytePath {
  const firstName = names.findIndex((name) => !/^\.{0,2}$/.test(name));
  if (firstName < 0) return posix.join(directory, ...names);
  return `${posix.join(directory, ...names.slice(0, firstName)).replace(/\/$/, "")}/${names.slice(firstName).join("/")}`;
}

/** Whether a link leads straight to something in the directory `top`. Such a link needs no change in a copy of it. */
export function staysWithin(top: BytePath, path: BytePath, target: BytePath): boolean {
  const isPlain = !isAbsolute(target) && posix.normalize(target) === target;
  const climbs = target.split("/").filter((name) => name === "..").length;
  return isPlain && path !== top && climbs < path.slice(top.length + 1).split("/").length;
}
