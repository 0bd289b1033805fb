/** Runs the work for each key in the order that it came, one at a time. */
export class Queues {
  private readonly last = new Map<string, Promise<unknown>>();

  add<T>(key: string, work: () => Promise<T>): Promise<T> {
    const result = Promise.allSettled([this.last.get(key)]).then(work);
    this.last.set(key, result);
    return result.finally(() => this.last.get(key) === result && this.last.delete(key));
  }

  async drain(): Promise<void> {
    await Promise.allSettled(this.last.values());
  }
}
