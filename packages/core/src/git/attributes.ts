import { type BytePath, nulTerminated, toText } from "../system/byte-path.ts";
import { FLAGS_AS_STORED } from "./entries.ts";
import type { Git } from "./run.ts";

export function isAttributesFile(path: BytePath): boolean {
  // Only the end is tested, since this runs for every path of a large tree.
  return /(^|\/)\.gitattributes$/i.test(path.slice(-"/.gitattributes".length));
}

/** Whether one of the filters applies to any of the paths, by the attributes in the index that `git` is set to. */
export async function usesFilter(
  git: Git,
  filters: ReadonlySet<string>,
  paths: readonly BytePath[],
): Promise<boolean> {
  if (filters.size === 0 || paths.length === 0) return false;
  let [position, found] = [0, false];
  const visit = (field: BytePath): void => {
    // Each answer is three fields: a path, the attribute and its value.
    if (position++ % 3 === 2) found ||= filters.has(toText(field));
  };
  const options = { input: nulTerminated(paths), env: { GIT_FLUSH: "0" }, config: FLAGS_AS_STORED };
  await git.eachField(["check-attr", "--cached", "-z", "--stdin", "filter"], visit, options);
  return found;
}
