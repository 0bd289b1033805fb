import { relative } from "node:path";
import { root } from "./tools.js";

/**
 * Finds "(NOT RUN: cause)" in a title. The outermost one wins, since nothing inside a skipped suite could run.
 * @param {import("vitest/node").TestCase | import("vitest/node").TestSuite} task
 * @returns {string | undefined}
 */
function causeInTitles({ parent, name }) {
  const outer = parent.type === "suite" ? causeInTitles(parent) : undefined;
  return outer ?? /\(NOT RUN: (.+)\)/.exec(name)?.[1];
}

/** Ends a run with a line for each cause of a skip, where vitest only gives their total. */
export default class SkippedReporter {
  #filtersByName = false;

  /** @param {import("vitest/node").Vitest} vitest */
  onInit({ config }) {
    this.#filtersByName = Boolean(config.testNamePattern);
  }

  /**
   * @param {readonly import("vitest/node").TestModule[]} modules
   * @param {unknown} _errors
   * @param {import("vitest/node").TestRunEndReason} reason
   */
  onTestRunEnd(modules, _errors, reason) {
    if (reason === "interrupted") return;
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const module of modules) {
      for (const test of module.children.allTests("skipped")) {
        const given = test.result().note?.replace(/\s+/g, " ").trim() || causeInTitles(test);
        // vitest also counts as skipped each test that `-t` leaves out.
        if (!given && this.#filtersByName) continue;
        const cause = given ?? `no cause is given in ${relative(root, module.moduleId)}`;
        counts.set(cause, (counts.get(cause) ?? 0) + 1);
      }
    }
    const lines = [...counts]
      .sort(([causeA, countA], [causeB, countB]) => countB - countA || causeA.localeCompare(causeB))
      .map(([cause, count]) => `${String(count).padStart(5)} ${count === 1 ? "test: " : "tests:"} ${cause}`);
    if (lines.length > 0) console.log(`Not run on this machine:\n${lines.join("\n")}\n`);
  }
}
