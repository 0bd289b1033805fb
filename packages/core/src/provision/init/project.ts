// Looking at a source, to find what a new checkout of it would lack. Nothing of the project is run.

import { classifyUntracked } from "../../git/ignore.ts";
import type { Repository } from "../../git/repository.ts";
import { listTracked } from "../../git/status.ts";
import { ancestorsOf, type BytePath, childOf, isWithin, nameOf, parentOf } from "../../system/byte-path.ts";
import { waitForAll } from "../../system/tasks.ts";
import { TreeView } from "../../system/tree-view.ts";
import { isLocalSettings } from "../launchers.ts";
import { MANAGERS, type Manager } from "./managers.ts";

/** Settings that a checkout needs too, besides those like `.env`. */
const TOOL_SETTINGS = /^(\.npmrc|\.?lefthook-local\.\w+)$/;
/** These are copies that an editor or a person has left beside the real file. */
const BACKUP = /(~|\.(bak|backup|old|orig|sw[op]))$/;
const LOCKFILES = new Set(MANAGERS.flat().flatMap(({ lockfiles }) => lockfiles));
/** These say what to install only where no real lockfile does, in their directory or above it. */
const MANIFESTS = new Set(["package.json", "requirements.txt"]);

export interface Install {
  directory: BytePath;
  lockfile: BytePath;
  manager: Manager;
}

export interface Project {
  installs: Install[];
  /** Ignored files such as `.env`. */
  settings: BytePath[];
  /** What the installs have made, or will make once they run in the source. */
  dependencies: BytePath[];
  /** Folders of dependencies that git does not ignore, and that therefore cannot be copied. */
  exposed: BytePath[];
}

interface ProjectFiles {
  view: TreeView;
  /** The files that git tracks or would add. */
  files: ReadonlySet<BytePath>;
  /** Files and whole directories. */
  ignored: ReadonlySet<BytePath>;
}

function outputsOf({ directory, manager }: Install): BytePath[] {
  return manager.outputs.map((name) => childOf(directory, name));
}

function findInstall(
  { view, files, ignored }: ProjectFiles,
  directory: BytePath,
  managers: Manager[],
): Install[] {
  for (const manager of managers) {
    const lockfile = manager.lockfiles
      .map((name) => childOf(directory, name))
      .find((path) => files.has(path) || ignored.has(path));
    const fits = manager.signs?.some((name) => view.stat(childOf(directory, name))) ?? true;
    if (lockfile && fits) return [{ directory, lockfile, manager }];
  }
  return [];
}

/** Below the root, a lockfile that nobody has installed is taken for that of an example or a test's fixture. */
function findInstalls(project: ProjectFiles): Install[] {
  const { view, files, ignored } = project;
  // The packages in a folder that git does not ignore have lockfiles of their own.
  const lockfiles = [...files, ...ignored].filter(
    (path) => LOCKFILES.has(nameOf(path)) && !/(^|\/)(node_modules|site-packages)\//.test(path),
  );
  const directories = [...new Set(lockfiles.map(parentOf))].sort();
  return MANAGERS.flatMap((managers) => {
    const installs = new Map<BytePath, Install>();
    for (const install of directories.flatMap((directory) => findInstall(project, directory, managers))) {
      const { directory, lockfile } = install;
      const isUsed = directory === "" || outputsOf(install).some((path) => view.stat(path));
      const isMember =
        MANIFESTS.has(nameOf(lockfile)) && [...ancestorsOf([directory])].some((above) => installs.has(above));
      if (isUsed && !isMember) installs.set(directory, install);
    }
    return [...installs.values()];
  });
}

export async function readProject(repo: Repository): Promise<Project> {
  const [git, view] = [repo.git.with({ workTree: repo.sourceRoot }), new TreeView(repo.sourceRoot)];
  const [tracked, { ignored, visible }] = await waitForAll([listTracked(git), classifyUntracked(git, [""])]);
  const files = new Set([...tracked, ...visible]);
  const installs = findInstalls({ view, files, ignored });
  const [aboveIgnored, aboveVisible] = [ancestorsOf(ignored), ancestorsOf(visible)];
  const hasIgnored = (path: BytePath): boolean => isWithin(ignored, path) || aboveIgnored.has(path);

  const outputs = installs.flatMap(outputsOf);
  const exposed = outputs.filter((path) => visible.has(path) || aboveVisible.has(path));
  const notYetMade = installs.flatMap((one) => outputsOf(one).slice(0, 1)).filter((path) => !view.stat(path));
  // Each package of a workspace has a node_modules of its own, and a virtual environment needs no lockfile.
  const others = [...ignored, ...aboveIgnored].filter((path) =>
    nameOf(path) === "node_modules"
      ? files.has(childOf(parentOf(path), "package.json"))
      : path !== "" && view.canEnter(path) && view.stat(childOf(path, "pyvenv.cfg")),
  );
  // An editable install with setuptools-scm or hatch-vcs writes this module among the sources, which then import it.
  const versionModules = [...ignored].filter(
    (path) => /^_?_?version_?_?\.py$/.test(nameOf(path)) && files.has(childOf(parentOf(path), "__init__.py")),
  );
  const ignoredLockfiles = installs.map(({ lockfile }) => lockfile).filter((path) => ignored.has(path));
  const dependencies = new Set([
    ...outputs.filter(hasIgnored),
    ...notYetMade,
    ...others,
    ...versionModules,
    ...ignoredLockfiles,
  ]);
  for (const path of exposed) dependencies.delete(path);

  const settings = [...ignored].filter(
    (path) =>
      (isLocalSettings(path) || TOOL_SETTINGS.test(nameOf(path))) &&
      !BACKUP.test(path) &&
      !view.isDirectory(path) &&
      !isWithin(dependencies, path),
  );
  return { installs, settings: settings.sort(), dependencies: [...dependencies].sort(), exposed };
}
