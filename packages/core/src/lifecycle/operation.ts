import { basename } from "node:path";
import type { Context } from "../context.ts";
import { markAsTrash } from "../directories.ts";
import type { Intent } from "../registry/journal.ts";
import { repositoryLock } from "../registry/leases.ts";
import type { Row } from "../registry/records.ts";
import { exists } from "../system/files.ts";

/** What else is written in the same transaction as a step. */
export interface Alongside {
  row?: Partial<Row>;
  also?: () => void;
}

/**
 * One change to one worktree, such as a create or a removal, under the lock of that worktree. `row` and `intent` are
 * what the registry has: they are replaced after each transaction, and never before it has succeeded. They are
 * kept here because a full disk can keep us from reading the registry just when we need to undo.
 */
export class Operation<I extends Intent = Intent> {
  /** The process that began it has died. */
  readonly isRecovered: boolean;
  readonly #ctx: Context;
  #row: Row;
  #intent: I;
  #isOpen: boolean;

  constructor(ctx: Context, row: Row, intent: I, { isRecovered = false } = {}) {
    this.#ctx = ctx;
    this.#row = row;
    this.#intent = intent;
    this.#isOpen = isRecovered;
    this.isRecovered = isRecovered;
  }

  get row(): Row {
    return this.#row;
  }

  get intent(): I {
    return this.#intent;
  }

  /** Whether the journal has it. */
  get isOpen(): boolean {
    return this.#isOpen;
  }

  /** The reflog message that proves that this operation made a branch. */
  get mark(): string {
    return `openclaw: ${basename(this.#intent.scratchDir)}`;
  }

  /** Puts the first step on record. Until then the operation must not touch the disk. */
  begin(alongside?: Alongside): void {
    this.recordStep({}, alongside);
  }

  /** Puts a step on record before it is taken. */
  recordStep(changes: Partial<I>, alongside: Alongside = {}): void {
    const intent = { ...this.#intent, ...changes };
    this.#write(alongside, () => this.#ctx.registry.journal.set(this.#row.id, intent));
    this.#intent = intent;
    this.#isOpen = true;
    this.#ctx.onJournalStep?.(`${intent.verb}:${intent.step}`);
  }

  changeRow(changes: Partial<Row>): void {
    this.#write({ row: changes }, () => {});
  }

  /** Takes it off the journal. Whatever is left in its scratch directory becomes trash, unless that is to be kept. */
  leaveJournal(alongside: Alongside = {}, { keepsScratchDir = false } = {}): void {
    const { scratchDir } = this.#intent;
    this.#write(alongside, () => {
      this.#ctx.registry.journal.clear(this.#row.id);
      if (!keepsScratchDir && exists(scratchDir)) markAsTrash(this.#ctx, scratchDir);
    });
    this.#isOpen = false;
  }

  #write({ row, also }: Alongside, writeJournal: () => void): void {
    const { registry } = this.#ctx;
    this.#row = registry.transaction(() => {
      also?.();
      writeJournal();
      return row ? registry.records.update(this.#row, row) : this.#row;
    });
  }
}

/**
 * This lock is held briefly, to list a repository's worktrees, change its registrations or settings, or delete a
 * ref.
 */
export function withRepositoryLock<T>(ctx: Context, row: Row, work: () => Promise<T>): Promise<T> {
  return ctx.registry.leases.withLock(repositoryLock(row.commonDir), ctx.signal, work);
}
