// Loaded into `serve` ahead of its own code. SIGUSR2 fires the timers that are set for an hour from now.
const HOUR = 60 * 60 * 1000;
const { setTimeout: realSetTimeout } = globalThis;
const waiting = new Map();

globalThis.setTimeout = (callback, delay, ...rest) => {
  const timer = realSetTimeout(callback, delay, ...rest);
  if (delay === HOUR) waiting.set(timer, callback);
  return timer;
};

process.on("SIGUSR2", () => {
  for (const [timer, callback] of [...waiting]) {
    waiting.delete(timer);
    clearTimeout(timer);
    callback();
  }
});
