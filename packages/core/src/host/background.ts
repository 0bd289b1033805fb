const START_DELAY_MS = 20;

/** Runs waiting background work, one pass at a time. */
export class Background {
  /** Work has been asked for since the last pass began. */
  pending = false;
  readonly #stop = new AbortController();
  #last: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly pass: (signal: AbortSignal) => Promise<void>,
    private readonly inline: boolean,
  ) {}

  request(pauseMs = 0): void {
    this.pending = true;
    if (!this.inline || this.#stop.signal.aborted) return;
    // The delay lets the call that asked answer first. What fails stays on record for cleanup to report.
    this.#timer ??= setTimeout(() => this.settle().catch(() => {}), START_DELAY_MS + pauseMs);
  }

  settle(): Promise<void> {
    const run = async (): Promise<void> => {
      do {
        clearTimeout(this.#timer);
        [this.#timer, this.pending] = [undefined, false];
        await this.pass(this.#stop.signal);
      } while (this.pending && !this.#stop.signal.aborted);
    };
    this.#last = this.#last.then(run, run);
    return this.#last;
  }

  /** Stops preparing checkouts, but finishes deleting: a pass whose signal is aborted still does that. */
  async close(): Promise<void> {
    this.#stop.abort();
    clearTimeout(this.#timer);
    await this.#last.catch(() => {});
    if (this.inline && this.pending) await this.settle().catch(() => {});
  }
}
