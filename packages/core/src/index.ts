export type * from "./api.ts";
export { REPOSITORY_SETTING_KEYS } from "./config/repository-settings.ts";
export {
  SETTING_KEYS,
  SETTING_RULES,
  type SettingKey,
  type Settings,
  type SettingsInput,
} from "./config/settings.ts";
export { type ErrorCode, toWorktreeError, WorktreeError } from "./errors.ts";
export { withoutRepository } from "./git/policy.ts";
export { openWorktrees } from "./host/open.ts";
export type * from "./protocol/index.ts";
export { canLoadSqlite } from "./registry/can-load.ts";
export { lowerPriority } from "./system/load.ts";
export { findProgram } from "./system/programs.ts";
export type { Space, SpaceReader } from "./system/space.ts";
