import type { Diagnosis } from "@openclaw/worktrees-core";
import { count, formatBytes } from "@openclaw/worktrees-core/protocol";
import type { DefineCommand } from "../context.ts";
import { examples, JSON_OPTION } from "../terminal/help.ts";
import { describeSnapshots } from "../terminal/outcomes.ts";
import type { Output } from "../terminal/output.ts";
import { paint, printable } from "../terminal/text.ts";

const ACCELERATION: Record<Diagnosis["roots"][number]["acceleration"], string> = {
  btrfs: "Btrfs snapshots",
  apfs: "APFS clones",
  refs: "ReFS block clones",
  reflink: "reflinks",
  prepared: "checkouts prepared ahead",
  off: "off",
};

function describeStock({ live, removed }: Diagnosis["stockWorktrees"]): string[] {
  if (live + removed === 0) return [];
  return [
    `OpenClaw has worktrees of its own: ${live} live, ${removed} removed. Their paths and branches are left to it.`,
    "  To see them, run: openclaw worktrees list",
    "",
  ];
}

function describePools({ pools, poolBudgetBytes }: Diagnosis): string[] {
  const total = pools.reduce((sum, { bytes }) => sum + bytes, 0);
  const lines = pools.map(({ repository, isSparse, hasTemplate, spares, bytes }) => {
    const holds = `${hasTemplate ? "a template and " : ""}${count(spares, "spare")}`;
    return `  ${repository}${isSparse ? " (sparse)" : ""}: ${holds}, ${formatBytes(bytes)}`;
  });
  return [`Pool:  ${formatBytes(total)} of ${formatBytes(poolBudgetBytes)}`, ...lines, ""];
}

function describe(output: Output, diagnosis: Diagnosis): string[] {
  const { stateDir, gitVersion, addon, roots, snapshots, problems } = diagnosis;
  const facts = [
    `State: ${stateDir}`,
    `Git:   ${gitVersion}`,
    `Addon: ${addon.available ? "loaded" : `not available. ${addon.reason ?? ""}`}`,
    ...roots.flatMap((root) => [
      "",
      `Root:  ${root.path}`,
      `  Acceleration: ${ACCELERATION[root.acceleration]}`,
      ...(root.reason ? [`  Why: ${root.reason}`] : []),
      `  Space: ${formatBytes(root.freeBytes)} free, ${formatBytes(root.reserveBytes)} held in reserve`,
    ]),
    "",
    ...describePools(diagnosis),
    ...(snapshots.count > 0 ? [output.command(describeSnapshots(snapshots)), ""] : []),
    ...describeStock(diagnosis.stockWorktrees),
  ];
  const findings = problems.flatMap(({ message, hint }) => [
    `${paint("yellow", "attention:")} ${printable(message)}`,
    `  ${printable(output.command(hint))}`,
  ]);
  return [
    ...facts.map((line) => printable(line)),
    ...(problems[0] ? findings : ["Nothing needs attention."]),
  ];
}

export const addDoctor: DefineCommand = (parent, act) =>
  parent
    .command("doctor")
    .description("check acceleration, disk space and the state")
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "doctor"))
    .action(
      act(async (context) => {
        const diagnosis = await context.worktrees().diagnose();
        context.output.result(diagnosis, () => describe(context.output, diagnosis));
      }),
    );
