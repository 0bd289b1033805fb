import { common, createLowlight } from "lowlight";
import type { Line } from "./lines.ts";

export interface Token {
  text: string;
  /** The library's name for it, such as `keyword`. */
  kind: string | undefined;
}

/** Past these, a file is generated, and the grammars' patterns could hold up the page. */
const MAX_LINES = 3000;
const MAX_LINE_LENGTH = 500;

const lowlight = createLowlight(common);
lowlight.registerAlias({ xml: ["vue", "svelte"], bash: ["env"] });

type Node = ReturnType<typeof lowlight.highlight>["children"][number];

function flatten(node: Node, kind?: string): Token[] {
  if (node.type === "text") return [{ text: node.value, kind }];
  if (node.type !== "element") return [];
  const [name] = node.properties.className as string[];
  return node.children.flatMap((child) => flatten(child, name?.replace("hljs-", "")));
}

/** The lines are read together, so that a comment or a string can span several. */
function tokenize(language: string, lines: Line[], found: Map<Line, Token[]>): void {
  const { children } = lowlight.highlight(language, lines.map(({ text }) => text).join("\n"));
  const rows: Token[][] = [[]];
  for (const { text, kind } of children.flatMap((node) => flatten(node))) {
    for (const [index, part] of text.split("\n").entries()) {
      if (index > 0) rows.push([]);
      rows.at(-1)?.push({ text: part, kind });
    }
  }
  for (const [index, line] of lines.entries()) found.set(line, rows[index] ?? []);
}

/** The tokens of each line that could be read. The language goes by the file's extension, or else its name. */
export function highlight(path: string, lines: Line[]): Map<Line, Token[]> {
  const found = new Map<Line, Token[]>();
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? "";
  if (!lowlight.registered(language)) return found;
  const hunks: Line[][] = [];
  for (const line of lines.slice(0, MAX_LINES)) {
    if (line.kind === "hunk") hunks.push([]);
    else if (line.text.length <= MAX_LINE_LENGTH) hunks.at(-1)?.push(line);
  }
  for (const hunk of hunks)
    for (const side of ["before", "after"] as const)
      tokenize(
        language,
        hunk.filter((line) => line[side] !== undefined),
        found,
      );
  return found;
}
