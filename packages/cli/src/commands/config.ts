import {
  REPOSITORY_SETTING_KEYS,
  SETTING_KEYS,
  SETTING_RULES,
  type SettingKey,
  type Settings,
  type SettingsScope,
  WorktreeError,
} from "@openclaw/worktrees-core";
import type { Context, DefineCommand } from "../context.ts";
import { examples, JSON_OPTION } from "../terminal/help.ts";
import { printable } from "../terminal/text.ts";

const REPO_OPTION = ["--repo", "for the current repository alone"] as const;

interface ConfigOptions {
  repo?: boolean;
}

function toScope(context: Context, { repo }: ConfigOptions): SettingsScope {
  return repo ? { repoRoot: context.path(".") } : {};
}

function toKey(typed: string): SettingKey {
  const key = SETTING_KEYS.find((known) => known === typed);
  if (key) return key;
  const hint = `The settings are: ${SETTING_KEYS.join(", ")}`;
  throw new WorktreeError("invalid-argument", `There is no setting called "${typed}".`, hint);
}

/** Numbers and booleans are typed as in JSON. Anything else is text, for the library to judge. */
function toValue(key: string, typed: string): unknown {
  // These hold the names of refs, and a tag may be called 2.0.
  if (REPOSITORY_SETTING_KEYS.includes(toKey(key))) return typed;
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}

function assignment(key: string, value: unknown): string {
  return `${key} = ${printable(String(value))}`;
}

/** The general value is not the one in force where the user stands, if that repository has its own. */
async function noteOverruled(context: Context, general: Settings, key?: SettingKey): Promise<void> {
  const keys = REPOSITORY_SETTING_KEYS.filter((each) => each === (key ?? each));
  if (keys.length === 0 || context.output.json) return;
  const here = await context
    .worktrees()
    .settings(toScope(context, { repo: true }))
    .catch(() => general);
  for (const each of keys.filter((one) => here[one] !== general[one]))
    context.output.note(`This repository has its own: ${assignment(each, here[each])} (see --repo)`);
}

async function get(context: Context, typed: string | undefined, options: ConfigOptions): Promise<void> {
  const { output } = context;
  const key = typed === undefined ? undefined : toKey(typed);
  const settings = await context.worktrees().settings(toScope(context, options));
  if (key) output.result({ [key]: settings[key] }, () => [output.exact(String(settings[key]))]);
  else output.result(settings, () => SETTING_KEYS.map((each) => assignment(each, settings[each])));
  await noteOverruled(context, settings, key);
}

async function change(
  context: Context,
  typed: string,
  value: unknown,
  options: ConfigOptions,
): Promise<void> {
  const key = toKey(typed);
  const settings = await context.worktrees().updateSettings({ [key]: value }, toScope(context, options));
  context.output.result({ [key]: settings[key] }, () => [assignment(key, settings[key])]);
  await noteOverruled(context, settings, key);
}

export const addConfig: DefineCommand = (parent, act) => {
  const rules = SETTING_KEYS.map((key) => `  ${key}\n      ${SETTING_RULES[key]}`);
  const config = parent
    .command("config")
    .description("show or change the settings")
    .addHelpText("afterAll", `\nSettings:\n${rules.join("\n")}`)
    .addHelpText(
      "afterAll",
      examples(
        parent,
        "config get",
        "config set worktrees.cleanup.maxCount 30",
        "config set worktrees.baseRef upstream/main --repo",
      ),
    );
  config
    .command("get")
    .description("print one setting, or all")
    .argument("[key]")
    .option(...REPO_OPTION)
    .option(...JSON_OPTION)
    .action(act(get));
  config
    .command("set")
    .description("change a setting")
    .argument("<key>")
    .argument("<value>")
    .option(...REPO_OPTION)
    .option(...JSON_OPTION)
    .action(
      act((context, key: string, value: string, options: ConfigOptions) =>
        change(context, key, toValue(key, value), options),
      ),
    );
  config
    .command("unset")
    .description("take back a change")
    .argument("<key>")
    .option(...REPO_OPTION)
    .option(...JSON_OPTION)
    .action(act((context, key: string, options: ConfigOptions) => change(context, key, undefined, options)));
};
