import { stripVTControlCharacters } from "node:util";
import type { Progress, WorktreeError } from "@openclaw/worktrees-core";
import { EXECUTABLE, paint, printable } from "./text.ts";

/** A step that ends sooner than this is not worth a line. */
const SLOW_STEP_MS = 400;

/** Results go to stdout; progress, notes, warnings and errors to stderr. */
export class Output {
  readonly json: boolean;
  readonly #invokedAs: string;
  #waiting: { message: string; timer: NodeJS.Timeout } | undefined;
  #midLine = false;

  constructor(json: boolean, invokedAs: string) {
    this.json = json;
    this.#invokedAs = invokedAs;
  }

  /** Prints `value` on one line with `--json`, and otherwise the lines, which the caller has made printable. */
  result(value: unknown, lines: () => string[] = () => []): void {
    this.print(this.json ? [printable(JSON.stringify(value))] : lines());
  }

  print(lines: string[]): void {
    this.endProgress();
    if (lines.length > 0) process.stdout.write(`${lines.join("\n")}\n`);
  }

  /** Text that a program will read: exact in a pipe, and made safe for a terminal. */
  exact(text: string): string {
    return process.stdout.isTTY ? printable(text) : text;
  }

  /** Puts the words that the user really types into a text that names a command. */
  command(text: string): string {
    return text.replace(new RegExp(`(?<![\\w/.-])${EXECUTABLE}(?= [a-z-])`, "g"), () => this.#invokedAs);
  }

  note(message: string): void {
    this.#line("", message);
  }

  /** A note that is left out with `--json`, whose result tells the same. */
  remark(...messages: string[]): void {
    if (!this.json) for (const message of messages) this.note(message);
  }

  warn(...messages: string[]): void {
    for (const message of messages) this.#line(paint("yellow", "warning: ", process.stderr), message);
  }

  /** `fields` go beside the error in JSON, for a command that got part of the way. */
  fail(error: WorktreeError, fields: object = {}): void {
    process.exitCode = 1;
    this.warn(...error.warnings);
    if (this.json) this.result({ ...this.failure(error), ...fields });
    else this.#line(paint("red", "error: ", process.stderr), `${error.message}\n${error.hint}`);
  }

  failure({ code, message, hint, warnings }: WorktreeError): object {
    const error = { type: "cli_error", code, message, hint: this.command(hint) };
    return { ok: false, error: warnings.length > 0 ? { ...error, warnings } : error };
  }

  progress({ message, output }: Progress): void {
    if (!output) {
      this.endProgress();
      this.#waiting = { message, timer: setTimeout(() => this.note(message), SLOW_STEP_MS).unref() };
    } else if (message) {
      if (this.#waiting) this.note(this.#waiting.message);
      process.stderr.write(printable(stripVTControlCharacters(message), "\n\r\t"));
      this.#midLine = !message.endsWith("\n");
    }
  }

  endProgress(): void {
    clearTimeout(this.#waiting?.timer);
    this.#waiting = undefined;
    if (this.#midLine) process.stderr.write("\n");
    this.#midLine = false;
  }

  #line(label: string, message: string): void {
    this.endProgress();
    process.stderr.write(`${label}${printable(this.command(message), "\n\t")}\n`);
  }
}
