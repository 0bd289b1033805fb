import { monitorEventLoopDelay } from "node:perf_hooks";
import type { Worktrees } from "@openclaw/worktrees-core";
import { markdownTable } from "markdown-table";
import { quiesce } from "./shell.ts";

export async function timed<T>(work: () => Promise<T>): Promise<[ms: number, result: T]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

/** The returned function stops watching, and gives the event loop's longest stall in ms. */
export function watchStalls(): () => number {
  const stalls = monitorEventLoopDelay({ resolution: 1 });
  stalls.enable();
  return () => {
    stalls.disable();
    return stalls.max / 1e6;
  };
}

export function percentile(values: number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(fraction * (values.length - 1))] ?? Number.NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

export async function inTurn<T>(count: number, work: (index: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let index = 0; index < count; index++) results.push(await work(index));
  return results;
}

export function atOnce<T>(count: number, work: (index: number) => Promise<T>): Promise<T[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => work(index)));
}

function figure(value: number): string {
  return value.toLocaleString(
    "en",
    value < 10 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 },
  );
}

interface Samples {
  baseline: string;
  wait: number[];
  total: number[];
}

/** Samples by row, printed as medians beside their baselines. */
export class Report {
  readonly #rows = new Map<string, Samples>();
  readonly #baselines = new Map<string, number[]>();
  readonly #stalls = new Map<string, number>();
  readonly #notes: string[] = [];

  baseline(name: string, ms: number): void {
    this.#baselines.set(name, [...(this.#baselines.get(name) ?? []), ms]);
  }

  add(name: string, baseline: string, wait: number, total?: number): void {
    const samples = this.#rows.get(name) ?? { baseline, wait: [], total: [] };
    samples.wait.push(wait);
    if (total !== undefined) samples.total.push(total);
    this.#rows.set(name, samples);
  }

  stall(name: string, ms: number): void {
    this.#stalls.set(name, Math.max(this.#stalls.get(name) ?? 0, ms));
  }

  note(text: string): void {
    this.#notes.push(`- ${text}`);
  }

  print(title: string): void {
    const rows = [...this.#rows].map(([name, { baseline, wait, total }]) => {
      const theirs = median(this.#baselines.get(baseline) ?? []);
      const withBackground = total.length > 0 ? figure(median(total)) : "";
      return [
        name,
        figure(median(wait)),
        withBackground,
        `${baseline}: ${figure(theirs)}`,
        `${figure(theirs / median(wait))}×`,
        this.#stalls.get(name)?.toFixed(0) ?? "",
      ];
    });
    const table = markdownTable(
      [["", "wait, ms", "with background, ms", "baseline, ms", "faster by", "longest stall, ms"], ...rows],
      { alignDelimiters: false },
    );
    console.log(
      [`### ${title}`, rows.length > 0 && table, this.#notes.join("\n")].filter(Boolean).join("\n\n"),
      "\n",
    );
  }
}

/** Times one sample of what our rows are compared with. */
export async function sampleBaseline<T>(report: Report, name: string, work: () => Promise<T>): Promise<T> {
  await quiesce();
  const [ms, result] = await timed(work);
  report.baseline(name, ms);
  return result;
}

/** Times the wait, and then the background work that it left. `meanwhile` is what a user does next. */
export async function sample<T>(
  report: Report,
  worktrees: Worktrees,
  row: string,
  baseline: string,
  call: () => Promise<T>,
  meanwhile?: (result: T) => Promise<void>,
): Promise<T> {
  await quiesce();
  const stopWatching = watchStalls();
  const [wait, result] = await timed(call);
  const [rest] = await timed(async () => {
    // The background work starts by itself, as it would for a user.
    await meanwhile?.(result);
    await worktrees.settle();
  });
  report.stall(row, stopWatching());
  report.add(row, baseline, wait, wait + rest);
  return result;
}
