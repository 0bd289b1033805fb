import { expect, test } from "vitest";
import { yielder } from "./yield.ts";

test("loops that run at once get a turn of the event loop each", async () => {
  let turn = 0;
  let ticker = setImmediate(function tick() {
    turn++;
    ticker = setImmediate(tick);
  });
  const turns = await Promise.all(
    Array.from({ length: 8 }, async () => {
      const yieldIfDue = yielder();
      let waiting = yieldIfDue();
      while (!waiting) waiting = yieldIfDue();
      await waiting;
      return turn;
    }),
  );
  clearImmediate(ticker);
  expect(new Set(turns).size).toBe(8);
});
