import { createHash, randomUUID } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { git, run } from "./shell.ts";

export const BASE = "bench";
const MOVED_FILES = 20;
const FILES_PER_DIRECTORY = 15;

/** A repository shaped like a large C project: 15 files to a directory, 17 kB to a file on average. Always the same. */
export async function generate(path: string, files: number): Promise<string> {
  for (let number = 0; number < files; number++) {
    const digest = createHash("sha256").update(String(number)).digest();
    const directory = [...Math.floor(number / FILES_PER_DIRECTORY).toString(20)].map(
      (digit) => `dir-${digit}`,
    );
    const file = join(path, ...directory, `file-${number}.c`);
    const lines = 2 ** (3 + (digest.readUInt8(0) % 9));
    const line = (index: number): string =>
      `static int v${index} = 0x${digest.toString("hex", index % 24, (index % 24) + 8)};\n`;
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, Array.from({ length: lines }, (_, index) => line(index)).join(""));
  }
  await git(path, "init", "-q");
  await git(path, "add", "-A");
  await git(path, "commit", "-q", "-m", "start");
  await git(path, "-c", "pack.window=0", "repack", "-adq");
  return path;
}

/** A private clone on the volume under test. The repository that was given is only read. */
export class Tree {
  readonly path: string;
  readonly fileCount: number;
  /** Regular files, spread over the tree. */
  readonly sample: string[];

  private constructor(path: string, fileCount: number, sample: string[]) {
    this.path = path;
    this.fileCount = fileCount;
    this.sample = sample;
  }

  static async clone(source: string, path: string): Promise<Tree> {
    await run("git", ["clone", "-q", "--no-checkout", "--no-hardlinks", source, path]);
    await git(path, "checkout", "-q", "-b", BASE);
    const script = `git ls-files -s | awk -F '\t' '/^100644/ && $2 !~ /(^|\\/)\\.git|"/ { print $2 }' > .git/files
      git ls-files | wc -l
      awk -v step=$(( $(wc -l < .git/files) / ${MOVED_FILES} )) 'step == 0 || (NR - 1) % step == 0' .git/files`;
    const [count, ...sample] = (await run("sh", ["-c", `cd "$0" && { ${script}; }`, path])).split("\n");
    return new Tree(path, Number(count), sample.slice(0, MOVED_FILES));
  }

  /** Makes a worktree with plain git, under `directory`, and returns its path. */
  async addWithGit(directory: string): Promise<string> {
    const name = randomUUID();
    const path = join(directory, "git", name);
    try {
      await git(this.path, "worktree", "add", "-q", "-b", name, path, BASE);
      return path;
    } catch (error) {
      // Of several adds at once, one now and then meets another's half-written registration, and fails as it starts.
      if (!String(error).includes("/commondir")) throw error;
      return this.addWithGit(directory);
    }
  }

  async removeWithGit(checkout: string): Promise<void> {
    await git(this.path, "worktree", "remove", "--force", checkout);
  }

  /** Deletes directories that hold worktrees of this tree. */
  async discard(...paths: string[]): Promise<void> {
    await run("rm", ["-rf", ...paths]);
    await git(this.path, "worktree", "prune");
  }

  async edit(checkout: string, count: number): Promise<void> {
    for (const file of this.sample.slice(0, count))
      await writeFile(join(checkout, file), "/* edited */\n", { flag: "a" });
  }

  /** Adds files to the base. */
  async commit(files: Record<string, string | Buffer>): Promise<void> {
    for (const [name, content] of Object.entries(files)) await writeFile(join(this.path, name), content);
    await git(this.path, "add", ...Object.keys(files));
    await git(this.path, "commit", "-q", "-m", "add");
  }

  async moveBase(): Promise<void> {
    await this.edit(this.path, MOVED_FILES);
    await git(this.path, "commit", "-q", "-a", "-m", "move");
  }

  /** Fails unless the checkout is at the base with this many changed files. `deep` reads every file to know. */
  async verify(checkout: string, changed: number, deep = false): Promise<void> {
    const env = deep ? { GIT_INDEX_FILE: join(this.path, ".git", "verify-index") } : {};
    if (deep) await run("git", ["-C", checkout, "read-tree", "HEAD"], env);
    const status = await run("git", ["--no-optional-locks", "-C", checkout, "status", "--porcelain"], env);
    const [head, base] = (await git(checkout, "rev-parse", "HEAD", BASE)).split("\n");
    if (head !== base || status.split("\n").filter(Boolean).length !== changed)
      throw new Error(`${checkout} is wrong:\n${status}`);
  }
}
