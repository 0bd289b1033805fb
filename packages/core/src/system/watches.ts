import type { TreeWatch } from "@openclaw/worktrees-native-clone";

const MAX_WATCHES = 4;

/** This process's watches on spares, by directory. They draw on an allowance that the user's other tools share. */
export class Watches {
  readonly #byDirectory = new Map<string, TreeWatch>();

  get(directory: string): TreeWatch | undefined {
    return this.#byDirectory.get(directory);
  }

  set(directory: string, watch: TreeWatch): void {
    this.end(directory);
    this.#byDirectory.set(directory, watch);
    this.keepOnly([...this.#byDirectory.keys()].slice(-MAX_WATCHES));
  }

  end(directory: string): void {
    this.#byDirectory
      .get(directory)
      ?.close()
      .catch(() => {});
    this.#byDirectory.delete(directory);
  }

  keepOnly(directories: string[]): void {
    for (const directory of this.#byDirectory.keys())
      if (!directories.includes(directory)) this.end(directory);
  }
}
