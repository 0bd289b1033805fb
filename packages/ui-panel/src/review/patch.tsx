import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { Tone } from "../ui/badge.tsx";
import type { highlight, Token } from "./highlight.ts";
import { type Line, readLines } from "./lines.ts";
import { ShowMore } from "./show-more.tsx";

/** A lockfile must not freeze the page, so a patch is drawn in portions. */
const LINES_AT_ONCE = 300;

const LOOKS: Partial<Record<Line["kind"], [Tone, string]>> = {
  hunk: ["info", ""],
  add: ["success", "+"],
  del: ["danger", "-"],
};

/** The grammars are large, so they are loaded for the first patch. If that fails, the lines stay plain. */
function useHighlighter(): typeof highlight | undefined {
  const [loaded, setLoaded] = useState<{ highlight: typeof highlight }>();
  useEffect(() => void import("./highlight.ts").then(setLoaded, () => {}), []);
  return loaded?.highlight;
}

function drawToken({ text, kind }: Token, key: number): ReactNode {
  return kind ? (
    <span key={key} data-token={kind}>
      {text}
    </span>
  ) : (
    text
  );
}

function drawLine(line: Line, tokens: Token[] | undefined, key: number): ReactNode {
  const [tone, sign] = LOOKS[line.kind] ?? [];
  return (
    <div key={key} className="ocw-line" data-tone={tone} data-kind={line.kind}>
      <span className="ocw-line-number">{line.before}</span>
      <span className="ocw-line-number">{line.after}</span>
      <span className="ocw-line-number">{sign}</span>
      <span className="ocw-line-text">{tokens?.map(drawToken) ?? line.text}</span>
    </div>
  );
}

/** `otherwise` is shown for a patch that has no lines. */
export function Patch({
  path,
  patch,
  otherwise,
}: {
  path: string;
  patch: string;
  otherwise: string;
}): ReactNode {
  const lines = useMemo(() => readLines(patch), [patch]);
  const [limit, setLimit] = useState(LINES_AT_ONCE);
  const highlighter = useHighlighter();
  const drawn = useMemo(() => {
    const shown = lines.slice(0, limit);
    const tokens = highlighter?.(path, shown);
    return shown.map((line, index) => drawLine(line, tokens?.get(line), index));
  }, [lines, limit, highlighter, path]);
  if (lines.length === 0) return <p className="ocw-file-note">{otherwise}</p>;
  return (
    <>
      {drawn}
      <ShowMore left={lines.length - limit} noun="line" onClick={() => setLimit(limit * 2)} />
    </>
  );
}
