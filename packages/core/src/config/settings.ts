import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import * as z from "zod/mini";
import { WorktreeError } from "../errors.ts";
import { makeCleanupRules } from "../protocol/cleanup-rules.ts";
import { BRANCH_PREFIX } from "../protocol/names.ts";

const MAX_SETUP_SECONDS = 86_400;
const MAX_CHECKPOINTS = 1000;
const MAX_REF_LENGTH = 200;
export const HOME_PREFIX = /^~(?=[\\/]|$)/;

/** Each folder of the prefix is a word that git allows in a branch's name, and that a shell leaves alone. */
function isBranchPrefix(prefix: string): boolean {
  const folders = prefix.replace(/\/$/, "").split("/");
  const isWord = (folder: string): boolean =>
    /^[\p{L}\p{N}_][\p{L}\p{N}_.@+-]*$/u.test(folder) && !/\.\.|\.lock$/.test(folder);
  return prefix === "" || folders.every(isWord);
}

/** Each schema is built only when its setting has a value, since every command reads the settings as it starts. */
const SCHEMAS = {
  worktreeRoot: () => z.string().check(z.refine((path) => isAbsolute(path) || HOME_PREFIX.test(path))),
  worktreeAcceleration: () => z.boolean(),
  "worktrees.cleanup.maxCount": () => makeCleanupRules().maxCount,
  "worktrees.cleanup.maxTotalSizeGb": () => makeCleanupRules().maxTotalSizeGb,
  "worktrees.checkpoints.maxCount": () => z.int().check(z.gte(2), z.lte(MAX_CHECKPOINTS)),
  "worktrees.checkpoints.maxSizeMb": () => z.number().check(z.gt(0)),
  "worktrees.pool.maxSizeGb": () => z.number().check(z.gte(0)),
  "worktrees.setupTimeoutSeconds": () => z.number().check(z.gt(0), z.lte(MAX_SETUP_SECONDS)),
  "worktrees.submodules": () => z.boolean(),
  "worktrees.branchPrefix": () => z.string().check(z.maxLength(MAX_REF_LENGTH), z.refine(isBranchPrefix)),
  "worktrees.baseRef": () => z.string().check(z.maxLength(MAX_REF_LENGTH), z.regex(/^(?!-)[^\s\p{Cc}]*$/u)),
};
export type Settings = { [Key in keyof typeof SCHEMAS]: z.infer<ReturnType<(typeof SCHEMAS)[Key]>> };
export type SettingKey = keyof Settings;

/** What each setting accepts, in words for errors and help. */
export const SETTING_RULES: Record<SettingKey, string> = {
  worktreeRoot: "an absolute path, ~ or ~/…",
  worktreeAcceleration: "true or false",
  "worktrees.cleanup.maxCount": "a whole number, or 0 for no limit",
  "worktrees.cleanup.maxTotalSizeGb": "a number of GiB, or 0 for no limit",
  "worktrees.checkpoints.maxCount": `a whole number from 2 to ${MAX_CHECKPOINTS}`,
  "worktrees.checkpoints.maxSizeMb": "a number of MiB above 0",
  "worktrees.pool.maxSizeGb": "a number of GiB, or 0 to prepare nothing",
  "worktrees.setupTimeoutSeconds": `a number of seconds above 0, at most ${MAX_SETUP_SECONDS}`,
  "worktrees.submodules": "true or false",
  "worktrees.branchPrefix": "the start of a branch's name, such as alice/ or wt-, or empty for none",
  "worktrees.baseRef":
    "a branch, tag or commit, such as upstream/main, or empty for the remote's default branch",
};
export const SETTING_KEYS = Object.keys(SETTING_RULES) as SettingKey[];

/** Settings nested as they are in the files. */
export interface SettingsInput {
  worktreeRoot?: string;
  worktreeAcceleration?: boolean;
  worktrees?: {
    cleanup?: { maxCount?: number; maxTotalSizeGb?: number };
    checkpoints?: { maxCount?: number; maxSizeMb?: number };
    pool?: { maxSizeGb?: number };
    setupTimeoutSeconds?: number;
    submodules?: boolean;
    branchPrefix?: string;
    baseRef?: string;
  };
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `origin` is the file that holds the value, if it is in one. `option` is what `config set` needs to write there. */
export function checkSetting(key: SettingKey, value: unknown, origin?: string, option = ""): void {
  if (SCHEMAS[key]().safeParse(value).success) return;
  const set = `openclaw-worktrees config set ${key} <value>${option}`;
  throw new WorktreeError(
    "invalid-config",
    `${key}${origin ? ` in ${origin} is` : " cannot be"} ${JSON.stringify(value)}, but must be ${SETTING_RULES[key]}.`,
    origin ? `Correct it there, or run: ${set}` : `Nothing was changed. Try again: ${set}`,
  );
}

function valueAt(document: unknown, key: SettingKey, origin: string): unknown {
  let value = document;
  let place = "The top level";
  for (const part of key.split(".")) {
    if (value === undefined) break;
    if (!isPlainObject(value)) {
      throw new WorktreeError(
        "invalid-config",
        `${place} in ${origin} must be an object.`,
        "Correct it there.",
      );
    }
    value = value[part];
    place = `"${part}"`;
  }
  return value;
}

export interface SettingsLayer {
  origin: string;
  document: unknown;
}

/** The first layer that has a key decides it. */
export function resolveSettings(layers: SettingsLayer[], stateDir: string, env: NodeJS.ProcessEnv): Settings {
  const settings: Settings = {
    worktreeRoot: join(stateDir, "worktrees"),
    worktreeAcceleration: true,
    "worktrees.cleanup.maxCount": 100,
    "worktrees.cleanup.maxTotalSizeGb": 0,
    "worktrees.checkpoints.maxCount": 100,
    "worktrees.checkpoints.maxSizeMb": 512,
    "worktrees.pool.maxSizeGb": 10,
    "worktrees.setupTimeoutSeconds": 120,
    "worktrees.submodules": true,
    "worktrees.branchPrefix": BRANCH_PREFIX,
    "worktrees.baseRef": "",
  };
  for (const key of SETTING_KEYS) {
    for (const { origin, document } of layers) {
      const value = valueAt(document, key, origin);
      if (value === undefined) continue;
      checkSetting(key, value, origin);
      Object.assign(settings, { [key]: value });
      break;
    }
  }
  return { ...settings, worktreeRoot: expandHome(settings.worktreeRoot, env) };
}

export function expandHome(path: string, env: NodeJS.ProcessEnv): string {
  return resolve(path.replace(HOME_PREFIX, () => env.HOME || homedir()));
}

export function defaultStateDir(env: NodeJS.ProcessEnv): string {
  return expandHome(env.OPENCLAW_STATE_DIR?.trim() || "~/.openclaw", env);
}
