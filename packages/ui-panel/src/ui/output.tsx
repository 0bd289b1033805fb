import { type ReactNode, type UIEvent, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Span } from "./terminal.ts";

const CONTROL_CODES = /[^\P{Cc}\n\t]/u;

/** Most output is plain text, so the terminal is loaded only for output that needs one. */
function useSpans(output: string): Span[] {
  const [emulated, setEmulated] = useState<Span[]>([]);
  const isPlain = !CONTROL_CODES.test(output);
  useEffect(() => {
    if (isPlain) return;
    let isCurrent = true;
    import("./terminal.ts")
      .then(({ emulate }) => emulate(output))
      // The server may be away, and raw output is better than none.
      .catch(() => [{ text: output, colour: undefined }])
      .then((spans) => isCurrent && setEmulated(spans));
    return () => {
      isCurrent = false;
    };
  }, [output, isPlain]);
  return isPlain ? [{ text: output, colour: undefined }] : emulated;
}

/** A script's output. It follows the end, unless the reader has scrolled up. */
export function Output({ output }: { output: string }): ReactNode {
  const box = useRef<HTMLPreElement>(null);
  /** What the output was when the reader left its end. */
  const [left, setLeft] = useState<string>();
  // Long output loses its start as it grows, which would move the lines that are being read.
  const spans = useSpans(left === undefined || output.startsWith(left) ? output : left);
  useLayoutEffect(() => {
    if (left === undefined) box.current?.scrollTo({ top: box.current.scrollHeight });
  });
  function onScroll({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent): void {
    setLeft(scrollHeight - scrollTop - clientHeight < 4 ? undefined : (left ?? output));
  }
  if (!output) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <pre ref={box} className="ocw-output" role="log" aria-label="Output" tabIndex={0} onScroll={onScroll}>
      {spans.map(({ text, colour }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a span has nothing but its place
        <span key={index} data-colour={colour}>
          {text}
        </span>
      ))}
    </pre>
  );
}
