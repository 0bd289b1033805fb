import { mkdtemp } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { benchCheckpoints } from "./checkpoints.ts";
import { type DataSize, MB } from "./data.ts";
import { benchDependencies } from "./dependencies.ts";
import { benchFetch } from "./fetch.ts";
import { benchRecords, benchRun, benchStatus } from "./fleet.ts";
import { benchGateway } from "./gateway.ts";
import { benchIgnored } from "./ignored.ts";
import { benchIncluded } from "./included.ts";
import { LifecycleBench } from "./lifecycle.ts";
import { Report } from "./measure.ts";
import { benchPool } from "./pool.ts";
import { benchReady } from "./ready.ts";
import { benchReview } from "./review.ts";
import { run } from "./shell.ts";
import { generate, Tree } from "./trees.ts";
import { filesystemOf, trimIfInFile } from "./volume.ts";

const USAGE = `Usage: npm run bench -- [options]
  --repo <path>    a repository to time; it is only read (repeatable)
  --files <count>  a generated tree (repeatable; default without --repo: 300, 5000 and 78000)
  --volume <path>  a directory on a volume to time (repeatable; default: the temporary directory,
                   and WORKTREES_TEST_BTRFS and WORKTREES_TEST_XFS when set)
  --runs <count>   samples for each row (default 3)
  --skip <part>    leave out a part (repeatable)
  --only <part>    run only this part (repeatable)
  --only-gateway   time only the Gateway, on the last tree and the first volume

Parts:
  lifecycle        create, remove and restore
  many             8 creates; runs only with lifecycle
  ignored          a removal that keeps ignored data; needs twice its size on each volume
    --ignored-mb <size>       default 5000
    --ignored-files <count>   default 100000
  included         the disk taken by runs that each change one file in an included directory
    --included <path>         a real directory, such as a node_modules; it is only read
    --included-mb <size>      of the directory generated otherwise (default 650)
    --included-files <count>  default 40000
    --included-runs <count>   default 20
  dependencies     create, remove and restore with that same directory included
  ready            from the command until a real project's tests can run; runs only with --project
    --project <path>          a repository with a lockfile; it is only read (repeatable)
    --project-test <command>  a test that must pass in each checkout (one for each project)
  pool             tasks in a row, a second burst, and sparse and LFS trees; needs git-lfs
    --pool-files <count>      default 20000
  checkpoints      checkpoint, rewind and fork
    --checkpoints-files <count>  default 20000
  fetch            a create with no base, from a remote with 50 ms of delay
  fleet            list, gc, run and the Gateway`;

const PARTS = [
  "lifecycle",
  "many",
  "ignored",
  "included",
  "dependencies",
  "ready",
  "pool",
  "checkpoints",
  "fetch",
  "fleet",
];
const NUMBERS = {
  runs: { type: "string", default: "3" },
  "ignored-mb": { type: "string", default: "5000" },
  "ignored-files": { type: "string", default: "100000" },
  "included-mb": { type: "string", default: "650" },
  "included-files": { type: "string", default: "40000" },
  "included-runs": { type: "string", default: "20" },
  "checkpoints-files": { type: "string", default: "20000" },
  "pool-files": { type: "string", default: "20000" },
} as const;

const list = { type: "string", multiple: true } as const;
const { values } = parseArgs({
  options: {
    repo: list,
    files: list,
    volume: list,
    project: list,
    "project-test": list,
    skip: list,
    only: list,
    "only-gateway": { type: "boolean" },
    included: { type: "string" },
    ...NUMBERS,
    help: { type: "boolean" },
  },
});

async function inDirectory(parent: string, work: (directory: string) => Promise<void>): Promise<void> {
  const directory = await mkdtemp(join(resolve(parent), "worktrees-bench-"));
  await work(directory).finally(async () => {
    await run("rm", ["-rf", directory]);
    await trimIfInFile(parent);
  });
}

function numberOf(option: keyof typeof NUMBERS, least = 1): number {
  const number = Number(values[option]);
  if (!Number.isInteger(number) || number < least)
    throw new Error(`--${option} takes a whole number of at least ${least}`);
  return number;
}

function sizeOf(part: "ignored" | "included"): DataSize {
  return { bytes: numberOf(`${part}-mb`) * MB, files: numberOf(`${part}-files`) };
}

