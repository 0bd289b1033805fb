import { join } from "node:path";
import { isAtLeast, readVersion } from "./installation.ts";
import { isEnabled, type Repository, setConfigValue } from "./repository.ts";

const FIRST_GIT_WITH_RELATIVE_LINKS = "2.48";

/**
 * Whether `git worktree add` would join a checkout and its registration by relative paths. If so, the repository is
 * marked as git marks it, since an older git would take such a worktree for missing and prune it.
 */
export async function prepareRelativeLinks({ config, commonDir, git }: Repository): Promise<boolean> {
  if (!isEnabled(config, "worktree.userelativepaths")) return false;
  if (isEnabled(config, "extensions.relativeworktrees")) return true;
  if (!isAtLeast(await readVersion(git), FIRST_GIT_WITH_RELATIVE_LINKS)) return false;
  const file = join(commonDir, "config");
  await setConfigValue(git, file, "core.repositoryformatversion", "1");
  await setConfigValue(git, file, "extensions.relativeWorktrees", "true");
  return true;
}
