import { type BytePath, nulTerminated, toText } from "../system/byte-path.ts";
import { FLAGS_AS_STORED } from "./entries.ts";
import type { Git } from "./run.ts";

export function isAttributesFile(path: BytePath): boolean {
  // Only the end is tested, since this runs for every path of a large tree.
  return /(^|\/)\.gitattributes$/i.test(path.slice(-"/.gitattributes".length));
}

/** Visits each path with the value of its `filter` attribute, by the index or by the checkout's attribute files. */
function eachFilter(
  git: Git,
  paths: readonly BytePath[],
  by: "index" | "files",
  visit: (path: BytePath, filter: string) => void,
): Promise<void> {
  let [position, path] = [0, ""];
  const visitField = (field: BytePath): void => {
    // Each answer is three fields: a path, the attribute and its value.
    if (position % 3 === 0) path = field;
    if (position++ % 3 === 2) visit(path, toText(field));
  };
  const args = ["check-attr", ...(by === "index" ? ["--cached"] : []), "-z", "--stdin", "filter"];
  const options = { input: nulTerminated(paths), env: { GIT_FLUSH: "0" }, config: FLAGS_AS_STORED };
  return git.eachField(args, visitField, options);
}

/** Whether one of the filters applies to any of the paths, by the attributes in the index that `git` is set to. */
export async function usesFilter(
  git: Git,
  filters: ReadonlySet<string>,
  paths: readonly BytePath[],
): Promise<boolean> {
  if (filters.size === 0 || paths.length === 0) return false;
  let found = false;
  await eachFilter(git, paths, "index", (_, filter) => {
    found ||= filters.has(filter);
  });
  return found;
}

export async function readFilters(
  git: Git,
  paths: readonly BytePath[],
  by: "index" | "files",
): Promise<Map<BytePath, string>> {
  const filters = new Map<BytePath, string>();
  await eachFilter(git, paths, by, (path, filter) => filters.set(path, filter));
  return filters;
}
