import { join } from "node:path";
import JSON5 from "json5";
import { messageOf, WorktreeError } from "../errors.ts";
import { toText } from "../system/byte-path.ts";
import { readAuthored, replaceFile } from "../system/files.ts";
import {
  checkSetting,
  isPlainObject,
  SETTING_KEYS,
  type SettingKey,
  type SettingsLayer,
} from "./settings.ts";

/** Our file comes first, because its values override those in OpenClaw's, which we never write. */
export function settingsFiles(stateDir: string): [ours: string, openclaw: string] {
  return [join(stateDir, "worktrees.json"), join(stateDir, "openclaw.json")];
}

export function readLayer(path: string): SettingsLayer {
  const text = toText(readAuthored(path, "invalid-config") ?? "");
  try {
    return { origin: path, document: text.trim() === "" ? {} : JSON5.parse(text) };
  } catch (error) {
    const message = `${path} is not valid JSON5: ${messageOf(error).replace(/^JSON5: /, "")}.`;
    throw new WorktreeError("invalid-config", message, "Correct the file at that line and column.");
  }
}

function withValue(document: unknown, [part, ...rest]: string[], value: unknown): unknown {
  if (part === undefined) return value;
  const object = isPlainObject(document) ? document : {};
  return { ...object, [part]: withValue(object[part], rest, value) };
}

export function writeSettings(path: string, changes: Partial<Record<SettingKey, unknown>>): void {
  let { document } = readLayer(path);
  for (const [name, value] of Object.entries(changes)) {
    const key = SETTING_KEYS.find((known) => known === name);
    if (!key) {
      const hint = `The settings are: ${SETTING_KEYS.join(", ")}.`;
      throw new WorktreeError("invalid-config", `There is no setting ${JSON.stringify(name)}.`, hint);
    }
    if (value !== undefined) checkSetting(key, value);
    document = withValue(document, key.split("."), value);
  }
  replaceFile(path, `${JSON.stringify(document, null, 2)}\n`, 0o600);
}
