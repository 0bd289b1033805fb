import parseDiff from "parse-diff";

export interface Line {
  /** `hunk` starts a part of the file, and `note` is git's remark on a missing line end. */
  kind: "hunk" | "note" | "add" | "del" | "normal";
  before?: number;
  after?: number;
  text: string;
}

/** Control codes, and those that turn the direction of text, which can make code read as what it is not. */
const UNSEEN = /[^\P{Cc}\t]|[\u202a-\u202e\u2066-\u2069]/gu;

export function spellOutUnseen(text: string): string {
  return text.replace(UNSEEN, (code) =>
    code === "\r" ? "␍" : `<U+${code.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );
}

function toLine(change: parseDiff.Change): Line {
  const text = change.content.slice(1);
  if (change.content.startsWith("\\")) return { kind: "note", text };
  if (change.type === "normal") return { kind: "normal", before: change.ln1, after: change.ln2, text };
  return change.type === "add"
    ? { kind: "add", after: change.ln, text }
    : { kind: "del", before: change.ln, text };
}

/** The lines of one file's patch. A file that became a link has two parts in it, which follow each other here. */
export function readLines(patch: string): Line[] {
  const lines = parseDiff(patch)
    .flatMap(({ chunks }) => chunks)
    .flatMap(({ content, changes }): Line[] => [{ kind: "hunk", text: content }, ...changes.map(toLine)]);
  // Carriage returns show only where line ends are mixed, since they may then be the whole change.
  const isAllCrlf = lines.every(
    ({ kind, text }, index) =>
      kind === "hunk" || kind === "note" || text.endsWith("\r") || lines[index + 1]?.kind === "note",
  );
  return lines.map((line) => ({
    ...line,
    text: spellOutUnseen(isAllCrlf ? line.text.replace(/\r$/, "") : line.text),
  }));
}
