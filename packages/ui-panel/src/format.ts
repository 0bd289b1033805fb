const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const numbers = new Intl.NumberFormat("en");

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${numbers.format(count)} ${count === 1 ? one : many}`;
}

function span(ms: number, round: (value: number) => number): string {
  if (ms >= DAY) return counted(round(ms / DAY), "day");
  if (ms >= HOUR) return counted(round(ms / HOUR), "hour");
  return `${Math.max(1, round(ms / MINUTE))} min`;
}

export function timeAgo(time: number, now: number): string {
  return now - time < MINUTE ? "just now" : `${span(now - time, Math.floor)} ago`;
}

export function timeLeft(deadline: number, now: number): string {
  return deadline <= now ? "Until next cleanup" : `${span(deadline - now, Math.round)} left`;
}

/** Two repositories can each have a worktree of one name. */
export function nameWithRepository({ name, repoRoot }: { name: string; repoRoot: string }): string {
  return `${name} in ${folderName(repoRoot)}`;
}

/** The Gateway may run on another OS than the browser, so both separators count. */
export function folderName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
