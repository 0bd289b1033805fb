// The settings that one repository can have for itself. They are kept in its git configuration, under the same keys,
// so they move with it and cost no process to read.

import { checkSetting, type SettingKey, type Settings } from "./settings.ts";

export const REPOSITORY_SETTING_KEYS: readonly SettingKey[] = ["worktrees.branchPrefix", "worktrees.baseRef"];

interface Configured {
  /** It has git's keys, which are in lower case. */
  config: ReadonlyMap<string, string>;
  repoRoot: string;
}

/** The settings in force in a repository. */
export function settingsIn(settings: Settings, { config, repoRoot }: Configured): Settings {
  const own = REPOSITORY_SETTING_KEYS.flatMap((key) => {
    const value = config.get(key.toLowerCase());
    if (value === undefined) return [];
    checkSetting(key, value, `the git configuration of ${repoRoot}`, " --repo");
    return [[key, value]];
  });
  return { ...settings, ...Object.fromEntries(own) };
}

export function branchPrefixIn(settings: Settings, repo: Configured): string {
  return settingsIn(settings, repo)["worktrees.branchPrefix"];
}
