import { mkdtemp } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { benchRecords, benchRun, benchStatus } from "./fleet.ts";
import { benchGateway } from "./gateway.ts";
import { LifecycleBench } from "./lifecycle.ts";
import { Report } from "./measure.ts";
import { run } from "./shell.ts";
import { generate, Tree } from "./trees.ts";

const USAGE = `Usage: npm run bench -- [options]
  --repo <path>    a repository to time; it is only read (repeatable)
  --files <count>  a generated tree (repeatable; default without --repo: 300, 5000 and 78000)
  --volume <path>  a directory on a volume to time (repeatable; default: the temporary directory,
                   and WORKTREES_TEST_BTRFS and WORKTREES_TEST_XFS when set)
  --runs <count>   samples for each row (default 3)
  --skip <part>    leave out lifecycle, many (8 creates) or fleet (list, gc, run, Gateway) (repeatable)
  --only-gateway   time only the Gateway, on the last tree and the first volume`;

const list = { type: "string", multiple: true } as const;
const { values } = parseArgs({
  options: {
    repo: list,
    files: list,
    volume: list,
    skip: list,
    "only-gateway": { type: "boolean" },
    runs: { type: "string", default: "3" },
    help: { type: "boolean" },
  },
});

async function inDirectory(parent: string, work: (directory: string) => Promise<void>): Promise<void> {
  const directory = await mkdtemp(join(resolve(parent), "worktrees-bench-"));
  await work(directory).finally(() => run("rm", ["-rf", directory]));
}

function filesystemOf(volume: string): Promise<string> {
  return run("findmnt", ["--noheadings", "--output=FSTYPE", "--target", volume]).catch(() => volume);
}

async function main(home: string): Promise<void> {
  const { WORKTREES_TEST_BTRFS, WORKTREES_TEST_XFS } = process.env;
  const volumes =
    values.volume ??
    [WORKTREES_TEST_BTRFS, WORKTREES_TEST_XFS, tmpdir()].filter((path) => path !== undefined);
  const skipped = values["only-gateway"] ? ["lifecycle"] : values.skip;
  const wanted = (part: string): boolean => !skipped?.includes(part);
  const made = new Map<number, string>();
  async function generated(files: number): Promise<string> {
    made.set(files, made.get(files) ?? (await generate(join(home, `generated-${files}`), files)));
    return made.get(files) as string;
  }
  const sources: string[] = [];
  for (const files of values.files ?? (values.repo ? [] : [300, 5000, 78_000]))
    sources.push(await generated(Number(files)));
  sources.push(...(values.repo ?? []).map((path) => resolve(path)));
  console.log(
    `${await run("git", ["version"])}, Node ${process.versions.node}, ${availableParallelism()} cores, medians of ${values.runs}\n`,
  );

  for (const volume of wanted("lifecycle") ? volumes : []) {
    for (const source of sources) {
      await inDirectory(volume, async (directory) => {
        const tree = await Tree.clone(source, join(directory, "repo"));
        const bench = new LifecycleBench(tree, directory, Number(values.runs));
        await bench.run(wanted("many"));
        bench.report.print(`${basename(source)}, ${tree.fileCount} files, on ${await filesystemOf(volume)}`);
      });
    }
  }

  const [volume = tmpdir()] = volumes;
  if (!wanted("fleet")) return;
  const report = new Report();
  const parts = [
    [benchRecords, await generated(300)],
    [benchRun, await generated(5000)],
    [benchStatus, await generated(5000)],
    [benchGateway, sources.at(-1) as string],
  ] as const;
  for (const [bench, source] of values["only-gateway"] ? parts.slice(-1) : parts) {
    await inDirectory(volume, async (directory) =>
      bench(report, await Tree.clone(source, join(directory, "repo")), directory),
    );
  }
  report.print(`Many worktrees and other interfaces, on ${await filesystemOf(volume)}`);
}

if (values.help) console.log(USAGE);
else await inDirectory(tmpdir(), main);
