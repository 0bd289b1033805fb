import { type IBufferCell, Terminal } from "@xterm/headless/lib-headless/xterm-headless.mjs";

/** A run of text in one colour. `colour` is one of a terminal's first eight, bright or not. */
export interface Span {
  text: string;
  colour: number | undefined;
}

function colourOf(cell: IBufferCell): number | undefined {
  return cell.isFgPalette() && cell.getFgColor() < 16 ? cell.getFgColor() % 8 : undefined;
}

/** What a terminal would show after the output, with carriage returns, erasures and cursor moves carried out. */
export async function emulate(output: string): Promise<Span[]> {
  const terminal = new Terminal({
    cols: 160,
    scrollback: 5000,
    convertEol: true,
    allowProposedApi: true,
    logLevel: "off",
  });
  await new Promise<void>((resolve) => terminal.write(output, resolve));
  const spans: Span[] = [];
  function append(text: string, colour: number | undefined): void {
    const last = spans.at(-1);
    if (last && (last.colour === colour || text === "\n")) last.text += text;
    else spans.push({ text, colour });
  }
  const screen = terminal.buffer.normal;
  for (let row = 0; row < screen.length; row++) {
    const line = screen.getLine(row);
    if (row > 0 && !line?.isWrapped) append("\n", undefined);
    // Cells that nothing has written to are spaces, except at the end of a line.
    for (let column = 0, gap = ""; column < terminal.cols; column++) {
      const cell = line?.getCell(column);
      if (cell?.getChars()) {
        append(gap + cell.getChars(), colourOf(cell));
        gap = "";
      } else gap += " ".repeat(cell?.getWidth() ?? 0);
    }
  }
  terminal.dispose();
  const last = spans.at(-1);
  if (last) last.text = last.text.trimEnd();
  return spans;
}