function chooseParts(): Set<string> {
  const { only = values["only-gateway"] ? ["fleet"] : PARTS, skip = [] } = values;
  const unknown = [...only, ...skip].find((part) => !PARTS.includes(part));
  if (unknown) throw new Error(`${unknown} is not one of the parts: ${PARTS.join(", ")}`);
  return new Set(only.filter((part) => !skip.includes(part)));
}

async function main(home: string): Promise<void> {
  const { WORKTREES_TEST_BTRFS, WORKTREES_TEST_XFS } = process.env;
  const volumes =
    values.volume ??
    [WORKTREES_TEST_BTRFS, WORKTREES_TEST_XFS, tmpdir()].filter((path) => path !== undefined);
  const wanted = chooseParts();
  const runs = numberOf("runs");
  const ignored = { size: sizeOf("ignored"), runs };
  const included = { content: values.included ?? sizeOf("included"), runs: numberOf("included-runs", 2) };
  const { project: projects = [], "project-test": tests = [] } = values;
  if (projects.length !== tests.length) throw new Error("Give one --project-test for each --project");
  const made = new Map<number, string>();
  async function generated(files: number): Promise<string> {
    made.set(files, made.get(files) ?? (await generate(join(home, `generated-${files}`), files)));
    return made.get(files) as string;
  }
  const sources: string[] = [];
  if (wanted.has("lifecycle") || wanted.has("fleet")) {
    for (const files of values.files ?? (values.repo ? [] : [300, 5000, 78_000]))
      sources.push(await generated(Number(files)));
  }
  sources.push(...(values.repo ?? []).map((path) => resolve(path)));
  console.log(
    `${await run("git", ["version"])}, Node ${process.versions.node}, ${availableParallelism()} cores, medians of ${runs}\n`,
  );

  for (const volume of wanted.has("lifecycle") ? volumes : []) {
    for (const source of sources) {
      await inDirectory(volume, async (directory) => {
        const tree = await Tree.clone(source, join(directory, "repo"));
        const bench = new LifecycleBench(tree, directory, runs);
        await bench.run(wanted.has("many"));
        bench.report.print(`${basename(source)}, ${tree.fileCount} files, on ${await filesystemOf(volume)}`);
      });
    }
  }

  /** Runs a part on each volume, in a clone of a repository or of a generated tree of that size, and prints a report for each. */
  async function onEachVolume(
    title: string,
    source: string | number,
    bench: (report: Report, tree: Tree, directory: string) => Promise<void>,
  ): Promise<void> {
    for (const volume of volumes) {
      await inDirectory(volume, async (directory) => {
        const report = new Report();
        const original = typeof source === "string" ? source : await generated(source);
        const tree = await Tree.clone(original, join(directory, "repo"));
        await bench(report, tree, directory);
        report.print(`${title}, in a tree of ${tree.fileCount} files, on ${await filesystemOf(volume)}`);
      });
    }
  }
  if (wanted.has("ignored"))
    await onEachVolume("Ignored data", 5000, (...scene) => benchIgnored(...scene, ignored));
  if (wanted.has("included")) {
    const title = `${included.runs} runs that each change one file in an included directory`;
    await onEachVolume(title, 300, (...scene) => benchIncluded(...scene, included));
  }
  if (wanted.has("dependencies"))
    await onEachVolume("Included dependencies", 300, (...scene) =>
      benchDependencies(...scene, { ...included, runs }),
    );
  for (const [number, project] of wanted.has("ready") ? projects.entries() : [])
    await onEachVolume(`Ready to test, ${basename(project)}`, resolve(project), (...scene) =>
      benchReady(...scene, { test: tests[number] as string, runs }),
    );
  if (wanted.has("pool"))
    await onEachVolume("The pool", numberOf("pool-files"), (...scene) => benchPool(...scene, runs));
  if (wanted.has("fetch")) await onEachVolume("The fetch", 5000, (...scene) => benchFetch(...scene, runs));
  if (wanted.has("checkpoints"))
    await onEachVolume("Checkpoints and forks", numberOf("checkpoints-files"), (...scene) =>
      benchCheckpoints(...scene, runs),
    );

  const [volume = tmpdir()] = volumes;
  if (!wanted.has("fleet")) return;
  const report = new Report();
  const parts = [
    [benchRecords, await generated(300)],
    [benchRun, await generated(5000)],
    [benchStatus, await generated(5000)],
    [benchReview, await generated(5000)],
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
