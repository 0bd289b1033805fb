import { REPOSITORY_SETTING_KEYS, settingsIn } from "../config/repository-settings.ts";
import { checkSetting, type SettingKey, type Settings } from "../config/settings.ts";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { setLocalConfig } from "../git/branch-config.ts";
import { openRepository } from "../git/repository.ts";

export async function readRepositorySettings(ctx: Context, repoRoot: string): Promise<Settings> {
  return settingsIn(ctx.settings, await openRepository(ctx.git, repoRoot));
}

/** All values are checked before any is written. `undefined` removes a key. */
export async function updateRepositorySettings(
  ctx: Context,
  repoRoot: string,
  changes: Partial<Record<SettingKey, unknown>>,
): Promise<Settings> {
  const { git } = await openRepository(ctx.git, repoRoot);
  const entries = Object.entries(changes) as [SettingKey, string | undefined][];
  for (const [key, value] of entries) {
    if (!REPOSITORY_SETTING_KEYS.includes(key)) {
      const hint = `Those that can are: ${REPOSITORY_SETTING_KEYS.join(", ")}.`;
      throw new WorktreeError("invalid-config", `${key} cannot be set for one repository.`, hint);
    }
    if (value !== undefined) checkSetting(key, value, undefined, " --repo");
  }
  for (const [key, value] of entries) await setLocalConfig(git, key, value);
  return readRepositorySettings(ctx, repoRoot);
}
