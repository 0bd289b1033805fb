// Finding the programs that we start. They often run in a checkout, whose files anyone may have committed. Windows
// looks for a program in that directory first, and so does every system if PATH has a relative entry.

import { delimiter, isAbsolute, join } from "node:path";
import { isExecutableFile } from "./files.ts";
import { WINDOWS } from "./platform.ts";

const DEFAULT_PATH = "/usr/bin:/bin";
const found = new Map<string, string>();

/** A copy of the environment on Windows has the name as it was set, which is mostly `Path`. */
function readVariable(env: NodeJS.ProcessEnv, name: string): string | undefined {
  const spelling = WINDOWS ? Object.keys(env).find((key) => key.toUpperCase() === name) : undefined;
  return env[name] ?? env[spelling ?? name];
}

function listFolders(env: NodeJS.ProcessEnv): string[] {
  const folders = (readVariable(env, "PATH") ?? (WINDOWS ? "" : DEFAULT_PATH)).split(delimiter);
  return folders.map((folder) => (WINDOWS ? folder.replaceAll('"', "") : folder)).filter(isAbsolute);
}

/** The variables that keep a child, too, from finding programs in its working directory. */
export function withoutLocalPrograms(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return {
    PATH: listFolders(env).join(delimiter),
    ...(WINDOWS && { NoDefaultCurrentDirectoryInExePath: "1" }),
  };
}

/**
 * The absolute path of a program on PATH. It is looked for once, and again only if it goes. A name with a separator
 * is returned as it is. Batch files count only `withScripts`, since starting one takes a shell.
 */
export function findProgram(name: string, env: NodeJS.ProcessEnv, { withScripts = false } = {}): string {
  if (name.includes("/") || (WINDOWS && name.includes("\\"))) return name;
  const folders = listFolders(env);
  const key = JSON.stringify([name, withScripts, folders]);
  const scripts = withScripts ? (readVariable(env, "PATHEXT") ?? ".com;.exe;.bat;.cmd") : ".exe";
  const endings = WINDOWS
    ? [...(name.includes(".") ? [""] : []), ...scripts.split(";").filter(Boolean)]
    : [""];
  const known = found.get(key);
  const path =
    known && isExecutableFile(known)
      ? known
      : folders
          .flatMap((folder) => endings.map((ending) => join(folder, name + ending)))
          .find(isExecutableFile);
  if (!path) throw Object.assign(new Error(`${name} was not found on PATH`), { code: "ENOENT" });
  found.set(key, path);
  return path;
}

/** A program that comes with Windows, by its path below System32. */
export function windowsProgram(path: string): string {
  return join(process.env.SystemRoot ?? "C:\\Windows", "System32", path);
}
