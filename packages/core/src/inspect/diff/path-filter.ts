import { posix } from "node:path";
import { ancestorsOf, type BytePath, isWithin, toBytes, toText } from "../../system/byte-path.ts";

/** A name that is not UTF-8 is asked for as it was listed, and so has lost bytes. git refuses a path that leads outside. */
const UNFIT_FOR_GIT = /[\0\ufffd]|^\/|^\.\.(\/|$)/;

/** The paths that a diff was asked to keep to. One that ends in a slash stands for all that lies below it. */
export class PathFilter {
  /** What git needs to look at. It is empty if that is everything. */
  readonly roots: BytePath[];
  readonly #wantsAll: boolean;
  readonly #files: Set<string>;
  readonly #directories: Set<string>;
  readonly #above: Set<string>;

  constructor(given: string[] | undefined) {
    const paths = (given ?? ["./"]).map((path) => posix.normalize(path));
    this.#files = new Set(paths.filter((path) => !path.endsWith("/")));
    this.#directories = new Set(paths.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1)));
    const all = [...this.#files, ...this.#directories];
    this.#above = ancestorsOf(all);
    this.#wantsAll = this.#directories.has(".");
    this.roots = this.#wantsAll || all.some((path) => UNFIT_FOR_GIT.test(path)) ? [] : all.map(toBytes);
  }

  wants(path: BytePath): boolean {
    return this.#wantsAll || this.#files.has(toText(path)) || isWithin(this.#directories, toText(path));
  }

  wantsWithin(path: BytePath): boolean {
    return this.wants(path) || this.#above.has(toText(path));
  }
}
