import { styleText } from "node:util";

/** How core's hints and ours name the command. */
export const EXECUTABLE = "openclaw-worktrees";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Control characters drive a terminal, and bidirectional controls reorder what it shows. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}]/gu;

/** Shows control characters as JSON escapes, except those in `keep`. */
export function printable(text: string, keep = ""): string {
  return text.replace(UNSAFE, (character) =>
    keep.includes(character) ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Styles text when the stream is a terminal that wants colour. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return styleText(style, text, { stream });
}

export function age(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return "now";
  if (minutes < 60) return `${minutes}m ago`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / (24 * 60))}d ago`;
}

const LISTED_PATHS = 20;

/** A heading with paths under it, or nothing when there are none. */
export function pathList(heading: string, paths: string[]): string[] {
  if (paths.length === 0) return [];
  const more = paths.length - LISTED_PATHS;
  return [
    `${heading}:`,
    ...paths.slice(0, LISTED_PATHS).map((path) => `  ${printable(path)}`),
    ...(more > 0 ? [`  and ${more} more (--json has them all)`] : []),
  ];
}
